package io.pixelsdb.pixels.api.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Writing under a path, in a session without Hive. */
public final class PathWriteContract extends Contract {
  private static final String EXTREMES =
      """
      SELECT * FROM VALUES
        (false, -128Y, -32768S, -2147483648, -9223372036854775808L, float('-Infinity'), double('NaN'),
         -9999999999999999.99BD, -9999999999999999999999999999.9999999999BD, '', X'',
         DATE '0001-01-01', TIMESTAMP '0001-01-01 00:00:00Z', TIMESTAMP_NTZ '0001-01-01 00:00:00'),
        (true, 127Y, 32767S, 2147483647, 9223372036854775807L, float('3.4028235E38'), double('4.9E-324'),
         9999999999999999.99BD, 9999999999999999999999999999.9999999999BD, 'żółw 🚀', X'00FF',
         DATE '9999-12-31', TIMESTAMP '9999-12-31 23:59:59.999999Z', TIMESTAMP_NTZ '9999-12-31 23:59:59.999999'),
        (true, 0Y, 0S, 0, 0L, float('NaN'), double('-0.0'), 0.01BD, -0.0000000001BD, ' ', X'00',
         DATE '1582-10-10', TIMESTAMP '2023-11-05 06:30:00Z', TIMESTAMP_NTZ '2023-03-12 02:30:00'),
        (NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL)
      AS t(bool, tiny, small, i, big, f, d, narrow, wide, s, bin, day, instant, wall)
      """;

  @Override
  SparkSession newSession() {
    return Sparks.inMemory();
  }

  @ParameterizedTest(name = "extension: {0}")
  @ValueSource(booleans = {true, false})
  void everyFlatTypeReturnsAsWritten(boolean extension) {
    use(extension ? spark : Sparks.withExtensions(spark, Map.of()));
    spark.conf().set("spark.sql.datetime.java8API.enabled", "true");
    spark.conf().set("spark.sql.session.timeZone", "America/New_York");
    Dataset<Row> written = spark.sql(EXTREMES);
    write(written).save(path("t"));
    spark.conf().set("spark.sql.session.timeZone", "Asia/Tokyo");

    Dataset<Row> found = read().load(path("t"));
    assertThat(found.schema().catalogString()).isEqualTo(written.schema().catalogString());
    assertThat(rows(found)).isEqualTo(rows(written));
  }

  @ParameterizedTest
  @EnumSource(SaveMode.class)
  void aModeDoesWhatItDoesForParquet(SaveMode mode) {
    List<List<String>> outcomes = new ArrayList<>();
    for (String format : List.of("pixels", "parquet")) {
      String target = path(format);
      ids(0, 2).write().format(format).mode(mode).partitionBy("p").save(target);
      Throwable failure =
          catchThrowable(
              () -> ids(2, 3).write().format(format).mode(mode).partitionBy("p").save(target));
      List<String> outcome = new ArrayList<>(rows(spark.read().format(format).load(target)));
      outcome.add(failure == null ? "done" : failure.getMessage().replace(target, ""));
      outcome.add("marked: " + Files.exists(Path.of(target, "_SUCCESS")));
      outcomes.add(outcome);
    }
    assertThat(outcomes.get(0)).isEqualTo(outcomes.get(1));
  }

  @Test
  void aFailedOverwriteOfADataSourceTableKeepsTheOldRows() {
    failingAt(3, ids(2, 4)).createOrReplaceTempView("failing");
    write(ids(0, 2)).option("path", path("flat")).saveAsTable("kept_flat");
    write(ids(0, 2)).option("path", path("parted")).partitionBy("p").saveAsTable("kept_parted");

    for (String insert :
        List.of(
            "kept_flat SELECT * FROM failing",
            "kept_parted SELECT * FROM failing",
            "kept_parted PARTITION (p = 1) SELECT id FROM failing")) {
      assertFailure(() -> sql("INSERT OVERWRITE " + insert)).contains("bad row");
    }

    assertThat(rows(spark.table("kept_flat"))).containsExactly("0|0", "1|1");
    assertThat(rows(spark.table("kept_parted"))).containsExactly("0|0", "1|1");
  }

  @Test
  void insertsChangeADataSourceTableAsTheyDoParquets() {
    List<List<Object>> histories = new ArrayList<>();
    for (String format : List.of("pixels", "parquet")) {
      String table = "tracked_" + format;
      List<Object> history = new ArrayList<>();
      sql(
          "CREATE TABLE %s (id INT, A INT, b STRING) USING %s PARTITIONED BY (A, b) LOCATION '%s'"
              .formatted(table, format, path(format)));
      for (String statement :
          List.of(
              "SET spark.sql.sources.partitionOverwriteMode=static",
              "ALTER TABLE $ ADD PARTITION (a = 1, b = 'far') LOCATION '" + path("$") + "'",
              "INSERT INTO $ VALUES (1, 1, 'x'), (2, 1, 'far'), (3, 2, 'e/u'), (4, 2, NULL)",
              "INSERT INTO $ PARTITION (a = 2, b = 'e/u') VALUES (5)",
              "INSERT OVERWRITE $ PARTITION (a = 2, b = 'e/u') IF NOT EXISTS VALUES (6)",
              "INSERT OVERWRITE $ PARTITION (a = 3, b = 'none') SELECT 1 WHERE false",
              "INSERT OVERWRITE $ PARTITION (a = 1, b = 'far') VALUES (7)",
              "INSERT OVERWRITE $ PARTITION (a = 2, b) VALUES (8, 'y')",
              "SET spark.sql.sources.partitionOverwriteMode=dynamic",
              "INSERT OVERWRITE $ VALUES (9, 1, 'x'), (10, 4, 'z')",
              "SET spark.sql.sources.partitionOverwriteMode=static",
              "INSERT OVERWRITE $ VALUES (11, 1, 'x')",
              "INSERT OVERWRITE $ SELECT 1, 1, 'x' WHERE false")) {
        sql(statement.replace("$", table));
        history.add(List.of(rows(spark.table(table)), sql("SHOW PARTITIONS " + table)));
      }
      histories.add(history);
    }

    assertThat(histories.get(0)).isEqualTo(histories.get(1));
  }

