package io.pixelsdb.pixels.api.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The options and functions that users know from Spark's own file formats. */
public final class FileSourceContract extends Contract {
  @Override
  SparkSession newSession() {
    return Sparks.inMemory();
  }

  @Test
  void optionsPickTheSameFilesAsForParquet() {
    List<List<List<String>>> outcomes = new ArrayList<>();
    for (String format : List.of("pixels", "parquet")) {
      String root = path(format);
      ids(0, 2).write().format(format).partitionBy("p").save(root + "/k=a");
      ids(2, 4).write().format(format).partitionBy("p").save(root + "/k=b");
      outcomes.add(
          List.of(
              rows(spark.read().format(format).load(root + "/k=*/p=1")),
              rows(spark.read().format(format).load(root + "/k=a/p=0", root + "/k=b/p=1")),
              rows(spark.read().format(format).option("basePath", root).load(root + "/k=b/p=0")),
              rows(spark.read().format(format).option("recursiveFileLookup", true).load(root)),
              rows(
                  spark
                      .read()
                      .format(format)
                      .schema("p STRING, absent DATE, ID BIGINT")
                      .load(root))));
    }
    assertThat(outcomes.get(0)).isEqualTo(outcomes.get(1)).noneMatch(List::isEmpty);
  }

  @Test
  void pathGlobFilterPicksFiles() throws IOException {
    file("t/a.pxl", ids(0, 1));
    file("t/HIVE_UNION_SUBDIR_1/b.old", ids(1, 2));
    Files.writeString(directory.resolve("t/README"), "Not data.");

    assertThat(rows(read().option("pathGlobFilter", "*.pxl").load(path("t"))))
        .containsExactly("0|0");
  }

  @Test
  void sqlFindsTheColumnsOfUnionFolders() throws IOException {
    file("t/HIVE_UNION_SUBDIR_1/000000_0", ids(1, 2));
    Files.createDirectory(directory.resolve("empty"));

    assertThat(sql("SELECT *, t.id FROM pixels.`" + path("t") + "` t WHERE p = 1"))
        .containsExactly("1|1|1");
    assertFailure(() -> sql("SELECT * FROM pixels.`" + path("empty") + "`"))
        .contains("UNABLE_TO_INFER_SCHEMA", path("empty"));
  }

  @Test
  void mergeSchemaUnitesAndWidensColumns() throws IOException {
    file("t/a", spark.sql("SELECT 1 AS id, 'x' AS s"));
    file("t/b", spark.sql("SELECT 2.5D AS d, 3000000000L AS ID"));

    Dataset<Row> merged = read().option("mergeSchema", true).load(path("t"));
    assertThat(merged.schema().catalogString()).isEqualTo("struct<id:bigint,s:string,d:double>");
    assertThat(rows(merged)).containsExactly("1|x|null", "3000000000|null|2.5");
    assertThat(read().load(path("t")).columns()).containsExactly("id", "s");

    file("t/clash", spark.sql("SELECT 1 AS s"));
    assertFailure(() -> read().option("mergeSchema", true).load(path("t")))
        .contains("clash", "'s'");
  }

  @ParameterizedTest(name = "columns: {0}")
  @ValueSource(strings = {"id", "id, _metadata.file_name"})
  void aDamagedFileIsNamedOrOnRequestSkipped(String columns) throws IOException {
    byte[] whole = Files.readAllBytes(file("t/good", ids(0, 1)));
    Files.createFile(directory.resolve("t/a-empty"));
    Files.write(directory.resolve("t/cut-off"), Arrays.copyOf(whole, whole.length - 9));
    String[] selected = columns.split(", ");

    assertFailure(() -> read().load(path("t"))).contains("cut-off");
    assertFailure(() -> rows(read().schema("id BIGINT").load(path("t")).selectExpr(selected)))
        .contains("cut-off");
    assertThat(rows(read().option("ignoreCorruptFiles", true).load(path("t")).selectExpr(selected)))
        .hasSize(1);
    spark.conf().set("spark.sql.files.ignoreCorruptFiles", "true");
    assertThat(read().load(path("t")).count()).isEqualTo(1);

    file("t/mismatched", spark.sql("SELECT 'a' AS id"));
    assertFailure(() -> rows(read().load(path("t")).selectExpr(selected)))
        .contains("mismatched", "'id'");
  }

  @Test
  void aMissingFileIsNamedOrOnRequestSkipped() throws IOException {
    file("t/a", ids(0, 1));
    Path gone = file("t/gone", ids(1, 2));
    Dataset<Row> strict = read().load(path("t"));
    Dataset<Row> tolerant = read().option("ignoreMissingFiles", true).load(path("t"));
    Files.delete(gone);

    assertFailure(() -> rows(strict)).contains("gone");
    assertThat(rows(tolerant)).containsExactly("0|0");
    assertThat(tolerant.count()).isEqualTo(1);
  }

  @Test
  void aRowKnowsItsFile() throws IOException {
    Path first = file("t/k=1/first", ids(0, 1));
    Path second = file("t/k=2/second", ids(1, 3));
    Dataset<Row> frame = read().load(path("t"));

    assertThat(rows(frame.selectExpr("id", "input_file_name()")))
        .containsExactly("0|file://" + first, "1|file://" + second, "2|file://" + second);
    assertThat(
            rows(
                frame
                    .where("id < 2")
                    .select("id", "k", "_metadata.file_name", "_metadata.file_size")))
        .containsExactly("0|1|first|" + Files.size(first), "1|2|second|" + Files.size(second));
    assertThat(rows(frame.where("_metadata.file_name = 'first'"))).containsExactly("0|0|1");
    assertThat(frame.inputFiles()).containsExactlyInAnyOrder("file://" + first, "file://" + second);
  }

  @Test
  void tasksReportRowsAndBytes() throws Exception {
    Meter meter = new Meter();
    spark.sparkContext().listenerBus().waitUntilEmpty();
    spark.sparkContext().addSparkListener(meter);
    try {
      write(ids(0, 5000)).option("pixels.encoding.level", 0).save(path("t"));
      assertThat(rows(read().load(path("t")))).hasSize(5000);
      spark.sparkContext().listenerBus().waitUntilEmpty();
    } finally {
      spark.sparkContext().removeSparkListener(meter);
    }

    long size = Files.size(dataFiles(path("t")).get(0));
    assertThat(meter.rowsWritten).hasValue(5000);
    assertThat(meter.bytesWritten).hasValue(size);
    // The range that was written counts as input too.
    assertThat(meter.rowsRead).hasValue(10_000);
    assertThat(meter.bytesRead).hasValueBetween(60_000, 3 * size);
  }

  private static final class Meter extends SparkListener {
    final AtomicLong rowsRead = new AtomicLong();
    final AtomicLong bytesRead = new AtomicLong();
    final AtomicLong rowsWritten = new AtomicLong();
    final AtomicLong bytesWritten = new AtomicLong();

    @Override
    public void onTaskEnd(SparkListenerTaskEnd task) {
      rowsRead.addAndGet(task.taskMetrics().inputMetrics().recordsRead());
      bytesRead.addAndGet(task.taskMetrics().inputMetrics().bytesRead());
      rowsWritten.addAndGet(task.taskMetrics().outputMetrics().recordsWritten());
      bytesWritten.addAndGet(task.taskMetrics().outputMetrics().bytesWritten());
    }
  }
}
