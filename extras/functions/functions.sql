-- Registers the functions for one session of Hive or Spark.

CREATE TEMPORARY FUNCTION max_date AS 'io.pixelsdb.pixels.extras.functions.MaxDate';
CREATE TEMPORARY FUNCTION min_date AS 'io.pixelsdb.pixels.extras.functions.MinDate';
CREATE TEMPORARY FUNCTION unix_liberal_timestamp AS 'io.pixelsdb.pixels.extras.functions.UnixLiberalTimestamp';
CREATE TEMPORARY FUNCTION intervals AS 'io.pixelsdb.pixels.extras.functions.Intervals';
CREATE TEMPORARY FUNCTION first_n AS 'io.pixelsdb.pixels.extras.functions.FirstN';

-- Spark keeps its built-in ilike. To Spark these two lines set one variable, and to Hive two.
SET hivevar:pixels_ilike=ilike;
SET pixels_ilike=pixels_ilike;
CREATE TEMPORARY FUNCTION ${hivevar:pixels_ilike} AS 'io.pixelsdb.pixels.extras.functions.Ilike';

-- Hive 3 and 4 would drop the SORT BY that intervals and first_n need. Hive 2.3 does not know the setting.
SET hive.conf.validation=false;
SET hive.remove.orderby.in.subquery=false;
SET hive.conf.validation=true;
