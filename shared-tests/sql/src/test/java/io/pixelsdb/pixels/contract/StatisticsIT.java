package io.pixelsdb.pixels.contract;

import static io.pixelsdb.pixels.contract.Client.HIVE;
import static io.pixelsdb.pixels.contract.Client.SPARK;
import static org.assertj.core.api.Assertions.assertThat;

import io.pixelsdb.pixels.local.SqlText;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Statistics lead the planners to good plans, and never to a stale answer. */
class StatisticsIT extends Contract {
  private static final String GATHER_ALL = "hive.stats.column.autogather=true";

  /** Hive 4 answers from statistics only for a managed table. */
  private void createManaged(String definition) {
    create(HIVE, definition);
    HIVE.run("ALTER TABLE t SET TBLPROPERTIES ('EXTERNAL'='FALSE')");
  }

  private static void assertAnsweredFromStatistics(String query, String row) {
    assertThat(HIVE.output("EXPLAIN " + query)).doesNotContain("TableScan");
    assertRows(HIVE, query, row);
  }

  @Test
  void hiveCountsRowsAndBytesAsItInserts() {
    create(HIVE, "(id INT, s STRING)");
    HIVE.run("INSERT INTO t VALUES (1, 'a'), (2, 'b'), (3, NULL)");

    String counted = "(?s)numRows\\s*\\|3\\b.*rawDataSize\\s*\\|[1-9]";
    assertThat(HIVE.output("DESCRIBE FORMATTED t")).containsPattern(counted);
    HIVE.run("ANALYZE TABLE t COMPUTE STATISTICS");
    assertThat(HIVE.output("DESCRIBE FORMATTED t")).containsPattern(counted);
  }

