package io.pixelsdb.pixels.benchmarks.hive;

import io.pixelsdb.pixels.benchmarks.data.DataSet;
import io.pixelsdb.pixels.benchmarks.data.Folders;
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
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** Runs the scans of lineitem in Hive on Tez, on tables that Hive wrote itself. */
public final class HiveSuite {
  private static final String ORC = "ORC";

  private final Workbench workbench;
  private final Race race = new Race(List.of(Measurement.PIXELS, ORC), () -> Double.NaN);

  public HiveSuite(Workbench workbench) {
    this.workbench = workbench;
  }

  public List<Measurement> run() throws IOException {
    Path source = workbench.source(DataSet.LINEITEM);
    Path directory = workbench.directory().resolve("hive");
    Folders.delete(directory);
    try (LocalWarehouse warehouse = LocalWarehouse.open(directory)) {
      Engine hive =
          warehouse.start(
              EngineOptions.of(EngineVersion.HIVE_4_1)
                  // Each query must run, as a job, and not be answered from the metastore.
                  .withSetting("hive.compute.query.using.stats", "false")
                  .withSetting("hive.fetch.task.conversion", "none")
                  // Gathering column statistics would take longer than either format's writer.
                  .withSetting("hive.stats.column.autogather", "false"));
      hive.execute(
          "CREATE EXTERNAL TABLE source (%s) STORED AS PIXELS LOCATION %s"
              .formatted(DataSet.LINEITEM.schema(), SqlText.literal(source.toString())));
      for (String format : List.of(Measurement.PIXELS, ORC)) {
        hive.execute(
            "CREATE TABLE %s (%s) STORED AS %s"
                .formatted(table(format), DataSet.LINEITEM.schema(), format));
      }
      int rounds = (workbench.rounds() + 1) / 2;
      race.run(
          "INSERT",
          Kind.TIME,
          1,
          (rounds + 1) / 2,
          format ->
              hive.query("INSERT OVERWRITE TABLE " + table(format) + " SELECT * FROM source"));
      // Spares ORC the verifying of Hadoop's ".crc" files. Pixels verifies its own checksums either
      // way.
      for (Path file : Folders.files(warehouse.tableRoot())) {
        Files.deleteIfExists(file.resolveSibling("." + file.getFileName() + ".crc"));
      }
      for (Query query :
          Query.onLineitem().stream()
              .filter(each -> each.isHeadline() && !each.name().equals(Query.NOOP))
              .toList()) {
        time(hive, query, rounds);
      }
      hive.execute("SET hive.vectorized.execution.enabled=false");
      time(
          hive,
          Query.other(
              "by rows",
              "SELECT sum(l_partkey), max(l_shipdate), max(l_quantity), max(l_comment) FROM lineitem"),
          rounds);
      hive.execute("SET hive.fetch.task.conversion=more");
      time(hive, Query.other("point", "SELECT * FROM lineitem WHERE l_orderkey = 4000001"), rounds);
      for (String format : List.of(Measurement.PIXELS, ORC)) {
        race.add(
            Measurement.size(
                "lineitem",
                format,
                Folders.megabytes(warehouse.tableRoot().resolve(table(format)))));
      }
    }
    return race.measurements().stream().sorted(Comparator.comparing(Measurement::kind)).toList();
  }

  private void time(Engine hive, Query query, int rounds) throws IOException {
    race.run(
        query.name(),
        query.isHeadline() ? Kind.HEADLINE : Kind.TIME,
        1,
        rounds,
        format -> hive.query(query.sql().replace("FROM lineitem", "FROM " + table(format))));
  }

  private static String table(String format) {
    return "lineitem_" + format.toLowerCase(Locale.ROOT);
  }
}
