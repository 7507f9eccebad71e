package io.pixelsdb.pixels.benchmarks.spark;

import static java.util.stream.Collectors.joining;

import io.pixelsdb.pixels.benchmarks.data.Folders;
import io.pixelsdb.pixels.benchmarks.data.Query;
import io.pixelsdb.pixels.benchmarks.data.WideData;
import io.pixelsdb.pixels.benchmarks.data.Workbench;
import io.pixelsdb.pixels.benchmarks.lake.SlowFileSystem;
import io.pixelsdb.pixels.benchmarks.measure.Measurement;
import io.pixelsdb.pixels.benchmarks.measure.Measurement.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * The suites about a wide table: scans on slow storage, compaction, and planning very many files.
 */
final class LakeSuite {
  static final Map<String, String> SETTINGS =
      Map.of(
          "spark.hadoop.fs." + SlowFileSystem.SCHEME + ".impl",
          SlowFileSystem.class.getName(),
          "spark.hadoop.parquet.hadoop.vectored.io.enabled",
          "true");

  private static final WideData WIDE = WideData.TABLE;
  private static final long TARGET_FILE_BYTES = 64 << 20;
  private static final int SAMPLE_ROWS = 10_000;

  private final Workbench workbench;
  private final Contest contest;

  LakeSuite(Workbench workbench, Contest contest) {
    this.workbench = workbench;
    this.contest = contest;
  }

  void scan() throws IOException {
    for (Contender contender : contest.contenders()) {
      Path folder = table(contender);
      contender
          .session()
          .read()
          .format(contender.format().provider())
          .load(SlowFileSystem.SCHEME + ":" + folder)
          .createOrReplaceTempView(WIDE.name());
      // For the JIT, and without the waits.
      contender
          .session()
          .read()
          .format(contender.format().provider())
          .load(folder.toString())
          .createOrReplaceTempView("near");
      WIDE.queries(3, 5)
          .forEach(
              query -> contender.run(Query.other("", query.sql().replace(WIDE.name(), "near"))));
    }
    List<Query> queries = WIDE.queries(2, 5);
    contest.time(queries);
    for (Contender contender : contest.contenders()) {
      Stream.of(SlowFileSystem.REQUESTS, SlowFileSystem.BYTES, SlowFileSystem.VECTORED_READS)
          .forEach(counter -> counter.set(0));
      contender.run(queries.get(0));
      String name = contender.format().name();
      if (!contender.format().isOurs() && SlowFileSystem.VECTORED_READS.get() == 0) {
        throw new IllegalStateException(name + " made no vectored read");
      }
      contest.race.add(
          new Measurement(
              "W1, requests", Kind.SIZE, name, (double) SlowFileSystem.REQUESTS.get(), Double.NaN));
      contest.race.add(
          Measurement.size("W1, read", name, (double) SlowFileSystem.BYTES.get() / 1e6));
      contest.race.add(
          new Measurement(
              "wide, files", Kind.SIZE, name, Folders.files(table(contender)).size(), Double.NaN));
      contest.race.add(Measurement.size(WIDE.name(), name, Folders.megabytes(table(contender))));
    }
  }

  /**
   * Pixels merges small files by copying their chunks. A peer reads its files and writes them anew.
   */
  void compact() throws IOException {
    Path scratch = workbench.directory().resolve("compacted");
    for (Contender contender : contest.contenders()) {
      Path table = table(contender);
      Folders.delete(scratch);
      long start = System.nanoTime();
      if (contender.format().isOurs()) {
        optimize(contender, scratch);
      } else {
        Dataset<Row> rows =
            contender.session().read().format(contender.format().provider()).load(table.toString());
        contender.write(rows.coalesce(Folders.files(table).size()), scratch, Map.of());
      }
      contest.race.add(
          new Measurement(
              "compact",
              Kind.TIME,
              contender.format().name(),
              (double) (System.nanoTime() - start) / 1e6,
              Double.NaN));
    }
    Folders.delete(scratch);
  }

  /**
   * Lists a partitioned folder and plans the tasks of a scan. The files are links to a few small
   * ones.
   */
  void plan() throws IOException {
    for (int count : List.of(10_000, 100_000)) {
      for (Contender contender : contest.contenders()) {
        linkFiles(contender, count);
      }
      contest.time(
          String.format(Locale.ROOT, "%,d files", count),
          Kind.TIME,
          workbench.rounds(),
          contender -> {
            Path folder = workbench.copy(contender.format(), "links-" + count);
            contender
                .session()
                .read()
                .format(contender.format().provider())
                .load(folder.toString())
                .where("id > 5")
                .queryExecution()
                .toRdd()
                .partitions();
            return List.of();
          });
    }
  }

  private void linkFiles(Contender contender, int count) throws IOException {
    Path folder = workbench.copy(contender.format(), "links-" + count);
    if (Folders.isComplete(folder)) {
      return;
    }
    Path sample = workbench.copy(contender.format(), "link-sample");
    contender.write(contender.session().range(100).toDF().coalesce(1), sample, Map.of());
    Folders.delete(folder);
    for (int partition = 0; partition < count / 1000; partition++) {
      Path first =
          Files.copy(
              Folders.files(sample).get(0),
              Files.createDirectories(folder.resolve("p=" + partition)).resolve("part-0"));
      for (int i = 1; i < 1000; i++) {
        Files.createLink(first.resolveSibling("part-" + i), first);
      }
    }
    Folders.markComplete(folder);
  }

  /**
   * Returns the format's copy in files of the target size, which it makes unless an earlier run
   * did.
   */
  private Path table(Contender contender) throws IOException {
    Path folder = workbench.copy(contender.format(), WIDE.name());
    Path source = workbench.source(WIDE);
    if (Folders.isComplete(folder)) {
      return folder;
    }
    Workbench.progress("Writing " + WIDE.name() + " as " + contender.format().name());
    Folders.delete(folder);
    if (contender.format().isOurs()) {
      optimize(contender, folder);
      Folders.markComplete(folder);
    } else {
      Dataset<Row> rows = contender.session().read().format("pixels").load(source.toString());
      contender.write(rows.limit(SAMPLE_ROWS).coalesce(1), folder, Map.of());
      long rowsPerFile = (long) (TARGET_FILE_BYTES / 1e6 / Folders.megabytes(folder) * SAMPLE_ROWS);
      contender.write(
          rows.coalesce(2), folder, Map.of("maxRecordsPerFile", String.valueOf(rowsPerFile)));
    }
    return folder;
  }

  /** Compacts links to the generated files, for a workload that has none of the timed queries. */
  private void optimize(Contender contender, Path folder) throws IOException {
    Files.createDirectories(folder);
    for (Path file : Folders.files(workbench.source(WIDE))) {
      Files.createLink(folder.resolve(file.getFileName()), file);
    }
    SparkSession session = contender.session();
    session.conf().set("pixels.compact.target.size", TARGET_FILE_BYTES);
    session
        .conf()
        .set(
            "pixels.compact.workload",
            WIDE.queries(1, 500).stream().map(Query::sql).collect(joining(";")));
    session.sql("OPTIMIZE pixels.`" + folder.toString().replace("`", "``") + "`");
    session.conf().unset("pixels.compact.workload");
  }
}
