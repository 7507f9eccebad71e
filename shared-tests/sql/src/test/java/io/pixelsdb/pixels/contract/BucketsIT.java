package io.pixelsdb.pixels.contract;

import static io.pixelsdb.pixels.contract.Client.HIVE;
import static io.pixelsdb.pixels.contract.Client.SPARK;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Only Hive writes buckets, and both engines read them. */
class BucketsIT extends Contract {
  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void bucketsAsATextTableDoes(int version) {
    createNumbers(40);
    String definition =
        "CREATE TABLE %s (id INT) CLUSTERED BY (id) INTO 4 BUCKETS STORED AS %s TBLPROPERTIES ('bucketing_version'='%d')";
    HIVE.run(
        definition.formatted("t", "PIXELS", version),
        definition.formatted("oracle", "TEXTFILE", version),
        "FROM numbers INSERT INTO t SELECT id INSERT INTO oracle SELECT id");
    SPARK.refuses("INSERT INTO t VALUES (41)", "bucketed", database + ".t");
    SPARK.refuses("LOAD DATA LOCAL INPATH '" + outside("numbers") + "' INTO TABLE t", "bucketed");

    String sample = "SELECT id FROM %s TABLESAMPLE (BUCKET 1 OUT OF 4)";
    assertThat(HIVE.rows(sample.formatted("t")))
        .isNotEmpty()
        .isEqualTo(HIVE.rows(sample.formatted("oracle")));
    assertRows("SELECT * FROM t WHERE id = 7", "7");
    String join = "SELECT count(*), sum(a.id) FROM t a JOIN oracle b ON a.id = b.id";
    HIVE.with(
        "hive.convert.join.bucket.mapjoin.tez=true hive.disable.unsafe.external.table.operations=false",
        () -> {
          assertThat(HIVE.output("EXPLAIN " + join)).contains("CUSTOM_EDGE");
          assertRows(HIVE, join, "40|820");
        });
    SPARK.with("spark.sql.autoBroadcastJoinThreshold=-1", () -> assertRows(SPARK, join, "40|820"));
  }

  @Test
  void sparkCreatesNoBucketedTableThatItCouldNotFill() {
    SPARK.refuses(
        "CREATE TABLE t USING pixels CLUSTERED BY (id) INTO 4 BUCKETS AS SELECT 1 AS id",
        "bucketed");

    assertRows("SHOW TABLES");
  }
}
