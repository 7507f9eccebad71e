package io.pixelsdb.pixels.contract;

import static io.pixelsdb.pixels.contract.Client.HIVE;
import static io.pixelsdb.pixels.contract.Client.SPARK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.pixelsdb.pixels.local.EngineVersion;
import io.pixelsdb.pixels.local.SqlText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A write takes effect in full, or not at all. */
class WritesIT extends Contract {
  private static final String FAILS_AT_100 =
      "SELECT id FROM numbers WHERE assert_true(id < 100) IS NULL";

  @ParameterizedTest
  @CsvSource({"HIVE, hive.execution.engine=tez", "HIVE, hive.execution.engine=mr", "SPARK, ''"})
  void createsAppendsAndOverwrites(Client writer, String settings) {
    createNumbers(3);
    writer.with(
        settings,
        () -> {
          writer.run(
              "CREATE TABLE t STORED AS PIXELS AS SELECT id FROM numbers",
              "INSERT INTO t SELECT id + 10 FROM t WHERE id = 1");
          assertRows("SELECT sum(id), count(*) FROM t", "17|4");
          writer.run("INSERT OVERWRITE TABLE t SELECT id + 20 FROM numbers");
          assertRows("SELECT * FROM t", "21", "22", "23");
          writer.run("INSERT OVERWRITE TABLE t SELECT id FROM numbers WHERE id > 3");
          assertRows("SELECT * FROM t");
        });
  }

  @EveryVersion
  @Test
  void hiveOverwritesTheFilesOfADroppedPartition() {
    assumeTrue(HIVE.engine().version() != EngineVersion.HIVE_2_3, "It fails there for any format");
    createNumbers(1);
    HIVE.run(
        "CREATE EXTERNAL TABLE t (id INT) PARTITIONED BY (p INT) STORED AS PIXELS"
            + location(outside("t")),
        "INSERT INTO t PARTITION (p = 1) SELECT id FROM numbers",
        "ALTER TABLE t DROP PARTITION (p = 1)",
        "INSERT OVERWRITE TABLE t PARTITION (p = 1) SELECT id + 1 FROM numbers");

    assertRows(HIVE, "SELECT id FROM t", "2");
  }

  @EveryVersion
  @Test
  void compressedTextFromTheSameTaskKeepsItsExtension() {
    createNumbers(1);
    create(HIVE, "(id INT)");
    HIVE.run("CREATE TABLE u (id INT) STORED AS TEXTFILE");

    HIVE.with(
        "hive.exec.compress.output=true",
        () -> HIVE.run("FROM numbers INSERT INTO t SELECT id INSERT INTO u SELECT id + 1"));

    assertRows(HIVE, "SELECT id FROM t", "1");
    assertRows(HIVE, "SELECT id, INPUT__FILE__NAME LIKE '%.deflate' FROM u", "2|true");
  }

  @Test
  void onlyHiveOverwritesATableFromItself() {
    create(HIVE, "(id INT)");
    SPARK.run("INSERT INTO t VALUES (1), (2)");
    String overwrite = "INSERT OVERWRITE TABLE t SELECT id + 10 FROM t";
    // As for Parquet.
    SPARK.refuses(overwrite, "overwrite", "being read");
    HIVE.run(overwrite);

    assertRows("SELECT * FROM t", "11", "12");
  }

  @ParameterizedTest
  @EnumSource
  void fillsSeveralTablesFromOneScan(Client writer) {
    createNumbers(2);
    create(writer, "(id INT, s STRING)");
    writer.run(
        "CREATE TABLE u (s STRING) STORED AS PIXELS",
        "FROM numbers INSERT INTO t (id) SELECT id WHERE id = 1 INSERT INTO u SELECT concat('n', id)");

    assertRows("SELECT * FROM t", "1|NULL");
    assertRows("SELECT * FROM u", "n1", "n2");
  }

  @ParameterizedTest
  @EnumSource
  void leavesNothingOfAWriteThatFailsOnItsLastRow(Client writer) throws IOException {
    createNumbers(100);
    create(writer, "(id INT)");
    SPARK.run("INSERT INTO t VALUES (0)");
    List<String> before = DataFiles.names(directory("t"));

    writer.refuses("INSERT OVERWRITE TABLE t " + FAILS_AT_100, "true");
    writer.refuses("CREATE TABLE u STORED AS PIXELS AS " + FAILS_AT_100, "true");

    assertRows("SELECT * FROM t", "0");
    assertThat(DataFiles.names(directory("t"))).isEqualTo(before);
    assertRefused("SELECT * FROM u", "found");
  }

