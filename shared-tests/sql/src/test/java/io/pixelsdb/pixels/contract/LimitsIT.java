package io.pixelsdb.pixels.contract;

import static io.pixelsdb.pixels.contract.Client.HIVE;
import static io.pixelsdb.pixels.contract.Client.SPARK;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.pixelsdb.pixels.format.schema.Limits;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.write.PixelsWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Very wide and very large data, in engines that have a heap of 1 GB. */
@Tag("largest")
class LimitsIT extends Contract {
  private static final int COLUMNS = 10_000;
  private static final int VALUE_BYTES = 1_000_000;

  private static final String ONE_HIVE_TASK =
      "tez.grouping.min-size=99000000000 tez.grouping.max-size=99000000000";

  @AfterEach
  void freeTheDisk() throws IOException {
    FileUtils.deleteDirectory(directory("t").getParent().toFile());
  }

  @Test
  void aFileOver4GigabytesOfLargeStrings() throws IOException {
    copyLargeStrings(4400, Integer.MAX_VALUE, false, "none");

    for (String table : List.of("t", "copied")) {
      assertThat(Files.size(DataFiles.under(directory(table)).get(0))).isGreaterThan(1L << 32);
    }
  }

  @Test
  void threeGigabytesOfRepeatedStringsInCompressedArrays() throws IOException {
    copyLargeStrings(3000, 3, true, "zstd");
  }

  @ParameterizedTest
  @CsvSource({"3000, false, zstd", "3000, true, none", "3000, true, lz4", "3, false, none"})
  void threeGigabytesOfLargeStrings(int distinct, boolean inArrays, String codec)
      throws IOException {
    copyLargeStrings(3000, distinct, inArrays, codec);
  }

  /** One task of Spark writes them, one of Hive copies them, and each reads the other's file. */
  private void copyLargeStrings(int count, int distinct, boolean inArrays, String codec)
      throws IOException {
    String definition =
        " (id INT, v %s) STORED AS PIXELS TBLPROPERTIES ('pixels.compression'='%s')"
            .formatted(inArrays ? "ARRAY<STRING>" : "STRING", codec);
    HIVE.run("CREATE TABLE t" + definition, "CREATE TABLE copied" + definition);
    String value =
        inArrays
            ? "array(%s, %s)".formatted(value("id", distinct), value("id + 1", distinct))
            : value("id", distinct);
    SPARK.run(
        "INSERT INTO t SELECT id, %s FROM range(0, %d, %d, 1)"
            .formatted(value, count, inArrays ? 2 : 1));
    // An operator that computes text holds a whole batch of it.
    HIVE.with(
        ONE_HIVE_TASK,
        () ->
            HIVE.run(
                "INSERT INTO copied SELECT id, " + (inArrays ? "v" : "concat(v, '')") + " FROM t"));

    assertThat(DataFiles.under(directory("t"))).hasSize(1);
    assertThat(DataFiles.under(directory("copied"))).hasSize(1);
    String query =
        "SELECT sum((id + 1) * %s) FROM "
            .formatted(inArrays ? "(crc32(v[0]) + crc32(v[1]))" : "crc32(v)");
    String expected = String.valueOf(weightedChecksums(count, distinct, inArrays ? 2 : 1));
    assertRows(SPARK, query + "copied", expected);
    for (ReadPath path : List.of(ReadPath.HIVE_BATCHES, ReadPath.HIVE_ROWS)) {
      assertThat(path.rows(query + "t")).as("%s", path).containsExactly(expected);
    }
  }

  /** A value is its number in ten digits, over and over. */
  private static String value(String id, int distinct) {
    return "repeat(lpad(CAST((%s) %% %d AS STRING), 10, '0'), 100000)".formatted(id, distinct);
  }

  private static long weightedChecksums(int count, int distinct, int perRow) {
    long sum = 0;
    for (int i = 0; i < count; i++) {
      CRC32 checksum = new CRC32();
      checksum.update("%010d".formatted(i % distinct).repeat(VALUE_BYTES / 10).getBytes(UTF_8));
      sum += (i - i % perRow + 1L) * checksum.getValue();
    }
    return sum;
  }

