package io.pixelsdb.pixels.local;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Sets up a Hive JVM. Settings keep their defaults unless running on one machine needs another. */
final class HiveLaunch {
  private static final Map<String, String> LOCAL_TEZ =
      Map.of(
          "tez.local.mode", "true",
          "tez.local.mode.without.network", "true",
          "tez.runtime.optimize.local.fetch", "true",
          "tez.ignore.lib.uris", "true",
          "tez.am.tez-ui.webservice.enable", "false",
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

  static ProcessBuilder prepare(EngineOptions options, Workspace workspace, Metastore metastore)
      throws IOException {
    Map<String, String> settings = scratchSettings(workspace);
    settings.putAll(metastore.clientSettings());
    settings.putAll(LOCAL_TEZ);
    settings.putAll(LOCAL_MAP_REDUCE);
    settings.putAll(PLAIN_SESSION);
    settings.putAll(options.settings());
    workspace.writeSiteFile("hive-site.xml", settings);
    workspace.writeSiteFile("tez-site.xml", settings);
    return new JavaCommand(options)
        .in(workspace)
        .running("io.pixelsdb.pixels.local.hive.DriverSession", List.of());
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
