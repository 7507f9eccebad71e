package io.pixelsdb.pixels.api.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import io.pixelsdb.pixels.api.child.ChildTests;
import io.pixelsdb.pixels.local.EngineOptions;
import io.pixelsdb.pixels.local.EngineVersion;
import io.pixelsdb.pixels.local.HiveServer;
import io.pixelsdb.pixels.local.SparkProgram;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Runs a {@link Soak} on HiveServer2 and one on Spark, side by side. See {@code .ci/soak}. */
@EnabledIfSystemProperty(named = SoakIT.MINUTES, matches = "\\d+")
class SoakIT {
  static final String MINUTES = "pixels.soak.minutes";

  private final Duration length = Duration.ofMinutes(Long.getLong(MINUTES));

  @Test
  void answersStayRightAndNothingLeaks() throws Exception {
    FutureTask<Integer> spark = new FutureTask<>(this::soakSpark);
    new Thread(spark).start();

    try {
      soakHive();
    } finally {
      assertThat(spark.get())
          .as("Spark's exit status. Its log is in %s", Site.WAREHOUSE.logDirectory())
          .isZero();
    }
  }

  private void soakHive() throws Exception {
    Map<String, String> settings =
        Map.of(
            "hive.stats.column.autogather", "false",
            "mapreduce.task.io.sort.mb", "16",
            // Calcite caches hundreds of plans, each with its query's settings and SerDe.
            "hive.cbo.enable", "false",
            // Each query would keep a log file open for a minute or two,
            "hive.server2.logging.operation.enabled", "false",
            // and each cancelled one a thread and its session for five.
            "hive.server2.operation.log.cleanup.delay", "0s");
    try (HiveServer server = HiveServer.withAuxlib(Site.WAREHOUSE, settings)) {
      // Hive's local jobs share static state, so one runs at a time, beside the other queries.
      new Soak(
              "hive",
              Site.uri("hive"),
              () -> new JdbcSession(server.connect(System.getProperty("user.name"))),
              /* maxJobs= */ 1,
              server.process())
          .run(length, report("hive"));
    }
  }

  private int soakSpark() throws Exception {
    EngineOptions options =
        EngineOptions.of(EngineVersion.SPARK_4_3)
            .withExtraClassPath(ChildTests.classPath())
            .withSetting("spark.master", "local[4]")
            .withSetting("spark.sql.shuffle.partitions", "2");
    // Spark's history would grow for its first thousand queries.
    for (String kept :
        List.of("ui.retainedJobs", "ui.retainedStages", "sql.ui.retainedExecutions")) {
      options = options.withSetting("spark." + kept, "20");
    }
    return SparkProgram.run(
        Site.WAREHOUSE,
        options,
        SparkSoak.class.getName(),
        List.of(Site.uri("spark"), length.toString(), report("spark").toString()));
  }

  private static Path report(String engine) {
    return Site.DIRECTORY.resolve("soak-" + engine + ".tsv");
  }
}
