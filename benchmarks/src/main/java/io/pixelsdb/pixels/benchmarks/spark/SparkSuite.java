package io.pixelsdb.pixels.benchmarks.spark;

import io.pixelsdb.pixels.benchmarks.Suite;
import io.pixelsdb.pixels.benchmarks.data.DataSet;
import io.pixelsdb.pixels.benchmarks.data.EventData;
import io.pixelsdb.pixels.benchmarks.data.Folders;
import io.pixelsdb.pixels.benchmarks.data.Format;
import io.pixelsdb.pixels.benchmarks.data.NestedData;
import io.pixelsdb.pixels.benchmarks.data.Query;
import io.pixelsdb.pixels.benchmarks.data.UpstreamFile;
import io.pixelsdb.pixels.benchmarks.data.Workbench;
import io.pixelsdb.pixels.benchmarks.measure.Measurement;
import io.pixelsdb.pixels.benchmarks.measure.Measurement.Kind;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The suites that run in Spark. */
public final class SparkSuite {
  private static final int SMALL_FILES = 10_000;
  private static final int SMALL_FILE_ROWS = 100;

  private interface Work {
    void runIn(SparkSuite suite) throws IOException;
  }

  /**
   * @param measuresCpu false where much of the work is done outside the tasks' threads
   */
  private record Definition(
      List<Format> formats, Map<String, String> settings, boolean measuresCpu, Work work) {
    Definition(List<Format> formats, Work work) {
      this(formats, Map.of(), /* measuresCpu= */ true, work);
    }
  }

  private final Workbench workbench;
  private final Contest contest;

  private SparkSuite(Workbench workbench, Contest contest) {
    this.workbench = workbench;
    this.contest = contest;
  }

  public static List<Measurement> run(Suite suite, Workbench workbench) throws IOException {
    Definition definition = define(suite);
    try (SparkSession spark = start(workbench, definition.settings())) {
      Contest contest =
          new Contest(workbench, spark, definition.formats(), definition.measuresCpu());
      definition.work().runIn(new SparkSuite(workbench, contest));
      return contest.race.measurements();
    }
  }

  private static Definition define(Suite suite) {
    List<Format> usual = Format.oursAnd(Format.SPARK_PEERS);
    List<Format> codecs = besidePeers(Format.COMPRESSED);
    List<Format> parquet = Format.oursAnd(List.of(Format.PARQUET_SNAPPY));
    Work lineitem = in -> in.scanAndWrite(DataSet.LINEITEM, Query.onLineitem());
    Work events = in -> in.scanAndWrite(EventData.TABLE, Query.onEvents());
    return switch (suite) {
      case SPARK -> new Definition(usual, lineitem);
      case HEAP -> new Definition(Format.OURS, lineitem);
      case COMPRESSED -> new Definition(codecs, lineitem);
      case EVENTS -> new Definition(usual, events);
      case COMPRESSED_EVENTS -> new Definition(codecs, events);
      case NESTED ->
          new Definition(usual, in -> in.scanAndWrite(NestedData.TABLE, NestedData.queries()));
      case UPSTREAM ->
          new Definition(
              besidePeers(List.of(UpstreamFile.FORMAT)),
              in -> in.scan(DataSet.LINEITEM, Query.onLineitem()));
      case TPCH -> new Definition(usual, SparkSuite::tpch);
      case SMALL -> new Definition(usual, SparkSuite::smallTables);
      case MEMORY -> new Definition(usual, SparkSuite::memory);
      case COMPACT ->
          new Definition(parquet, in -> new LakeSuite(in.workbench, in.contest).compact());
      case COMET ->
          new Definition(
              Format.oursAnd(Comet.FORMATS),
              Comet.SETTINGS,
              /* measuresCpu= */ false,
              SparkSuite::besideComet);
      case LAKE ->
          new Definition(
              Format.oursAnd(List.of(Format.PARQUET_SNAPPY, Format.ORC)),
              LakeSuite.SETTINGS,
              /* measuresCpu= */ false,
              in -> new LakeSuite(in.workbench, in.contest).scan());
      case PLANNING ->
          new Definition(
              parquet,
              Map.of(),
              /* measuresCpu= */ false,
              in -> new PlanningSuite(in.workbench, in.contest).run());
      default -> throw new IllegalArgumentException(suite + " does not run in Spark");
    };
  }

