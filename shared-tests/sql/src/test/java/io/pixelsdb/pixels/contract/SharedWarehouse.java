package io.pixelsdb.pixels.contract;

import io.pixelsdb.pixels.local.Engine;
import io.pixelsdb.pixels.local.EngineOptions;
import io.pixelsdb.pixels.local.EngineVersion;
import io.pixelsdb.pixels.local.Extras;
import io.pixelsdb.pixels.local.LocalWarehouse;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Locale;
import org.apache.commons.io.FileUtils;

/**
 * The warehouse and the pair of engines that all tests of a run share. The system properties {@code
 * pixels.hive} and {@code pixels.spark} choose other releases, such as 3.1 and 3.5.
 */
final class SharedWarehouse {
  static final EngineOptions HIVE_OPTIONS =
      options("hive", "4.1")
          // Hive 4's defaults, for the older releases.
          .withSetting("hive.exec.dynamic.partition.mode", "nonstrict")
          .withSetting("hive.optimize.index.filter", "true")
          .withSetting("hive.conf.validation", "false")
          // A small job would spend most of its time between two polls.
          .withSetting("hive.tez.dag.status.check.interval", "20ms")
          .withSetting("tez.dag.status.pollinterval-ms", "20")
          .withSetting("tez.task.am.heartbeat.interval-ms.max", "10")
          .withSetting("tez.task.get-task.sleep.interval-ms.max", "10")
          .withSetting("mapreduce.task.io.sort.mb", "16")
          // It adds a stage to every insert. The tests of statistics turn it on.
          .withSetting("hive.stats.column.autogather", "false");

  static final EngineOptions SPARK_OPTIONS =
      options("spark", "4.3")
          // Two task threads on any machine, and a second attempt for a task that fails.
          .withSetting("spark.master", "local[2,2]")
          .withSetting("spark.sql.shuffle.partitions", "2");

  static final LocalWarehouse WAREHOUSE = open();
  static final Engine HIVE_ENGINE = WAREHOUSE.start(HIVE_OPTIONS);
  static final Engine SPARK_ENGINE = WAREHOUSE.start(SPARK_OPTIONS);

  private SharedWarehouse() {}

  /** The zone has summer time and is not UTC, so that a missing conversion shows. */
  private static EngineOptions options(String product, String defaultRelease) {
    String release = System.getProperty("pixels." + product, defaultRelease);
    String name = product.toUpperCase(Locale.ROOT) + "_" + release.replace('.', '_');
    return EngineOptions.of(EngineVersion.valueOf(name))
        .withExtraClassPath(Extras.jars())
        .withTimeZone(ZoneId.of("America/New_York"));
  }

  /** It stays after the run, with the engines' logs. */
  private static LocalWarehouse open() {
    Path directory = Path.of("target", HIVE_OPTIONS.version() + "-" + SPARK_OPTIONS.version());
    directory = Path.of(directory.toString().replace(' ', '-').toLowerCase(Locale.ROOT));
    FileUtils.deleteQuietly(directory.toFile());
    LocalWarehouse warehouse = LocalWarehouse.open(directory, RemoteStores.s3Connector());
    Runtime.getRuntime().addShutdownHook(new Thread(warehouse::close));
    return warehouse;
  }
}