  @Test
  void twoTasksWriteLargeStringsToManyPartitions() {
    create(SPARK, "(id INT, v STRING) PARTITIONED BY (p INT)");
    SPARK.with(
        "spark.sql.maxConcurrentOutputFileWriters=1000",
        () ->
            SPARK.run(
                "INSERT INTO t SELECT id, %s, id %% 50 FROM range(0, 3000, 1, 2)"
                    .formatted(value("id", 3000))));
    SPARK.run("CREATE TABLE copied USING pixels AS SELECT id, v FROM t");
    HIVE.run("CREATE TABLE divided (id INT, v STRING) PARTITIONED BY (p INT) STORED AS PIXELS");
    HIVE.with(
        ONE_HIVE_TASK + " hive.optimize.sort.dynamic.partition.threshold=-1",
        () -> HIVE.run("INSERT INTO divided PARTITION (p) SELECT id, v, id % 50 FROM copied"));

    assertRows(
        "SELECT sum((id + 1) * crc32(v)) FROM divided",
        String.valueOf(weightedChecksums(3000, 3000, 1)));
  }

  @ParameterizedTest
  @EnumSource(Client.class)
  void tenThousandColumns(Client writer) throws IOException {
    String columns = wideColumns(COLUMNS);
    Path source = directory("wide").resolve("source.pxl");
    try (PixelsWriter file = PixelsWriter.create(source, Schema.parse(columns))) {
      for (int row = 0; row < 3000; row++) {
        file.writeRow(wideRow(row).toArray());
      }
      file.commit();
    }
    writer.run(
        "CREATE EXTERNAL TABLE wide (%s) STORED AS PIXELS%s"
            .formatted(columns, location(source.getParent())),
        "CREATE TABLE t STORED AS PIXELS AS SELECT * FROM wide");

    assertRows("SELECT count(*), sum(c9998), min(c9999) FROM t", "3000|34492500|s10000");
    assertRows(
        writer.other(),
        "SELECT * FROM t WHERE c0 = 2999",
        wideRow(2999).map(String::valueOf).collect(joining("|")));
  }

  /** So many columns get short vectors, and a join makes more rows of a batch than it had. */
  @Test
  void hiveJoinsAVeryWideScanInBatches() throws IOException {
    int width = 4200;
    String columns = wideColumns(width);

    try (PixelsWriter file =
        PixelsWriter.create(directory("t").resolve("source.pxl"), Schema.parse(columns))) {
      for (int row = 0; row < 300; row++) {
        file.writeRow(wideRow(row).limit(width).toArray());
      }
      file.commit();
    }
    HIVE.run(
        "CREATE EXTERNAL TABLE t (%s) STORED AS PIXELS%s"
            .formatted(columns, location(directory("t"))));
    createText("tags", "k INT, tag INT", generate(20, tag -> "0|" + tag));
    String join =
        "CREATE TABLE joined STORED AS PIXELS AS SELECT t.*, tag FROM t LEFT JOIN tags ON c0 % 2 = k";

    assertThat(HIVE.output("EXPLAIN VECTORIZATION OPERATOR " + join)).contains("VectorMapJoin");
    HIVE.run(join);

    // Each even row meets 20 tags, and each odd one none.
    assertRows(
        SPARK,
        "SELECT count(*), sum(tag), sum(c4198 - c0), count_if(c4199 = concat('s', c0 + 4199)) FROM joined",
        "3150|31500|13223700|3150");
  }

  private static String wideColumns(int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> "c" + i + (i % 2 == 0 ? " int" : " string"))
        .collect(joining(", "));
  }

  private static Stream<Object> wideRow(int row) {
    return IntStream.range(0, COLUMNS).mapToObj(i -> i % 2 == 0 ? row + i : "s" + (row + i));
  }

  @Test
  void aTableThatIsNestedTooDeepIsRefused() {
    int depth = Limits.MAX_DEPTH + 1;

    assertRefused(
        "CREATE TABLE t (a "
            + "ARRAY< ".repeat(depth)
            + "INT"
            + " >".repeat(depth)
            + ") STORED AS PIXELS",
        "Column 'a' is nested more than 64 levels deep");
  }
}
