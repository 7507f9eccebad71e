package io.pixelsdb.pixels.api;

import io.pixelsdb.pixels.api.child.ChildTests;
import io.pixelsdb.pixels.api.spark.ExtensionContract;
import io.pixelsdb.pixels.api.spark.FailureContract;
import io.pixelsdb.pixels.api.spark.FileSourceContract;
import io.pixelsdb.pixels.api.spark.IcebergContract;
import io.pixelsdb.pixels.api.spark.ManualContract;
import io.pixelsdb.pixels.api.spark.PathScanContract;
import io.pixelsdb.pixels.api.spark.PathStreamContract;
import io.pixelsdb.pixels.api.spark.PathWriteContract;
import io.pixelsdb.pixels.api.spark.TableContract;
import io.pixelsdb.pixels.api.spark.TableStreamContract;
import io.pixelsdb.pixels.local.Engine;
import io.pixelsdb.pixels.local.EngineOptions;
import io.pixelsdb.pixels.local.EngineVersion;
import io.pixelsdb.pixels.local.LocalWarehouse;
import io.pixelsdb.pixels.local.SparkProgram;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** Runs the contracts of Spark's API on each version, beside one Hive. */
class SparkIT {
  /** Those without a metastore come first, since the change of catalog restarts Spark. */
  private static final List<Class<?>> CONTRACTS =
      List.of(
          PathWriteContract.class,
          PathScanContract.class,
          FileSourceContract.class,
          PathStreamContract.class,
          TableContract.class,
          FailureContract.class,
          TableStreamContract.class,
          ManualContract.class,
          ExtensionContract.class);

  private static LocalWarehouse warehouse;
  private static Engine hive;

  @BeforeAll
  static void start(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path directory) {
    warehouse = LocalWarehouse.open(directory);
    hive = warehouse.start(EngineOptions.of(EngineVersion.HIVE_4_1));
  }

  @AfterAll
  static void stop() {
    warehouse.close();
  }

  /** Iceberg has no release for this version. */
  @TestFactory
  List<DynamicTest> spark43() throws Exception {
    return run(EngineOptions.of(EngineVersion.SPARK_4_3), CONTRACTS);
  }

  @TestFactory
  @EnabledIfSystemProperty(named = "pixels.all.versions", matches = "true")
  List<DynamicTest> spark41() throws Exception {
    return runBesideIceberg(EngineVersion.SPARK_4_1, "4.1_2.13");
  }

  @TestFactory
  @EnabledIfSystemProperty(named = "pixels.all.versions", matches = "true")
  List<DynamicTest> spark35() throws Exception {
    return runBesideIceberg(EngineVersion.SPARK_3_5, "3.5_2.12");
  }

  private static List<DynamicTest> runBesideIceberg(EngineVersion version, String line)
      throws Exception {
    Path iceberg = Path.of("target/dependency/iceberg-spark-runtime-" + line + ".jar");
    List<Class<?>> contracts = new ArrayList<>(CONTRACTS);
    contracts.add(IcebergContract.class);
    return run(EngineOptions.of(version).withExtraClassPath(List.of(iceberg)), contracts);
  }

  private static List<DynamicTest> run(EngineOptions engine, List<Class<?>> contracts)
      throws Exception {
    EngineOptions options =
        engine
            .withExtraClassPath(ChildTests.classPath())
            .withHeapMegabytes(1536)
            // Two threads, and two attempts at each task.
            .withSetting("spark.master", "local[2,2]")
            .withSetting("spark.sql.shuffle.partitions", "2");
    return ChildTests.run(
        options.version().toString(),
        (mainClass, arguments) -> SparkProgram.run(warehouse, options, mainClass, arguments),
        hive,
        contracts);
  }
}
