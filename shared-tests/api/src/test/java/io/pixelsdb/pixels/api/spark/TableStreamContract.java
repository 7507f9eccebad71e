package io.pixelsdb.pixels.api.spark;

import static io.pixelsdb.pixels.api.child.Child.hive;
import static org.assertj.core.api.Assertions.assertThat;

import io.pixelsdb.pixels.format.internal.table.Publication;
import io.pixelsdb.pixels.format.internal.table.StagingArea;
import io.pixelsdb.pixels.format.read.PixelsReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.streaming.DataStreamWriter;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.Test;

/** Streams that name a table. */
public final class TableStreamContract extends MetastoreContract {
  @Test
  void aStreamMakesATableThatHiveReads() throws Exception {
    feed(ids(0, 2));
    drain(sink(fed()).partitionBy("p").toTable("streamed"));
    feed(ids(2, 3));
    drain(sink(fed()).partitionBy("p").toTable("streamed"));

    assertBothRead("streamed", "0|0", "1|1", "2|0");
    assertThat(hive("SHOW PARTITIONS streamed")).containsExactly("p=0", "p=1");
    assertThat(rows(read().load(location("streamed")))).hasSize(3);
  }

  @Test
  void aStreamFillsHivesTableByNameAndVoidsItsStatistics() throws Exception {
    hive("CREATE TABLE counted (p BIGINT, note STRING, id BIGINT) STORED AS PIXELS");
    assertThat(hive("SHOW TBLPROPERTIES counted")).contains("numRows|0");
    feed(ids(2, 4));

    drain(sink(fed()).toTable(spark.catalog().currentDatabase() + ".counted"));

    assertBothRead("counted", "0|null|2", "1|null|3");
    assertThat(hive("SHOW TBLPROPERTIES counted"))
        .doesNotContain("numRows|0")
        .noneMatch(row -> row.startsWith("COLUMN_STATS_ACCURATE"));
  }

  @Test
  void aBatchThatRunsAgainIsNotDoubled() throws Exception {
    feed(ids(0, 2));
    drain(sink(fed()).partitionBy("p").toTable("replayed"));
    List<Path> files = dataFiles(location("replayed"));

    // As if the driver had died after the sink finished.
    forget("commits/0");
    drain(sink(fed()).toTable("replayed"));
    assertThat(dataFiles(location("replayed"))).isEqualTo(files);

    // As if it had died just after the batch's files were committed.
    forgetThatTheFirstBatchEnded();
    sql("INSERT INTO replayed VALUES (7, 1)");
    drain(sink(fed()).toTable("replayed"));
    assertBothRead("replayed", "0|0", "1|1", "7|1");
    assertThat(dataFiles(location("replayed"))).containsAll(files);
  }

  @Test
  void aRestartTakesOutWhatAnUncommittedAttemptMovedIn() throws Exception {
    feed(ids(0, 2));
    drain(sink(fed()).toTable("retaken"));
    forgetThatTheFirstBatchEnded();
    Path file = dataFiles(location("retaken")).get(0);

    assertFailure(() ->
            beforeCommitting(
                file,
                location("retaken"),
                () -> {
                  assertBothRead("retaken");
                  drain(sink(fed()).toTable("retaken"));
                  return "";
                }))
        .contains("Nothing was written");

    assertBothRead("retaken", "0|0", "1|1");
    assertThat(dataFiles(location("retaken"))).hasSize(1).doesNotContain(file);
  }

  @Test
  void aSourceTakesNoRowOfAWriteThatIsUndone() throws Exception {
    feed(ids(0, 1));
    AtomicReference<StreamingQuery> query = new AtomicReference<>();

    assertFailure(() ->
            beforeCommitting(
                file("undone.pxl", ids(1, 2)),
                path("in"),
                () -> {
                  query.set(sink(fed()).toTable("patient"));
                  while (query.get().isActive() && !isWaitingForAWrite()) {
                    assertThat(query.get().lastProgress()).isNull();
                    Thread.sleep(20);
                  }
                  throw new IOException("given up");
                }))
        .contains("given up");
    drain(query.get());

    assertBothRead("patient", "0|0");
  }

  private static boolean isWaitingForAWrite() {
    return Thread.getAllStackTraces().values().stream()
        .flatMap(Stream::of)
        .anyMatch(frame -> frame.getClassName().endsWith(".UnfinishedWrites"));
  }

