package io.pixelsdb.pixels.local;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Sets up a Hive JVM. Settings keep their defaults unless running on one machine needs another. */
final class HiveLaunch {
  private static final String DRIVER = "io.pixelsdb.pixels.local.hive.DriverSession";

  private static final Map<String, String> LOCAL_TEZ =
      Map.of(
          "tez.local.mode", "true",
          "tez.local.mode.without.network", "true",
          "tez.runtime.optimize.local.fetch", "true",
          "tez.ignore.lib.uris", "true",
          "tez.am.tez-ui.webservice.enable", "false",
          // Tez's default. MapReduce's 120 would take its place, and fail a union of a dozen
          // queries.
          "tez.counters.max", "1200",
          "mapreduce.job.counters.max", "1200",
          "tez.runtime.io.sort.mb", "16");

  private static final Map<String, String> LOCAL_MAP_REDUCE =
      Map.of(
          "mapreduce.framework.name", "local",
          "hive.exec.submitviachild", "false",
          "hive.exec.submit.local.task.via.child", "false",
          "hive.exec.counters.pull.interval", "50");

  /** Turns off what holds whole results, and services that poll the metastore. */
  private static final Map<String, String> PLAIN_SESSION =
      Map.of(
          "hive.fetch.task.caching", "false",
          "hive.query.results.cache.enabled", "false",
          "hive.scheduled.queries.executor.enabled", "false",
          "hive.notification.event.poll.interval", "0s",
          "hive.server2.materializedviews.registry.impl", "DUMMY");

  private HiveLaunch() {}

  /** A Hive that uses the warehouse's metastore. */
  static ProcessBuilder prepare(EngineOptions options, Workspace workspace, Metastore metastore)
      throws IOException {
    if (options.version() == EngineVersion.HIVE_4_0) {
      return server(options, workspace, metastore);
    }
    return command(options, workspace, metastore.clientSettings()).running(DRIVER, List.of());
  }

  /** A Hive with a metastore of its own, kept under {@code home}. */
  static ProcessBuilder prepareEmbedded(EngineOptions options, Workspace workspace, Path home)
      throws IOException {
    JavaCommand command = command(options, workspace, Metastore.serverSettings(home));
    return Metastore.withDatabase(command, home).running(DRIVER, List.of());
  }

  private static ProcessBuilder server(
      EngineOptions options, Workspace workspace, Metastore metastore) throws IOException {
    String port =
        options.settings().getOrDefault(HiveServer.PORT, Integer.toString(Loopback.freePort()));
    Map<String, String> settings = metastore.clientSettings();
    settings.put("hive.server2.thrift.bind.host", Loopback.ADDRESS);
    settings.put(HiveServer.PORT, port);
    // In local mode, Tez gives its tasks no jar from ADD JAR.
    settings.put("hive.execution.engine", "mr");
    settings.put("hive.async.log.enabled", "false"); // A failure's cause is read from the log.
    settings.put("hive.server2.webui.port", "0");
    settings.put("hive.server2.max.start.attempts", "1");
    settings.put("hive.server2.enable.doAs", "false");
    List<String> arguments = new ArrayList<>(List.of(port));
    if (options.hasPixelsJar()) {
      // ADD JAR would split the jar's own path at a space.
      Path copy = workspace.temporary().resolve("pixels.jar");
      arguments.add(Files.copy(options.version().pixelsJar(), copy).toString());
    }
    return command(options.withoutPixelsJar(), workspace, settings)
        .running("io.pixelsdb.pixels.local.hive.ServerSession", arguments);
  }

  private static JavaCommand command(
      EngineOptions options, Workspace workspace, Map<String, String> connection)
      throws IOException {
    Map<String, String> settings = scratchSettings(workspace);
    settings.putAll(connection);
    settings.putAll(LOCAL_TEZ);
    settings.putAll(LOCAL_MAP_REDUCE);
    settings.putAll(PLAIN_SESSION);
    settings.putAll(options.settings());
    workspace.writeSiteFile("hive-site.xml", settings);
    workspace.writeSiteFile("tez-site.xml", settings);
    return new JavaCommand(options).in(workspace);
  }

  /** Keeps the temporary files of Hive's and Hadoop's code inside a workspace. */
  static Map<String, String> scratchSettings(Workspace workspace) {
    Path temporary = workspace.temporary();
    Map<String, String> settings = new TreeMap<>();
    for (String key :
        List.of(
            "hadoop.tmp.dir",
            "hive.exec.scratchdir",
            "hive.user.install.directory",
            "mapreduce.jobtracker.staging.root.dir",
            "tez.staging-dir")) {
      settings.put(key, temporary.resolve(key).toString());
    }
    return settings;
  }
}
