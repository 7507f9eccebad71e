package io.pixelsdb.pixels.contract;

import static io.pixelsdb.pixels.contract.Client.SPARK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.pixelsdb.pixels.local.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Spark counts the bytes that a task's own thread reads, but others fetch remote files. */
@Tag("remote-storage")
@ExtendWith(RemoteStores.class)
class InputMetricsIT extends Contract {
  private static final Pattern TASK_INPUT =
      Pattern.compile("\"Input Metrics\":\\{\"Bytes Read\":(-?\\d+)");

  @Test
  void aTaskCountsTheBytesOfItsRemoteFiles(@TempDir Path events) throws IOException {
    long storedBytes = 0;
    try (Engine logging =
        SharedWarehouse.WAREHOUSE.start(
            SharedWarehouse.SPARK_OPTIONS
                .withSetting("spark.eventLog.enabled", "true")
                .withSetting("spark.eventLog.dir", events.toUri().toString())
                .withSetting("spark.eventLog.compress", "false")
                .withSetting("spark.eventLog.rolling.enabled", "false"))) {
      for (String root : List.of(RemoteStores.hdfsRoot(), RemoteStores.s3Root())) {
        String uri = root + "/" + database;
        SPARK.run(
            "INSERT OVERWRITE DIRECTORY '%s' USING pixels SELECT md5(string(id)) AS v FROM range(0, 120000, 1, 4)"
                .formatted(uri));
        storedBytes +=
            Long.parseLong(SPARK.output("SELECT sum(length) FROM binaryFile.`" + uri + "`"));
        assertThat(logging.query("SELECT sum(length(reverse(v))) FROM pixels.`" + uri + "`"))
            .containsExactly(List.of("3840000"));
      }
    }

    try (Stream<Path> logs = Files.list(events)) {
      String log = Files.readString(logs.findFirst().orElseThrow());
      assertThat(TASK_INPUT.matcher(log).results().mapToLong(m -> Long.parseLong(m.group(1))).sum())
          .isCloseTo(storedBytes, withinPercentage(10));
    }
  }
}
