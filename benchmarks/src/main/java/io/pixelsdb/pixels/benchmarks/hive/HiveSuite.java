package io.pixelsdb.pixels.benchmarks.hive;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.pixelsdb.pixels.benchmarks.data.DataSet;
import io.pixelsdb.pixels.benchmarks.data.Folders;
import io.pixelsdb.pixels.benchmarks.data.Format;
import io.pixelsdb.pixels.benchmarks.data.NestedData;
import io.pixelsdb.pixels.benchmarks.data.Query;
import io.pixelsdb.pixels.benchmarks.data.Workbench;
import io.pixelsdb.pixels.benchmarks.measure.Measurement;
import io.pixelsdb.pixels.benchmarks.measure.Measurement.Kind;
import io.pixelsdb.pixels.benchmarks.measure.Race;
import io.pixelsdb.pixels.local.Engine;
import io.pixelsdb.pixels.local.EngineOptions;
import io.pixelsdb.pixels.local.EngineVersion;
import io.pixelsdb.pixels.local.LocalWarehouse;
import io.pixelsdb.pixels.local.SqlText;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The suites that run in Hive on Tez, beside ORC. */
public final class HiveSuite {
  private static final String LINEITEM = DataSet.LINEITEM.name();
  private static final int SMALL_INSERT_ROUNDS = 7;
  public static final EngineOptions OPTIONS =
      EngineOptions.of(EngineVersion.HIVE_4_1)
          // Each query must run, and not be answered from the metastore.
          .withSetting("hive.compute.query.using.stats", "false")
          // Gathering column statistics would take longer than either format's writer.
          .withSetting("hive.stats.column.autogather", "false");

  private final Workbench workbench;
  private final Map<String, Format> formats = new LinkedHashMap<>();
  private final Race race;
  private final int rounds;

  public HiveSuite(Workbench workbench) {
    this.workbench = workbench;
    Format.oursAnd(List.of(Format.ORC)).forEach(format -> formats.put(format.name(), format));
    this.race = new Race(List.copyOf(formats.keySet()), workbench::includes, () -> Double.NaN);
    this.rounds = (workbench.rounds() + 1) / 2;
  }

  /** Times an insert, and scans of the tables that Hive wrote by it. */
  public List<Measurement> scanAndInsert() throws IOException {
    try (LocalWarehouse warehouse = workbench.newWarehouse()) {
      Engine hive = warehouse.start(OPTIONS);
      create(hive, "source", DataSet.LINEITEM, Format.PIXELS, workbench.source(DataSet.LINEITEM));
      for (Format format : formats.values()) {
        create(hive, table(LINEITEM, format), DataSet.LINEITEM, format, folder(format));
      }
      race.run(
          "INSERT",
          Kind.TIME,
          1,
          (rounds + 1) / 2,
          name -> insert(hive, requireNonNull(formats.get(name))));
      for (Format format : formats.values()) {
        if (!Folders.isComplete(folder(format))) {
          insert(hive, format);
        }
        // Spares ORC the verifying of Hadoop's ".crc" files. Pixels verifies its own checksums.
        for (Path file : Folders.files(folder(format))) {
          Files.deleteIfExists(file.resolveSibling("." + file.getFileName() + ".crc"));
        }
        race.add(Measurement.size(LINEITEM, format.name(), Folders.megabytes(folder(format))));
        // Hive sizes its plans by these figures, which an INSERT of an earlier run did not leave.
        hive.execute("ANALYZE TABLE " + table(LINEITEM, format) + " COMPUTE STATISTICS NOSCAN");
      }
      for (Query query : Query.onLineitem()) {
        if ((query.isHeadline() && !query.name().equals(Query.NOOP))
            || query.name().equals("point")) {
          time(hive, query);
        }
      }
      hive.execute("SET hive.vectorized.execution.enabled=false");
      time(
          hive,
          Query.other(
              "by rows",
              "SELECT sum(l_partkey), max(l_shipdate), max(l_quantity), max(l_comment) FROM lineitem"));
    }
    return race.measurements();
  }

