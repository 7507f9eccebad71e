package io.pixelsdb.pixels.benchmarks.spark;

import static java.util.Objects.requireNonNull;

import io.pixelsdb.pixels.benchmarks.data.DataSet;
import io.pixelsdb.pixels.benchmarks.data.Folders;
import io.pixelsdb.pixels.benchmarks.data.Query;
import io.pixelsdb.pixels.benchmarks.data.Workbench;
import io.pixelsdb.pixels.benchmarks.measure.Measurement;
import io.pixelsdb.pixels.benchmarks.measure.Measurement.Kind;
import io.pixelsdb.pixels.benchmarks.measure.Race;
import io.pixelsdb.pixels.benchmarks.measure.ResultFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Runs the same SQL on each format's copy of some tables, in one JVM. */
public final class SparkSuite {
  private final Workbench workbench;
  private final SparkSession spark;
  private final Map<String, Contender> contenders = new LinkedHashMap<>();
  private final AtomicLong cpuNanos = new AtomicLong();
  private final Race race;

  private SparkSuite(Workbench workbench, String suite) {
    this.workbench = workbench;
    this.spark =
        SparkSession.builder()
            .config("spark.sql.shuffle.partitions", Runtime.getRuntime().availableProcessors())
            .config(
                "spark.sql.warehouse.dir",
                workbench.directory().resolve("spark-warehouse").toString())
            .config("spark.ui.showConsoleProgress", false)
            // Spares the peers Hadoop's ".crc" files. Pixels verifies its own checksums either way.
            .config("spark.hadoop.fs.file.impl", "org.apache.hadoop.fs.RawLocalFileSystem")
            .getOrCreate();
    spark.sparkContext().setLogLevel("ERROR");
    spark
        .sparkContext()
        .addSparkListener(
            new SparkListener() {
              @Override
              public void onTaskEnd(SparkListenerTaskEnd task) {
                cpuNanos.addAndGet(
                    task.taskMetrics() == null ? 0 : task.taskMetrics().executorCpuTime());
              }
            });
    Contender.all(spark).stream()
        .limit(suite.equals("HEAP") ? 1 : Long.MAX_VALUE)
        .forEach(contender -> contenders.put(contender.name(), contender));
    this.race = new Race(List.copyOf(contenders.keySet()), this::cpuMillis);
  }

  /**
   * The arguments are those of a {@link Workbench}, the file for the results, and the suite's name.
   */
  public static void main(String[] arguments) throws IOException {
    String name = arguments[4];
    SparkSuite suite = new SparkSuite(Workbench.fromArguments(arguments), name);
    switch (name) {
      case "SPARK", "HEAP" -> suite.scanAndWrite(DataSet.LINEITEM, Query.onLineitem());
      case "EVENTS" -> suite.scanAndWrite(DataSet.EVENTS, Query.onEvents());
      default -> suite.scan(DataSet.TPCH, Query.tpch());
    }
    ResultFile.write(suite.race.measurements(), Path.of(arguments[3]));
    suite.spark.stop();
  }

  private double cpuMillis() {
    try {
      spark.sparkContext().listenerBus().waitUntilEmpty();
    } catch (TimeoutException e) {
      throw new IllegalStateException(e);
    }
    return (double) cpuNanos.get() / 1e6;
  }

  private void scanAndWrite(DataSet table, List<Query> queries) throws IOException {
    scan(List.of(table), queries);
    Path source = workbench.source(table);
    Path scratch = workbench.directory().resolve("written");
    race.run(
        "write",
        Kind.TIME,
        1,
        (workbench.rounds() + 1) / 2,
        name -> {
          contender(name)
              .write(
                  contender(name).session().read().format("pixels").load(source.toString()),
                  scratch);
          return List.of();
        });
    Folders.delete(scratch);
    for (Contender contender : contenders.values()) {
      race.add(
          Measurement.size(
              table.name(), contender.name(), Folders.megabytes(folder(contender, table.name()))));
    }
  }

  private void scan(List<DataSet> tables, List<Query> queries) throws IOException {
    for (DataSet table : tables) {
      define(table.name(), source(table));
    }
    warmUp();
    time(queries);
  }

  /**
   * Has the JIT see every type and kind of filter before any is timed, as it would on a busy
   * cluster.
   */
  private void warmUp() throws IOException {
    Dataset<Row> everyType =
        spark
            .range(400_000)
            .selectExpr(
                "id",
                "id % 2 = 0 AS b",
                "tinyint(id % 100) AS i8",
                "smallint(hash(id) % 9999) AS i16",
                "if(id % 5 = 0, NULL, hash(id)) AS i32",
                "float(id) AS f",
                "if(id % 7 = 0, NULL, sqrt(id)) AS d",
                "CAST(id AS DECIMAL(30,4)) AS wide",
                "binary(string(id)) AS bin",
                "if(id % 3 = 0, NULL, string(id % 50)) AS few",
                "md5(string(id)) AS many",
                "timestamp_micros(id * 999) AS at");
    define("every_type", everyType);
    for (int round = 0; round < 5; round++) {
      for (Contender contender : contenders.values()) {
        for (String filter :
            List.of(
                "true",
                "d < 300 OR i32 IS NULL",
                "few IN ('1', '7') AND many LIKE '%a_b%'",
                "wide > 9 AND many < 'c' AND i8 IN (1, 5, 9)")) {
          contender.run(Query.headline(Query.NOOP, "SELECT * FROM every_type WHERE " + filter));
          contender.run(
              Query.headline(
                  "",
                  "SELECT few, b, min(many), max(f), sum(d), sum(i16) FROM every_type WHERE "
                      + filter
                      + " GROUP BY few, b"));
        }
      }
    }
  }

  private void time(List<Query> queries) throws IOException {
    for (Query query : queries) {
      race.run(
          query.name(),
          query.isHeadline() ? Kind.HEADLINE : Kind.TIME,
          (workbench.rounds() + 2) / 3,
          workbench.rounds(),
          name -> contender(name).run(query));
    }
  }

  /**
   * Gives each contender a view of its own copy of the rows, which it writes unless an earlier run
   * did.
   */
  private void define(String table, Dataset<Row> rows) {
    for (Contender contender : contenders.values()) {
      Path folder = folder(contender, table);
      if (!Files.exists(folder.resolve("_SUCCESS"))) {
        Workbench.progress("Writing " + table + " as " + contender.name());
        contender.write(rows, folder);
      }
      contender.define(table, folder);
    }
  }

  /** One task for each generated file, so that all formats get the same files in the same order. */
  private Dataset<Row> source(DataSet table) throws IOException {
    return Folders.files(workbench.source(table)).stream()
        .map(file -> spark.read().format("pixels").load(file.toString()).coalesce(1))
        .reduce(Dataset::union)
        .orElseThrow();
  }

  private Path folder(Contender contender, String table) {
    return workbench.directory().resolve(contender.folderName()).resolve(table);
  }

  private Contender contender(String name) {
    return requireNonNull(contenders.get(name));
  }
}
