package io.pixelsdb.pixels.api.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How paths are scanned, and what a scan says about files that do not fit. */
public final class PathScanContract extends Contract {
  @Override
  SparkSession newSession() {
    SparkSession session = Sparks.inMemory();
    session.conf().set("spark.sql.maxMetadataStringLength", "1000");
    return session;
  }

  @ParameterizedTest(name = "extension: {0}")
  @ValueSource(booleans = {true, false})
  void aScanIsColumnarPrunedAndFiltered(boolean extension) throws IOException {
    use(extension ? spark : Sparks.withExtensions(spark, Map.of()));
    write(ids(0, 100).selectExpr("*", "concat('v', id) AS s", "id * 2 AS unused"))
        .partitionBy("p")
        .save(path("t"));
    Files.writeString(
        directory.resolve("t/p=1/z"), "A partition that is not read may hold anything.");

    Dataset<Row> query = read().load(path("t")).where("p = 0 AND id > 95").select("s");

    assertThat(rows(query)).containsExactly("v96", "v98");
    assertThat(plan(query))
        .contains("ColumnarToRow", "BatchScan")
        .containsPattern("PushedFilters: \\[[^\\]]*95")
        .doesNotContain("unused");
  }

  @ParameterizedTest(name = "extension: {0}")
  @ValueSource(booleans = {true, false})
  void aSelfJoinSharesOnlyScansThatAreEqual(boolean extension) {
    use(extension ? spark : Sparks.withExtensions(spark, Map.of()));
    spark.conf().set("spark.sql.autoBroadcastJoinThreshold", "-1");
    write(ids(1, 101)).save(path("t"));
    read().load(path("t")).createOrReplaceTempView("t");

    assertThat(plan(spark.sql("SELECT a.p, b.p FROM t a JOIN t b ON a.id = b.id WHERE a.id > 5")))
        .contains("ReusedExchange");
    assertThat(
            sql(
                "SELECT count(*) FROM (SELECT id FROM t WHERE id <= 10) JOIN (SELECT id FROM t WHERE id > 5) USING (id)"))
        .containsExactly("5");
  }

  @Test
  void sqlReadsAPath() {
    write(ids(0, 3)).partitionBy("p").save(path("t"));
    Dataset<Row> query = spark.sql("SELECT * FROM pixels.`" + path("t") + "` WHERE id > 0");

    assertThat(rows(query)).containsExactly("1|1", "2|0");
    assertThat(plan(query)).contains("BatchScan");
  }

  @Test
  void theFoldersOfAHiveUnionAreRead() throws IOException {
    file("t/HIVE_UNION_SUBDIR_1/000000_0", ids(0, 1));
    file("t/HIVE_UNION_SUBDIR_2/000000_0", ids(1, 2));
    assertThat(rows(read().load(path("t")))).containsExactly("0|0", "1|1");

    file("t/000000_0", ids(2, 3));
    assertThat(rows(read().load(path("t")))).containsExactly("0|0", "1|1", "2|0");
    assertThat(sql("SELECT id FROM pixels.`" + path("t") + "`")).containsExactly("0", "1", "2");
    assertThat(rows(read().load(path("t"), path("t/HIVE_UNION_SUBDIR_1")))).hasSize(3);
    assertThat(rows(Sparks.withExtensions(spark, Map.of()).read().format("pixels").load(path("t"))))
        .hasSize(3);
  }

  @Test
  void theFoldersOfAHiveUnionAreReadInPartitions() throws IOException {
    file("t/k=1/HIVE_UNION_SUBDIR_1/000000_0", ids(0, 1));
    file("t/k=1/000000_0", ids(1, 2));
    file("t/k=2/000000_0", ids(2, 3));

    assertThat(rows(read().load(path("t")))).containsExactly("0|0|1", "1|1|1", "2|0|2");
    assertThat(rows(read().load(path("t/k=1")))).containsExactly("0|0", "1|1");
  }

  @Test
  void aTransactionalTablesDirectoryIsRefused() throws IOException {
    file("t/000000_0", ids(0, 1));
    file("t/delta_0000001_0000001_0000/000000_0", ids(1, 2));

    assertFailure(() -> rows(read().load(path("t"))))
        .contains("delta_0000001_0000001_0000", "transactional");
  }

  @Test
  void aColumnOfAnotherTypeIsNamedWithItsFile() throws IOException {
    file("t/words", spark.sql("SELECT 'a' AS amount"));

    assertFailure(() -> rows(read().schema("amount INT").load(path("t"))))
        .contains("words", "amount")
        .containsIgnoringCase("string")
        .containsIgnoringCase("int");
  }

  @Test
  void namesThatDifferOnlyInCaseNeedACaseSensitiveSession() throws IOException {
    spark.conf().set("spark.sql.caseSensitive", "true");
    file("t/a", spark.sql("SELECT 1 AS Qty, 2 AS qty"));
    assertThat(rows(read().load(path("t")).select("qty", "Qty"))).containsExactly("2|1");

    spark.conf().set("spark.sql.caseSensitive", "false");
    assertFailure(() -> rows(read().schema("QTY INT").load(path("t")))).contains("Qty", "qty");
  }

  @Test
  void aPathWithoutFilesIsNamed() throws IOException {
    assertFailure(() -> read().load(path("absent"))).contains("PATH_NOT_FOUND", "absent");
    Files.createDirectory(directory.resolve("empty"));
    assertFailure(() -> read().load(path("empty"))).contains("UNABLE_TO_INFER_SCHEMA");
  }
}