  @Test
  void sparkKeepsNothingOfAnAttemptThatDies() throws IOException {
    createNumbers(100);
    create(SPARK, "(id INT) PARTITIONED BY (p INT)");
    SPARK.run("INSERT INTO t VALUES (0, 1), (0, 2)");
    // Tasks share the JVM, in which only the first attempt finds this property unset.
    String isRetry =
        "reflect('java.lang.System', 'setProperty', '%s', 'set') <=> 'set'".formatted(database);

    // Without a sort, the attempt has open files when it dies.
    SPARK.with(
        "spark.sql.maxConcurrentOutputFileWriters=9",
        () ->
            SPARK.run(
                "INSERT OVERWRITE t SELECT id, 2 + id % 2 FROM numbers WHERE assert_true(id <> 25 OR "
                    + isRetry
                    + ") IS NULL"));

    assertRows(SPARK, "SELECT " + isRetry, "true");
    assertRows("SELECT p, count(*), sum(id) FROM t GROUP BY p", "1|1|0", "2|50|2550", "3|50|2500");
    assertThat(DataFiles.names(directory("t"))).containsExactly("p=1", "p=2", "p=3");
  }

  /** A script holds one engine's task while the other engine's statement runs from start to end. */
  @ParameterizedTest
  @EnumSource
  void bothEnginesWriteOtherPartitionsAtOnce(Client held) throws IOException, InterruptedException {
    createNumbers(2);
    create(HIVE, "(id INT) PARTITIONED BY (p INT)");
    Path script = Files.createDirectories(outside("gate")).resolve("gate");
    Files.writeString(
        script, "touch \"$0.reached\"; until [ -e \"$0.open\" ]; do sleep 0.05; done; cat");
    String insert =
        "INSERT OVERWRITE TABLE t PARTITION (p=1) SELECT TRANSFORM(id) USING %s AS (id INT) FROM numbers"
            .formatted(SqlText.literal("sh \"" + script + "\""));

    CompletableFuture<Void> first = CompletableFuture.runAsync(() -> held.run(insert));
    try {
      while (!first.isDone() && !Files.exists(script.resolveSibling("gate.reached"))) {
        Thread.sleep(20);
      }
      held.other().run("INSERT OVERWRITE TABLE t PARTITION (p) SELECT id, 2 FROM numbers");
    } finally {
      Files.createFile(script.resolveSibling("gate.open"));
      first.join();
    }

    assertRows("SELECT * FROM t", "1|1", "2|1", "1|2", "2|2");
  }

  /** On MapReduce, Hive by default rewrites the small files of an insert into one. */
  @Test
  void hiveKeepsEveryRowWhenItJoinsSmallOutputs() throws IOException {
    createNumbers(2);
    Files.writeString(outside("numbers").resolve("more.txt"), "3");
    create(HIVE, "(id INT, s STRING) PARTITIONED BY (p INT)");

    HIVE.with(
        "hive.execution.engine=mr hive.input.format=org.apache.hadoop.hive.ql.io.HiveInputFormat"
            + " hive.optimize.sort.dynamic.partition.threshold=-1",
        () ->
            HIVE.run(
                "INSERT INTO t PARTITION (p) SELECT id, concat('n', id), id % 2 FROM numbers"));

    assertRows("SELECT * FROM t", "1|n1|1", "2|n2|0", "3|n3|1");
  }

  @ParameterizedTest
  @CsvSource({"HIVE, STORED AS PIXELS", "SPARK, USING pixels"})
  void writesADirectoryThatATableCanRead(Client writer, String format) {
    writer.run(
        "INSERT OVERWRITE DIRECTORY %s %s SELECT 1 AS id, 'a' AS s"
            .formatted(SqlText.literal("file:" + outside("t")), format),
        "CREATE EXTERNAL TABLE t (id INT, s STRING) STORED AS PIXELS" + location(outside("t")));

    assertRows("SELECT * FROM t", "1|a");
  }
}
