package io.pixelsdb.pixels.contract;

import static io.pixelsdb.pixels.contract.Client.HIVE;
import static io.pixelsdb.pixels.contract.Client.SPARK;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The main path of a table whose files are on another file system. */
@Tag("remote-storage")
@ExtendWith(RemoteStores.class)
abstract class RemoteContract extends Contract {
  abstract String root();

  /** What Hive needs on this store to write a UNION, in any format. */
  String unionSettings() {
    return "";
  }

  final String uri() {
    return root() + "/" + database + "/t";
  }

  final void createRemote(Client creator, String definition, String... properties) {
    creator.run(
        "CREATE EXTERNAL TABLE t %s STORED AS PIXELS LOCATION '%s'%s"
            .formatted(
                definition,
                uri(),
                properties.length == 0
                    ? ""
                    : " TBLPROPERTIES (" + String.join(", ", properties) + ")"));
  }

  /** A column of Spark's listing, which knows nothing of Pixels, for each file of the table. */
  final List<String> listFiles(String column) {
    SPARK.run(
        "CREATE OR REPLACE TEMPORARY VIEW listing USING binaryFile OPTIONS (path '%s', recursiveFileLookup true)"
            .formatted(uri()));
    return SPARK.rows("SELECT " + column + " FROM listing");
  }

  @ParameterizedTest
  @EnumSource
  void insertsAndOverwrites(Client writer) {
    createRemote(writer, "(id INT, name STRING)");
    writer.run("INSERT INTO t VALUES (1, 'a'), (2, NULL)");
    writer.other().run("INSERT INTO t VALUES (3, 'c')");
    assertRowsOnEveryPath("SELECT * FROM t", "1|a", "2|NULL", "3|c");

    // Hive then gives the new file the name of an old one, and here the same length too.
    writer.with(
        "hive.output.file.extension=.pxl",
        () -> {
          writer.run("INSERT OVERWRITE TABLE t VALUES (4, 'd')");
          assertRows("SELECT * FROM t", "4|d");
          writer.run("INSERT OVERWRITE TABLE t VALUES (5, 'e')");
          assertRows("SELECT * FROM t", "5|e");
        });
    assertThat(listFiles("path")).hasSize(1);
  }

  @ParameterizedTest
  @EnumSource
  void insertsAndOverwritesPartitions(Client writer) {
    createRemote(writer, "(id INT) PARTITIONED BY (p STRING)");
    writer.run(
        "INSERT INTO t PARTITION (p) VALUES (1, 'a'), (2, 'b c'), (3, '12:30'), (4, NULL)",
        "INSERT OVERWRITE TABLE t PARTITION (p = 'a') VALUES (5)");

    assertRowsOnEveryPath(
        "SELECT id, p FROM t WHERE p IN ('a', 'b c', '12:30')", "5|a", "2|b c", "3|12:30");
    assertRows(SPARK, "SELECT id FROM t WHERE p IS NULL", "4");
    assertRows("SELECT sum(id) FROM t", "14");
  }

  @ParameterizedTest
  @EnumSource
  void aFailedOverwriteKeepsTheOldRows(Client writer) {
    createNumbers(10);
    createRemote(writer, "(id INT)");
    SPARK.run("INSERT INTO t VALUES (1), (2)");
    List<String> files = listFiles("path");

    writer.refuses(
        "INSERT OVERWRITE TABLE t SELECT id FROM numbers WHERE assert_true(id < 9) IS NULL",
        writer == HIVE ? "assert" : "not true");
    assertRows("SELECT id FROM t", "1", "2");
    assertThat(listFiles("path")).isEqualTo(files);
  }