  private static List<Format> besidePeers(List<Format> ours) {
    return Stream.concat(ours.stream(), Format.SPARK_PEERS.stream()).toList();
  }

  private static SparkSession start(Workbench workbench, Map<String, String> settings) {
    SparkSession.Builder builder =
        SparkSession.builder()
            .config("spark.sql.shuffle.partitions", Runtime.getRuntime().availableProcessors())
            .config(
                "spark.sql.warehouse.dir",
                workbench.directory().resolve("spark-warehouse").toString())
            .config("spark.ui.showConsoleProgress", false)
            // Spares the peers Hadoop's ".crc" files. Pixels verifies its own checksums either way.
            .config("spark.hadoop.fs.file.impl", "org.apache.hadoop.fs.RawLocalFileSystem");
    settings.forEach(builder::config);
    SparkSession spark = builder.getOrCreate();
    spark.sparkContext().setLogLevel("ERROR");
    return spark;
  }

  private void scan(DataSet table, List<Query> queries) throws IOException {
    contest.define(table);
    contest.balancePeers();
    contest.warmUp();
    contest.time(queries);
    for (Contender contender : contest.contenders()) {
      Format format = contender.format();
      contest.race.add(
          Measurement.size(
              table.name(),
              format.name(),
              Folders.megabytes(workbench.copy(format, table.name()))));
    }
  }

  private void scanAndWrite(DataSet table, List<Query> queries) throws IOException {
    scan(table, queries);
    contest.timeWrite(table);
  }

  private void besideComet() throws IOException {
    List<Query> queries = Query.onLineitem().stream().filter(Query::isHeadline).toList();
    contest.define(DataSet.LINEITEM);
    contest.balancePeers();
    contest.contenders().stream()
        .filter(contender -> Comet.FORMATS.contains(contender.format()))
        .forEach(contender -> Comet.enable(contender, queries));
    contest.warmUp();
    contest.time(queries);
  }

  private void tpch() throws IOException {
    for (DataSet table : DataSet.TPCH) {
      contest.define(table);
    }
    contest.balancePeers();
    contest.warmUp();
    contest.time(Query.tpch());
  }

  private void smallTables() throws IOException {
    Dataset<Row> rows = contest.source(DataSet.LINEITEM).coalesce(1);
    contest.define(Query.TINY, rows.limit(SMALL_FILE_ROWS), Map.of());
    contest.define(
        Query.CRUMBS,
        rows.limit(SMALL_FILES * SMALL_FILE_ROWS),
        Map.of("maxRecordsPerFile", String.valueOf(SMALL_FILE_ROWS)));
    contest.warmUp();
    contest.time(Query.onSmallTables());
    // A view keeps its listing, so the queries above leave that out.
    contest.time(
        "10,000 files, listing",
        Kind.TIME,
        workbench.rounds(),
        contender -> {
          contender.define(Query.CRUMBS, workbench.copy(contender.format(), Query.CRUMBS));
          return List.of();
        });
  }

  private void memory() throws IOException {
    Dataset<Row> once = contest.source(DataSet.LINEITEM);
    for (int copies : List.of(1, 10)) {
      Dataset<Row> rows =
          Collections.nCopies(copies, once).stream().reduce(Dataset::union).orElseThrow();
      String table = "lineitem_x" + copies;
      long rowCount = rows.count();
      contest.define(table, rows.coalesce(1), Map.of());
      for (Contender contender : contest.contenders()) {
        contender.session().conf().set(Contest.SPLIT_BYTES, "1t");
        contender.session().conf().set("spark.sql.files.minPartitionNum", 1);
        contest.race.add(
            Measurement.size(
                "heap for " + copies + "x the rows",
                contender.format().name(),
                TaskHeap.peakMegabytes(contender.session().table(table), rowCount)));
      }
    }
  }
}
