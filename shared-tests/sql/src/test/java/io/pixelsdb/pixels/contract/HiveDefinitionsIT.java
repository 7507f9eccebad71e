package io.pixelsdb.pixels.contract;

import static io.pixelsdb.pixels.contract.Client.HIVE;
import static io.pixelsdb.pixels.contract.Client.SPARK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Spark erases nothing that Hive has declared: a statement keeps it, or is refused. */
class HiveDefinitionsIT extends Contract {
  @Test
  void sparkKeepsTheBucketsAndPropertiesOfHive() {
    create(HIVE, "(id INT) CLUSTERED BY (id) SORTED BY (id) INTO 4 BUCKETS", "'team'='sales'");
    SPARK.run(
        "ALTER TABLE t ADD COLUMNS (s STRING)",
        "ALTER TABLE t CHANGE COLUMN id id INT COMMENT 'key'",
        "ALTER TABLE t SET TBLPROPERTIES ('tier'='gold')",
        "ANALYZE TABLE t COMPUTE STATISTICS");

    assertThat(HIVE.output("SHOW CREATE TABLE t"))
        .contains(
            "`s` string",
            "INTO 4 BUCKETS",
            "`id` ASC",
            "'bucketing_version'='2'",
            "'team'='sales'",
            "'tier'='gold'");
  }

  @Test
  void sparkWritesWithoutChangingATypeThatOnlyHiveHas() {
    create(HIVE, "(z TIMESTAMP WITH LOCAL TIME ZONE) PARTITIONED BY (p INT)");
    SPARK.run("INSERT INTO t VALUES (TIMESTAMP '2023-06-15 09:30:00', 1)");

    assertThat(List.of(HIVE.output("DESCRIBE t"), HIVE.output("DESCRIBE t PARTITION (p=1)")))
        .allMatch(text -> text.contains("timestamp with local time zone"));
    assertRows("SELECT * FROM t", "2023-06-15 09:30:00|1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "(id INT, z TIMESTAMP WITH LOCAL TIME ZONE) PARTITIONED BY (p INT) | `z` timestamp with local time zone | column 'z'",
        "(id INT) PARTITIONED BY (p INT) CLUSTERED BY (id) SORTED BY (id DESC) INTO 2 BUCKETS | `id` DESC | SORTED BY",
        "(id INT) PARTITIONED BY (p INT) SKEWED BY (id) ON (1) | SKEWED BY | SKEWED BY"
      })
  void sparkKeepsWhatItCannotDescribe(String definition, String declared, String cause)
      throws IOException {
    create(HIVE, definition, "'team'='sales'");
    String before = HIVE.output("SHOW CREATE TABLE t");
    for (String change :
        List.of(
            "ALTER TABLE t SET TBLPROPERTIES ('tier'='gold')",
            "ALTER TABLE t UNSET TBLPROPERTIES ('team')",
            "ALTER TABLE t SET SERDEPROPERTIES ('a'='b')",
            "ALTER TABLE t SET" + location(outside("t")),
            "ALTER TABLE t RENAME TO u",
            "COMMENT ON TABLE t IS 'new'")) {
      SPARK.refuses(change, database + ".t", cause, "Run it in Hive");
    }
    assertThat(HIVE.output("SHOW CREATE TABLE t")).isEqualTo(before);

    for (String change : List.of("ADD COLUMNS (s STRING)", "ALTER COLUMN id COMMENT 'key'")) {
      if (cause.startsWith("column")) {
        SPARK.refuses("ALTER TABLE t " + change, cause);
      } else {
        SPARK.run("ALTER TABLE t " + change);
      }
    }
    DataFiles.write(directory("t").resolve("p=1/000000_0"), "struct<id:int>", DataFiles.row(1));
    SPARK.run(
        "MSCK REPAIR TABLE t",
        "ALTER TABLE t ADD PARTITION (p=2) PARTITION (p=3)",
        "ALTER TABLE t DROP PARTITION (p=3)",
        "TRUNCATE TABLE t PARTITION (p=2)",
        "ANALYZE TABLE t COMPUTE STATISTICS",
        "ANALYZE TABLE t COMPUTE STATISTICS FOR ALL COLUMNS");

    assertThat(HIVE.output("SHOW CREATE TABLE t")).contains(declared, "'team'='sales'");
    assertRows("SHOW PARTITIONS t", "p=1", "p=2");
    assertRows("SELECT id, p FROM t", "1|1");
  }

  @EveryVersion
  @Test
  void sparkKeepsTheBucketsOfAPartition() throws IOException {
    assumeTrue(sharesMetastore());
    create(HIVE, "(id INT) PARTITIONED BY (p INT) CLUSTERED BY (id) INTO 2 BUCKETS");
    HIVE.run("INSERT INTO t PARTITION (p=1) VALUES (1)");
    Files.createDirectory(directory("t").resolve("p=2"));

    for (String change :
        List.of(
            "ANALYZE TABLE t PARTITION (p=1) COMPUTE STATISTICS",
            "ALTER TABLE t PARTITION (p=1) SET" + location(outside("one")),
            "ALTER TABLE t PARTITION (p=1) SET SERDEPROPERTIES ('a'='b')",
            "ALTER TABLE t PARTITION (p=1) RENAME TO PARTITION (p=9)")) {
      SPARK.refuses(change, "buckets of its partitions");
    }
    SPARK.run(
        "MSCK REPAIR TABLE t",
        "ALTER TABLE t ADD PARTITION (p=3)",
        "ANALYZE TABLE t COMPUTE STATISTICS",
        "TRUNCATE TABLE t");

    for (int p = 1; p <= 3; p++) {
      assertThat(HIVE.output("DESCRIBE FORMATTED t PARTITION (p=" + p + ")"))
          .containsPattern("Num Buckets:\\s*\\|2")
          .doesNotContainPattern("numRows\\s*\\|1");
    }
    assertRows("SELECT * FROM t");
  }

  @Test
  void hiveFindsTheRowsOfSparkBesideDirectoriesOfSkewedValues() {
    create(HIVE, "(id INT) PARTITIONED BY (p INT) SKEWED BY (id) ON (1) STORED AS DIRECTORIES");
    HIVE.run("INSERT INTO t PARTITION (p=1) VALUES (1), (2)");
    SPARK.run("INSERT INTO t VALUES (1, 1), (1, 2)");

    assertThat(HIVE.output("SHOW CREATE TABLE t")).contains("STORED AS DIRECTORIES");
    HIVE.with(
        "hive.optimize.listbucketing=true hive.fetch.task.conversion=none",
        () -> assertRows("SELECT * FROM t WHERE id = 1", "1|1", "1|1", "1|2"));
  }
}
