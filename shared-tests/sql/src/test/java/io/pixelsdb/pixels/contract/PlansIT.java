package io.pixelsdb.pixels.contract;

import static io.pixelsdb.pixels.contract.Client.HIVE;
import static io.pixelsdb.pixels.contract.Client.SPARK;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.pixelsdb.pixels.local.EngineVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The engines take the fast paths, and read only what a query needs. */
class PlansIT extends Contract {
  @EveryVersion
  @Test
  void hiveVectorizesTheScan() {
    assumeFalse(HIVE.is(EngineVersion.HIVE_4_0), "Hive asks no format from ADD JAR for batches");
    create(SPARK, "(id INT, price DECIMAL(15,2))");
    SPARK.run("INSERT INTO t VALUES (1, 1.25), (2, 2.50), (3, NULL)");
    String query = "SELECT sum(price), count(*) FROM t WHERE id > 0";

    ReadPath.HIVE_BATCHES.use(() -> {
      String plan = HIVE.output("EXPLAIN VECTORIZATION DETAIL " + query);
      assertThat(plan)
          .containsPattern("(?s)PixelsInputFormat.*?vectorized: true")
          .contains("hive.vectorized.use.vectorized.input.format IS true");
      if (!HIVE.is(EngineVersion.HIVE_2_3)) {
        assertThat(plan).contains("featureSupportInUse: [DECIMAL_64]");
      }
      assertRows(HIVE, query, "3.75|3");
    });
  }

  @EveryVersion
  @Test
  void sparkPushesColumnsFiltersAndPartitionsIntoTheScan() {
    create(HIVE, "(id INT, a STRING, b STRING) PARTITIONED BY (p INT)");
    SPARK.run("INSERT INTO t VALUES (1, 'a', 'b', 1), (2, 'a', 'b', 2)");

    assertThat(SPARK.output("EXPLAIN SELECT id, a FROM t WHERE id > 1 AND p = 2"))
        .contains("BatchScan", "PixelsScan", "ColumnarToRow")
        .containsPattern("ReadSchema: struct<id:int,a:string(,p:int)?>")
        .containsPattern("PartitionFilters: \\[[^]]*p = 2")
        .containsPattern("PushedFilters: \\[[^]]*id");
  }

  /** Damage shows what is read: the checksum of a damaged chunk fails the query. */
  @EveryVersion
  @Test
  void readsNeitherOtherColumnsNorRowsThatAFilterRulesOut() throws IOException {
    create(HIVE, "(id INT, s STRING)");
    DataFiles.write(
        directory("t").resolve("good"), "struct<id:int,s:string>", DataFiles.row(1, "good"));
    Path damaged = directory("t").resolve("damaged");
    DataFiles.write(damaged, "struct<id:int,s:string>", DataFiles.row(2, "target"));
    byte[] bytes = Files.readAllBytes(damaged);
    bytes[new String(bytes, ISO_8859_1).indexOf("target")] ^= 1;
    Files.write(damaged, bytes);

    assertRefused("SELECT * FROM t", "damaged");
    for (ReadPath path :
        List.of(ReadPath.HIVE_ROWS, ReadPath.HIVE_BATCHES, ReadPath.SPARK_BATCHES)) {
      assertThat(path.rows("SELECT id FROM t")).as("%s", path).containsExactly("1", "2");
      assertThat(path.rows("SELECT s FROM t WHERE id < 2")).as("%s", path).containsExactly("good");
    }
  }

  @Test
  void joinsPixelsWithOrcAndParquet() {
    SPARK.run(
        "CREATE TABLE t STORED AS PIXELS AS SELECT 1 AS id, 'pixels' AS s",
        "CREATE TABLE o STORED AS ORC AS SELECT 'orc' AS s, 1 AS id",
        "CREATE TABLE q STORED AS PARQUET AS SELECT 1 AS id, 'parquet' AS s");
    String join = "SELECT t.s, o.s, q.s FROM t JOIN o ON t.id = o.id JOIN q ON t.id = q.id";

    assertRows(join, "pixels|orc|parquet");
    HIVE.with("hive.execution.engine=mr", () -> assertRows(HIVE, join, "pixels|orc|parquet"));
  }

  /**
   * Hive compares the size in the metastore with its threshold before it asks a format anything.
   */
  @ParameterizedTest
  @ValueSource(strings = {"PIXELS", "ORC"})
  void hiveLooksARowUpWithoutAJobUpToItsThreshold(String format) {
    HIVE.run("CREATE TABLE t STORED AS " + format + " AS SELECT 1 AS id");
    String explain = "EXPLAIN SELECT * FROM t WHERE id = 1";

    assertThat(HIVE.output(explain)).doesNotContain("Map 1");
    HIVE.with(
        "hive.fetch.task.conversion.threshold=10",
        () -> assertThat(HIVE.output(explain)).contains("Map 1"));
  }
}
