package io.pixelsdb.pixels.contract;

import static io.pixelsdb.pixels.contract.Client.HIVE;
import static io.pixelsdb.pixels.contract.Client.SPARK;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A definition that cannot work is refused with its cause, and leaves no broken table. */
class BadDefinitionsIT extends Contract {
  @EveryVersion
  @ParameterizedTest
  @EnumSource
  void refusesATypeThatCannotBeStored(Client client) {
    if (client == HIVE) {
      HIVE.refuses(
          "CREATE TABLE t (id INT, tags ARRAY<UNIONTYPE<INT,STRING>>) STORED AS PIXELS",
          "'tags'",
          "uniontype<int,string>");
      HIVE.refuses(
          "CREATE TABLE t STORED AS PIXELS AS SELECT create_union(0, 1, 'a') AS tags",
          "'tags'",
          "uniontype<int,string>");
    } else {
      SPARK.refuses(
          "CREATE TABLE t (id INT, tags ARRAY<INTERVAL DAY>) STORED AS PIXELS",
          "'tags'",
          "interval");
      SPARK.refuses(
          "CREATE TABLE t STORED AS PIXELS AS SELECT array(INTERVAL '1' DAY) AS tags",
          "'tags'",
          "interval");
    }
    assertRows("SHOW TABLES");
  }

  @EveryVersion
  @ParameterizedTest
  @EnumSource
  void refusesABadSetting(Client client) {
    String create = "CREATE TABLE t (id INT) STORED AS PIXELS";
    client.refuses(
        create + " TBLPROPERTIES ('pixels.encoding.level'='9')", "pixels.encoding.level", "EL2");
    assertRows("SHOW TABLES");

    client.run(create);
    client.with(
        "pixels.row.index.stride=many",
        () ->
            client.refuses("INSERT INTO t VALUES (1)", "pixels.row.index.stride", "whole number"));
    assertRows(client, "SELECT * FROM t");
  }

  @Test
  void sparkRefusesWhatAMetastoreCannotDescribe() {
    SPARK.refuses("CREATE TABLE t (seen TIMESTAMP_NTZ) USING pixels", "'seen'", "TIMESTAMP_NTZ");
    SPARK.refuses(
        "CREATE TABLE t USING pixels AS SELECT TIMESTAMP_NTZ '2024-01-01 00:00:00' AS seen",
        "'seen'",
        "TIMESTAMP_NTZ");
    SPARK.refuses(
        "CREATE TABLE t (s STRUCT<seen:ARRAY<TIMESTAMP_NTZ>>) USING pixels",
        "'s'",
        "TIMESTAMP_NTZ");
    SPARK.refuses("CREATE TABLE t (gap INTERVAL DAY) USING pixels", "'gap'", "interval");

    assertRows("SHOW TABLES");
  }

  @EveryVersion
  @Test
  void sparkRefusesAChangeThatWouldBreakTheTable() {
    create(SPARK, "(id INT)");
    SPARK.run("INSERT INTO t VALUES (1)");

    SPARK.refuses("ALTER TABLE t ADD COLUMNS (tags MAP<INT,INTERVAL DAY>)", "'tags'");
    SPARK.refuses("ALTER TABLE t ADD COLUMNS (seen TIMESTAMP_NTZ)", "'seen'");
    SPARK.refuses(
        "ALTER TABLE t SET TBLPROPERTIES ('pixels.encoding.level'='9')", "pixels.encoding.level");
    SPARK.refuses(
        "ALTER TABLE t SET SERDEPROPERTIES ('pixels.encoding.level'='9')", "pixels.encoding.level");
    assertRows("SELECT * FROM t", "1");
  }

  /** Hive gives a format no say in an ALTER TABLE, so the next use must explain the fault. */
  @Test
  void aBadChangeFromHiveCanBeUndone() {
    create(HIVE, "(id INT)");
    HIVE.run("ALTER TABLE t SET TBLPROPERTIES ('pixels.encoding.level'='9')");
    assertRefused("INSERT INTO t VALUES (1)", "pixels.encoding.level");
    HIVE.run("ALTER TABLE t UNSET TBLPROPERTIES ('pixels.encoding.level')");
    SPARK.run("INSERT INTO t VALUES (1)");

    HIVE.run("ALTER TABLE t ADD COLUMNS (tags UNIONTYPE<INT,STRING>)");
    HIVE.refuses("SELECT * FROM t", "'tags'");
    SPARK.refuses("SELECT * FROM t", "tags");
    HIVE.with(
        "metaconf:hive.metastore.disallow.incompatible.col.type.changes=false",
        () -> HIVE.run("ALTER TABLE t CHANGE tags tags STRING"));
    assertRows("SELECT * FROM t", "1|NULL");
  }
}
