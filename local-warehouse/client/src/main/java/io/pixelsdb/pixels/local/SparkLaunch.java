package io.pixelsdb.pixels.local;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Sets up a Spark JVM. Settings keep their defaults unless running on one machine needs another.
 */
final class SparkLaunch {
  static final Map<String, String> LOCAL =
      Map.of(
          "spark.app.name", "pixels",
          "spark.master", "local[*]",
          "spark.ui.enabled", "false",
          "spark.driver.host", Loopback.ADDRESS,
          "spark.driver.bindAddress", Loopback.ADDRESS);

  private SparkLaunch() {}

  static ProcessBuilder prepare(EngineOptions options, Workspace workspace, Metastore metastore)
      throws IOException {
    return command(options, workspace, metastore)
        .running("io.pixelsdb.pixels.local.spark.SparkSqlSession", List.of());
  }

  static JavaCommand command(EngineOptions options, Workspace workspace, Metastore metastore)
      throws IOException {
    Map<String, String> hiveSettings = HiveLaunch.scratchSettings(workspace);
    hiveSettings.putAll(metastore.clientSettings());
    workspace.writeSiteFile("hive-site.xml", hiveSettings);
    return new JavaCommand(options)
        .in(workspace)
        .properties(LOCAL)
        .properties(metastoreClient(options))
        .properties(options.settings());
  }

  /**
   * The client built into Spark makes calls that the metastore no longer has, so Spark loads a
   * newer one. That client has a class loader of its own, which must find the SerDe too.
   */
  private static Map<String, String> metastoreClient(EngineOptions options) {
    // Spark 3.5 accepts no client newer than 3.1.
    boolean isSpark3 = options.version() == EngineVersion.SPARK_3_5;
    EngineVersion client = isSpark3 ? EngineVersion.HIVE_3_1 : EngineVersion.HIVE_4_1;
    String jars =
        Stream.concat(client.classPath().stream(), options.addedClassPath().stream())
            .map(jar -> "file://" + jar.toAbsolutePath())
            .collect(joining(","));
    return Map.of(
        "spark.sql.hive.metastore.version",
        isSpark3 ? "3.1.3" : "4.1.0",
        "spark.sql.hive.metastore.jars",
        "path",
        "spark.sql.hive.metastore.jars.path",
        jars);
  }
}