  @EveryVersion
  @Test
  void sparkCountsRowsForTheHivePlanner() {
    create(SPARK, "(id INT) PARTITIONED BY (p INT)");
    SPARK.run(
        "INSERT INTO t VALUES (1, 1), (2, 1), (3, 2), (4, 2)",
        "INSERT INTO t VALUES (5, 1)",
        "INSERT OVERWRITE t VALUES (6, 2)");

    assertThat(SPARK.output("DESCRIBE EXTENDED t PARTITION (p=1)"))
        .contains("numRows=3")
        .doesNotContain("BASIC_STATS");
    assertThat(SPARK.output("DESCRIBE EXTENDED t PARTITION (p=2)")).contains("numRows=1");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void sparkLeavesHiveNoStaleStatistics(boolean isPartitioned) {
    createManaged("(id INT)" + (isPartitioned ? " PARTITIONED BY (p INT)" : ""));
    String target = isPartitioned ? "t PARTITION (p=1)" : "t";
    String query = "SELECT count(*), max(id) FROM t";
    HIVE.with(GATHER_ALL, () -> HIVE.run("INSERT INTO " + target + " VALUES (1), (2), (3)"));
    assertAnsweredFromStatistics(query, "3|3");

    SPARK.run("INSERT INTO " + target + " VALUES (4), (5)");
    assertRows(query, "5|5");

    // Hive must not add its own rows to the numbers from before, nor revive those of the columns.
    HIVE.with(GATHER_ALL, () -> HIVE.run("INSERT INTO " + target + " VALUES (0)"));
    assertRows(HIVE, query, "6|5");
    HIVE.run("ANALYZE TABLE " + target + " COMPUTE STATISTICS");
    assertRows(HIVE, query, "6|5");

    HIVE.run("ANALYZE TABLE " + target + " COMPUTE STATISTICS FOR COLUMNS");
    assertAnsweredFromStatistics(query, "6|5");
    SPARK.run("TRUNCATE TABLE t");
    assertRows(query, "0|NULL");
  }

  @ParameterizedTest
  @CsvSource({
    "false, LOAD DATA LOCAL INPATH %s OVERWRITE INTO TABLE t",
    "true, LOAD DATA LOCAL INPATH %s OVERWRITE INTO TABLE t PARTITION (p=1)",
    "false, ALTER TABLE t SET LOCATION %s",
    "true, ALTER TABLE t PARTITION (p=1) SET LOCATION %s"
  })
  void sparkVoidsTheStatisticsOfFilesThatItSwaps(boolean isPartitioned, String swap)
      throws IOException {
    createManaged("(id INT)" + (isPartitioned ? " PARTITIONED BY (p INT)" : ""));
    String query = "SELECT count(*), max(id) FROM t";
    HIVE.with(
        GATHER_ALL,
        () ->
            HIVE.run("INSERT INTO t " + (isPartitioned ? "PARTITION (p=1) " : "") + "VALUES (1)"));
    assertAnsweredFromStatistics(query, "1|1");
    DataFiles.write(
        directory("new").resolve("file"), "struct<id:int>", DataFiles.row(2), DataFiles.row(3));

    SPARK.run(swap.formatted(SqlText.literal("file:" + directory("new"))));

    assertRows(query, "2|3");
    assertRows(HIVE, "SELECT count(*) FROM t", "2");
  }

  @Test
  void sparkLeavesHiveNoStatisticsOfAnEmptyTable() {
    createManaged("(id INT) PARTITIONED BY (p INT)");
    HIVE.run("ALTER TABLE t ADD PARTITION (p=1)");
    SPARK.run("INSERT INTO t VALUES (1, 1), (2, 2)");

    assertRows("SELECT count(*), max(id) FROM t", "2|2");
    assertRows("SELECT count(*) FROM t WHERE p = 1", "1");
  }

  @Test
  void sparkAnalyzesAndDoesNotTrustAnOldCount() {
    create(SPARK, "(id INT) PARTITIONED BY (p INT)");
    SPARK.run("ANALYZE TABLE t COMPUTE STATISTICS");
    HIVE.run("INSERT INTO t PARTITION (p=1) VALUES (1), (2)");
    SPARK.with(
        "spark.sql.cbo.enabled=true", () -> assertRows(SPARK, "SELECT count(*) FROM t", "2"));

    SPARK.run(
        "ANALYZE TABLE t PARTITION (p) COMPUTE STATISTICS",
        "ANALYZE TABLE t COMPUTE STATISTICS FOR ALL COLUMNS");
    assertThat(SPARK.output("DESCRIBE EXTENDED t")).contains("2 rows");
    assertThat(SPARK.output("DESCRIBE EXTENDED t PARTITION (p=1)")).contains("2 rows");
    assertThat(SPARK.output("DESCRIBE EXTENDED t id")).contains("max|2");
    SPARK.run("INSERT INTO t VALUES (3, 1)");
    assertThat(SPARK.output("DESCRIBE EXTENDED t")).doesNotContain("2 rows");
    assertThat(SPARK.output("DESCRIBE EXTENDED t PARTITION (p=1)")).doesNotContain("2 rows");
  }

  @ParameterizedTest
  @EnumSource
  void broadcastsSmallTablesAndNotLargeOnes(Client writer) {
    createNumbers(20_000);
    String rows = " STORED AS PIXELS AS SELECT id, md5(CAST(id AS STRING)) AS s FROM numbers";
    writer.run("CREATE TABLE large" + rows, "CREATE TABLE small" + rows + " WHERE id <= 10");
    String explain = "EXPLAIN SELECT a.s, b.s FROM large a JOIN %s b ON a.id = b.id + 1";

    HIVE.with(
        "hive.auto.convert.join.noconditionaltask.size=200000",
        () -> {
          assertThat(HIVE.output(explain.formatted("small"))).contains("Map Join Operator");
          assertThat(HIVE.output(explain.formatted("large"))).doesNotContain("Map Join Operator");
        });
    SPARK.with(
        "spark.sql.autoBroadcastJoinThreshold=200000",
        () -> {
          assertThat(SPARK.output(explain.formatted("small"))).contains("BroadcastHashJoin");
          assertThat(SPARK.output(explain.formatted("large"))).doesNotContain("BroadcastHashJoin");
        });
  }

  /** The table has 13 MB, and its one narrow column 80 kB. */
  @ParameterizedTest
  @EnumSource
  void hivePlansFewReducersForANarrowQuery(Client writer) {
    createNumbers(20_000);
    writer.run(
        "CREATE TABLE t STORED AS PIXELS AS SELECT id, repeat(md5(CAST(id AS STRING)), 20) AS s FROM numbers");

    // Hive divides the bytes that it expects to shuffle by hive.exec.reducers.bytes.per.reducer.
    HIVE.with(
        "hive.explain.user=false",
        () ->
            assertThat(HIVE.output("EXPLAIN SELECT id FROM t DISTRIBUTE BY id"))
                .containsPattern(
                    "(?s)Reduce Output Operator((?!Data size).)*Data size: \\d{1,6} "));
  }
}