  /** Has a write move a file into a directory, and runs an action before that write commits. */
  private static void beforeCommitting(Path file, String directory, Callable<?> action)
      throws IOException {
    Configuration conf = new Configuration();
    org.apache.hadoop.fs.Path target = new org.apache.hadoop.fs.Path(directory);
    StagingArea area = StagingArea.create(target, conf);
    Path output = Files.createDirectories(Path.of(area.output().toUri()));
    Path staged = Files.move(file, output.resolve(file.getFileName()));
    Publication publication = new Publication(area, conf);
    publication.add(target, List.of(new org.apache.hadoop.fs.Path(staged.toUri())));
    publication.run(() -> {
      try {
        action.call();
      } catch (Exception e) {
        throw new IllegalStateException(e);
      }
    });
  }

  private void forgetThatTheFirstBatchEnded() throws IOException {
    forget("commits/0");
    forget("pixels/0.done");
    Files.createFile(directory.resolve("checkpoint/pixels/0.begun"));
  }

  @Test
  void aFailedBatchShowsNothingAndAStatefulQueryResumes() throws Exception {
    feed(ids(0, 2));
    assertFailure(() -> drain(sink(failingAt(1, fed()).dropDuplicates("id")).toTable("resumed")))
        .contains("bad row");
    assertBothRead("resumed");

    feed(ids(1, 3));
    drain(sink(fed().dropDuplicates("id")).toTable("resumed"));
    assertBothRead("resumed", "0|0", "1|1", "2|0");
  }

  @Test
  void aRunningStreamFollowsItsTableAndRefreshesTheCache() throws Exception {
    feed(ids(0, 1));
    StreamingQuery query = sink(fed()).toTable("widened");
    query.processAllAvailable();
    sql("ALTER TABLE widened ADD COLUMNS (note STRING)");
    sql("CACHE TABLE widened");
    feed(ids(1, 2));
    drain(query);

    assertBothRead("widened", "0|0|null", "1|1|null");
  }

  @Test
  void aStreamThatDoesNotFitIsRefused() {
    feed(ids(0, 2));
    sql("CREATE TABLE narrow (id BIGINT) USING pixels");

    assertFailure(() -> sink(fed()).toTable("narrow")).contains("narrow", "'p'");
    assertFailure(() -> sink(fed().select("id")).outputMode("update").toTable("narrow"))
        .contains("only append");
    assertThat(rows(spark.table("narrow"))).isEmpty();
  }

  @Test
  void otherFormatsStreamAsBefore() throws Exception {
    feed(ids(0, 2));
    drain(sink(fed()).format("parquet").toTable("not_ours"));

    assertThat(rows(spark.read().parquet(location("not_ours")))).containsExactly("0|0", "1|1");
    assertThat(Path.of(location("not_ours"), "_spark_metadata")).exists();
  }

  @Test
  void aStreamReadsAPartitionedTableAsItGrows() throws Exception {
    hive("CREATE TABLE growing (id BIGINT) PARTITIONED BY (p STRING) STORED AS PIXELS");
    StreamingQuery query =
        spark
            .readStream()
            .table("growing")
            .writeStream()
            .format("memory")
            .queryName("seen")
            .start();
    sql("INSERT INTO growing VALUES (0, '007'), (1, NULL)");
    query.processAllAvailable();
    Path union =
        Files.createDirectory(Path.of(location("growing"), "p=007", "HIVE_UNION_SUBDIR_1"));
    Files.move(file("union", ids(2, 3).select("id")), union.resolve("000000_0"));
    drain(query);

    assertThat(rows(spark.table("seen"))).containsExactly("0|007", "1|null", "2|007");
  }

  @Test
  void aStreamReadsUnionFoldersAndRenamedColumns() throws Exception {
    write(ids(0, 1)).option("path", path("t")).saveAsTable("plain");
    file("t/HIVE_UNION_SUBDIR_1/000000_0", ids(1, 2));
    hive("CREATE TABLE renamed (id BIGINT, p INT) STORED AS PIXELS");
    ids(3, 4).write().insertInto("renamed");
    hive("ALTER TABLE renamed CHANGE p parity INT");

    drain(
        spark
            .readStream()
            .table("plain")
            .union(spark.readStream().table("renamed"))
            .writeStream()
            .format("memory")
            .queryName("seen")
            .start());

    assertThat(rows(spark.table("seen"))).containsExactly("0|0", "1|1", "3|1");
  }