  /** Most of such a file lies outside the tail that opening it fetches. */
  @ParameterizedTest
  @EnumSource
  void readsNestedColumnsOfManyRowGroups(Client writer) {
    createNumbers(40_000);
    createRemote(
        writer,
        "(id INT, digest STRING, s STRUCT<a:INT,b:STRING>, tags ARRAY<INT>, m MAP<STRING,INT>)",
        "'pixels.compression'='zstd'",
        "'pixels.stripe.size'='262144'",
        "'pixels.row.index.stride'='1000'");
    String digest = "md5(CAST(id AS STRING))";
    writer.run(
        "INSERT INTO t SELECT id, %s, named_struct('a', -id, 'b', concat('b', id)), array(id, 7), map('k', id + 1) FROM numbers"
            .formatted(digest));

    assertThat(listFiles("length > 500000")).containsExactly("true");
    assertRowsOnEveryPath(
        "SELECT id, s.b, tags[0], m['k'] FROM t WHERE id IN (1, 20500, 40000)",
        "1|b1|1|2",
        "20500|b20500|20500|20501",
        "40000|b40000|40000|40001");
    assertRows(
        "SELECT count(*), sum(s.a), sum(tags[1]) FROM t WHERE digest = " + digest,
        "40000|-800020000|280000");
    for (ReadPath path : ReadPath.values()) {
      assertThat(path.rows("SELECT digest = " + digest + " FROM t WHERE id > 9 LIMIT 2"))
          .as("%s", path)
          .containsExactly("true", "true");
    }
    String aggregate = "SELECT count(*), min(id), sum(id) FROM t WHERE id > 30000";
    assertThat(SPARK.output("EXPLAIN " + aggregate)).containsPattern("PushedAggregat\\w+: \\[\\w");
    assertRows(aggregate, "10000|30001|350005000");
  }

  @Test
  void oneTaskReadsManyFiles() {
    createRemote(SPARK, "(id BIGINT)");
    SPARK.with(
        "spark.sql.files.maxRecordsPerFile=5",
        () -> SPARK.run("INSERT INTO t SELECT id FROM range(1, 121, 1, 1)"));

    assertThat(listFiles("path")).hasSize(24);
    SPARK.with(
        "spark.sql.files.minPartitionNum=1 spark.sql.files.openCostInBytes=1",
        () -> {
          assertRows(SPARK, "SELECT DISTINCT spark_partition_id() FROM t", "0");
          assertRowsOnEveryPath("SELECT id FROM t", generate(120, Integer::toString));
          assertRows(SPARK, "SELECT sum(id) FROM t", "7260");
          assertRows(SPARK, "SELECT id > 0 FROM t LIMIT 1", "true");
        });
  }

  @Test
  void sparkWritesAndReadsAPath() {
    String table = "pixels.`" + uri() + "`";
    SPARK.run(
        "INSERT OVERWRITE DIRECTORY '%s' USING pixels SELECT id FROM range(3)".formatted(uri()));
    assertRows(SPARK, "SELECT id FROM " + table, "0", "1", "2");

    SPARK.run(
        "CREATE OR REPLACE TEMPORARY VIEW files USING pixels OPTIONS (path '%s')".formatted(uri()),
        "INSERT OVERWRITE files VALUES (7)",
        "INSERT INTO files VALUES (8)");
    assertRows(SPARK, "SELECT id FROM " + table + " WHERE id <> 8", "7");
    createRemote(HIVE, "(id BIGINT)");
    assertRows("SELECT id FROM t", "7", "8");
  }

  @Test
  void optimizeMergesTheFilesOfSparkAndOfAHiveUnion() {
    createNumbers(4);
    createRemote(
        HIVE,
        "(id INT) PARTITIONED BY (p INT)",
        "'pixels.compact.grace.seconds'='1'",
        HIVES_OWN_MOVE);
    String union =
        "INSERT OVERWRITE TABLE t PARTITION (p = 1) SELECT id FROM numbers WHERE id < 3 UNION ALL SELECT id + 1 FROM numbers WHERE id = 2";
    HIVE.with(unionSettings(), () -> HIVE.run(union));
    SPARK.run("INSERT INTO t VALUES (4, 1), (5, 2)", "INSERT INTO t VALUES (6, 2)");
    List<String> rows = List.of("1|1", "2|1", "3|1", "4|1", "5|2", "6|2");
    assertThat(listFiles("path")).anyMatch(path -> path.contains("HIVE_UNION_SUBDIR"));
    assertRowsOnEveryPath("SELECT * FROM t", rows);

    SPARK.run("OPTIMIZE t");
    assertThat(listFiles("path")).hasSize(2);
    assertRowsOnEveryPath("SELECT * FROM t", rows);
    assertThat(SPARK.output("OPTIMIZE t")).isEqualTo("Nothing to merge");
  }
}