  @Test
  void aDynamicOverwriteReplacesOnlyThePartitionsThatGetRows() {
    write(ids(0, 4)).partitionBy("p").save(path("t"));
    write(ids(4, 5))
        .partitionBy("p")
        .mode("overwrite")
        .option("partitionOverwriteMode", "dynamic")
        .save(path("t"));
    assertThat(rows(read().load(path("t")))).containsExactly("1|1", "3|1", "4|0");

    spark.conf().set("spark.sql.sources.partitionOverwriteMode", "dynamic");
    write(ids(5, 6)).partitionBy("p").mode("overwrite").save(path("t"));
    assertThat(rows(read().load(path("t")))).containsExactly("4|0", "5|1");
  }

  @Test
  void awkwardPartitionValuesReturnAsFromParquet() {
    Dataset<Row> written =
        spark.sql(
            "SELECT * FROM VALUES (1, 'eu/west'), (2, '07:15'), (3, ''), (4, NULL), (5, '50% #ż?') AS t(id, _p)");
    write(written).partitionBy("_p").save(path("a b%20"));
    written.write().partitionBy("_p").parquet(path("parquet"));

    assertThat(rows(read().load(path("a b%20"))))
        .hasSize(5)
        .isEqualTo(rows(spark.read().parquet(path("parquet"))));
  }

  @Test
  void aPathCanBeOverwrittenFromItself() {
    write(ids(0, 3)).save(path("t"));
    write(read().load(path("t")).where("id > 0")).mode("overwrite").save(path("t"));

    assertThat(rows(read().load(path("t")))).containsExactly("1|1", "2|0");
  }

  @Test
  void anEmptyFrameKeepsItsColumns() {
    write(ids(0, 3)).save(path("t"));
    write(ids(0, 3).where("id < 0")).mode("overwrite").save(path("t"));

    assertThat(read().load(path("t")).columns()).containsExactly("id", "p");
    assertThat(read().load(path("t")).count()).isZero();
  }

  @Test
  void anEmptyPartitionedFrameLeavesADirectory() {
    write(ids(0, 0)).partitionBy("p").save(path("t"));

    assertThat(rows(read().schema("id BIGINT, p INT").load(path("t")))).isEmpty();
  }

  @Test
  void maxRecordsPerFileIsKept() throws IOException {
    write(ids(0, 10)).option("maxRecordsPerFile", 4).save(path("t"));

    assertThat(dataFiles(path("t"))).hasSize(3);
    assertThat(read().load(path("t")).count()).isEqualTo(10);
  }

  @Test
  void anOptionOverridesTheSessionsSetting() throws IOException {
    spark.conf().set("pixels.encoding.level", "EL0");
    write(ids(0, 10_000)).save(path("plain"));
    write(ids(0, 10_000)).option("PIXELS.encoding.level", "2").save(path("packed"));

    assertThat(Files.size(dataFiles(path("plain")).get(0))).isGreaterThan(120_000);
    assertThat(Files.size(dataFiles(path("packed")).get(0))).isLessThan(20_000);
  }

  @Test
  void aRefusedWriteNamesItsCauseAndMakesNothing() {
    assertFailure(() -> write(ids(0, 1)).option("pixels.row.index.stride", "-1").save(path("t/u")))
        .contains("pixels.row.index.stride", "a whole number");
    assertFailure(
            () -> write(spark.sql("SELECT 1 AS id, INTERVAL 1 DAY AS span")).save(path("t/u")))
        .contains("span");
    assertFailure(() -> write(spark.sql("SELECT 1 AS twice, 2 AS TWICE")).save(path("t/u")))
        .containsIgnoringCase("twice");

    assertThat(directory.resolve("t/u")).doesNotExist();
  }

  @Test
  void aWriteRefreshesTheCache() {
    write(ids(0, 1)).save(path("t"));
    Dataset<Row> cached = read().load(path("t")).cache();
    assertThat(cached.count()).isEqualTo(1);
    assertThat(plan(read().load(path("t")))).contains("InMemoryRelation");

    write(ids(1, 3)).mode("append").save(path("t"));

    assertThat(cached.count()).isEqualTo(3);
    cached.unpersist();
  }

  @Test
  void theInMemoryCatalogHoldsTables() {
    write(ids(0, 2)).partitionBy("p").option("path", path("t")).saveAsTable("in_memory");
    sql("INSERT INTO in_memory VALUES (2, 0)");
    sql("INSERT OVERWRITE in_memory PARTITION (p = 1) VALUES (7)");

    assertThat(rows(spark.table("in_memory"))).containsExactly("0|0", "2|0", "7|1");
    assertThat(plan(spark.table("in_memory").where("p = 1"))).contains("BatchScan");
    assertThat(rows(spark.table("in_memory").where("p = 1"))).containsExactly("7|1");
  }
}