  @Test
  void aRestartedStreamBetweenTablesKeepsAwkwardPartitions() throws Exception {
    sql(
        "CREATE TABLE awkward (id INT, Place STRING, day DATE) USING pixels PARTITIONED BY (Place, day)");
    sql("INSERT INTO awkward VALUES (1, 'eu/west=07:15', DATE '2024-02-29'), (2, NULL, NULL)");
    drain(
        sink(spark.readStream().option("maxFilesPerTrigger", 1).table("awkward"))
            .partitionBy("Place", "day")
            .toTable("awkward_copy"));
    sql("INSERT INTO awkward VALUES (3, '50%', DATE '2024-03-01')");
    drain(sink(spark.readStream().table("awkward")).toTable("awkward_copy"));

    assertThat(rows(spark.table("awkward_copy")))
        .containsExactly("1|eu/west=07:15|2024-02-29", "2|null|null", "3|50%|2024-03-01");
    // Hive shows the name of the default partition for a NULL string, in every format.
    assertThat(hive("SELECT * FROM awkward_copy"))
        .containsExactlyInAnyOrder(
            "1|eu/west=07:15|2024-02-29", "2|__HIVE_DEFAULT_PARTITION__|null", "3|50%|2024-03-01");
  }

  @Test
  void aTableWithPartitionsElsewhereIsNotStreamed() {
    sql("CREATE TABLE scattered (id BIGINT, p INT) USING pixels PARTITIONED BY (p)");
    sql("ALTER TABLE scattered ADD PARTITION (p = 1) LOCATION 'file:" + path("p=1") + "'");

    assertFailure(() -> spark.readStream().table("scattered"))
        .contains("scattered", "p=1", "location");
  }

  @Test
  void aRunningStreamStopsAtAPartitionElsewhere() throws Exception {
    sql("CREATE TABLE strayed (id BIGINT, p INT) USING pixels PARTITIONED BY (p)");
    sql("INSERT INTO strayed VALUES (0, 0)");
    StreamingQuery query =
        spark
            .readStream()
            .table("strayed")
            .selectExpr("id", "_metadata.file_path LIKE '%/p=0/%'")
            .writeStream()
            .format("memory")
            .queryName("seen")
            .start();
    query.processAllAvailable();
    assertThat(rows(spark.table("seen"))).containsExactly("0|true");

    sql("ALTER TABLE strayed ADD PARTITION (p = 1) LOCATION 'file:" + path("p=1") + "'");

    assertFailure(query::awaitTermination).contains("strayed", "p=1", "location");
  }

  @Test
  void theOptionsOfAStreamReachItsFiles() throws Exception {
    feed(ids(0, 4));
    sink(fed())
        .option("maxRecordsPerFile", 2)
        .option("pixels.row.index.stride", 16)
        .trigger(Trigger.AvailableNow())
        .toTable("tuned")
        .awaitTermination();

    assertThat(dataFiles(location("tuned"))).hasSize(2);
    for (Path file : dataFiles(location("tuned"))) {
      try (PixelsReader reader = PixelsReader.open(file)) {
        assertThat(reader.metadata().pixelStride()).isEqualTo(16);
      }
    }
    assertThat(spark.conf().getOption("pixels.row.index.stride").isEmpty()).isTrue();
  }

  @Test
  void aContinuousStreamIsRefused() {
    Dataset<Row> rate = spark.readStream().format("rate").load();

    // Spark 3 shows an extension no trigger.
    assertFailure(() -> sink(rate).trigger(Trigger.Continuous(1000)).toTable("continuous"))
        .contains(
            spark.version().startsWith("3.")
                ? "MicroBatchTableSink"
                : "not with a continuous trigger");
  }

  private void feed(Dataset<Row> rows) {
    write(rows).mode("append").save(path("in"));
  }

  private Dataset<Row> fed() {
    return spark.readStream().format("pixels").schema("id BIGINT, p INT").load(path("in"));
  }

  private DataStreamWriter<Row> sink(Dataset<Row> stream) {
    return stream.writeStream().format("pixels").queryName("checkpoint");
  }

  /** Removes a record from the checkpoint, with its checksum files. */
  private void forget(String name) throws IOException {
    Path record = directory.resolve("checkpoint").resolve(name);
    Files.delete(record);
    Files.deleteIfExists(record.resolveSibling("." + record.getFileName() + ".crc"));
  }
}