  /** Times queries on the small tables that Spark has written, and inserts from one. */
  public List<Measurement> smallTables() throws IOException {
    try (LocalWarehouse warehouse = workbench.newWarehouse()) {
      Engine hive =
          warehouse.start(
              OPTIONS
                  .withSetting("fs.file.impl", QuickLocalFileSystem.class.getName())
                  .withExtraClassPath(List.of(ownClasses())));
      for (Format format : formats.values()) {
        for (String table : List.of(Query.TINY, Query.CRUMBS)) {
          create(
              hive, table(table, format), DataSet.LINEITEM, format, workbench.copy(format, table));
        }
      }
      for (Query query : Query.onSmallTables()) {
        time(hive, query);
      }
      for (Format format : formats.values()) {
        hive.execute(
            "CREATE TABLE %s (id BIGINT) PARTITIONED BY (line INT) STORED AS %s"
                .formatted(table("lines", format), format.provider()));
      }
      timeSmallInsert(hive, "100 rows, INSERT", "INTO %s PARTITION (line = 0) SELECT l_orderkey");
      timeSmallInsert(
          hive,
          "100 rows, overwrite 7 partitions",
          "OVERWRITE TABLE %s PARTITION (line) SELECT l_orderkey, l_linenumber");
    }
    return race.measurements();
  }

  /** Its time is that of a job and of the commit. */
  private void timeSmallInsert(Engine hive, String work, String clauses) throws IOException {
    race.run(
        work,
        Kind.TIME,
        3,
        SMALL_INSERT_ROUNDS,
        name -> {
          Format format = requireNonNull(formats.get(name));
          String target = table("lines", format);
          hive.execute(
              "INSERT " + clauses.formatted(target) + " FROM " + table(Query.TINY, format));
          return List.of();
        });
  }

  /** Times queries on the nested table that Spark has written. */
  public List<Measurement> nested() throws IOException {
    DataSet table = NestedData.TABLE;
    try (LocalWarehouse warehouse = workbench.newWarehouse()) {
      Engine hive = warehouse.start(OPTIONS);
      for (Format format : formats.values()) {
        create(
            hive, table(table.name(), format), table, format, workbench.copy(format, table.name()));
      }
      for (Query query : NestedData.queries()) {
        if (!query.name().equals(Query.NOOP)) {
          time(hive, query);
        }
      }
    }
    return race.measurements();
  }

  private static Path ownClasses() {
    return Path.of(
        URI.create(HiveSuite.class.getProtectionDomain().getCodeSource().getLocation().toString()));
  }

  private static void create(
      Engine hive, String table, DataSet columns, Format format, Path folder) {
    String properties =
        format.options().entrySet().stream()
            .map(each -> SqlText.literal(each.getKey()) + "=" + SqlText.literal(each.getValue()))
            .collect(joining(", "));
    hive.execute(
        "CREATE EXTERNAL TABLE %s (%s) STORED AS %s LOCATION %s %s"
            .formatted(
                table,
                columns.schema(),
                format.provider(),
                SqlText.literal(folder.toString()),
                properties.isEmpty() ? "" : "TBLPROPERTIES (" + properties + ")"));
  }

  private List<? extends List<?>> insert(Engine hive, Format format) throws IOException {
    hive.execute("INSERT OVERWRITE TABLE " + table(LINEITEM, format) + " SELECT * FROM source");
    Folders.markComplete(folder(format));
    return List.of();
  }

  private void time(Engine hive, Query query) throws IOException {
    race.run(
        query.name(),
        query.kind(),
        1,
        rounds,
        name ->
            hive.query(
                query
                    .sql()
                    .replaceAll(
                        "FROM (\\w+)", "FROM " + table("$1", requireNonNull(formats.get(name))))));
  }

  private Path folder(Format format) {
    return workbench.copy(format, LINEITEM + "_by_hive");
  }

  private static String table(String name, Format format) {
    return name + "_" + format.id();
  }
}
