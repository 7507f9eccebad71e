package io.pixelsdb.pixels.contract;

import static io.pixelsdb.pixels.contract.Client.HIVE;
import static org.assertj.core.api.Assertions.assertThat;

import io.pixelsdb.pixels.local.Engine;
import io.pixelsdb.pixels.local.SqlText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** An engine's JVM is killed while it writes, and so cleans nothing up. */
class KilledJobsIT extends Contract {
  @ParameterizedTest
  @EnumSource
  void aJobThatRunsAgainAddsEachRowOnce(Client writer) throws IOException, InterruptedException {
    createNumbers(3);
    create(HIVE, "(id INT)");
    DataFiles.write(directory("t").resolve("old"), "struct<id:int>", DataFiles.row(0));
    // It passes its rows on, and then holds the task.
    Path script = Files.createDirectories(outside("gate")).resolve("gate");
    Files.writeString(script, "cat; until [ -e \"$0.open\" ]; do sleep 0.05; done");
    String insert =
        "INSERT INTO %s.t SELECT TRANSFORM(id) USING %s AS (id INT) FROM %1$s.numbers"
            .formatted(database, SqlText.literal("sh \"" + script + "\""));

    try (Engine doomed =
        SharedWarehouse.WAREHOUSE.start(
            writer == HIVE ? SharedWarehouse.HIVE_OPTIONS : SharedWarehouse.SPARK_OPTIONS)) {
      ProcessHandle jvm = doomed.process();
      CompletableFuture<?> job = CompletableFuture.runAsync(() -> doomed.execute(insert));
      while (!job.isDone() && !hasStagedFile()) {
        Thread.sleep(50);
      }
      assertThat(job).isNotDone();
      jvm.destroyForcibly();
      jvm.onExit().join();
    } finally {
      Files.createFile(script.resolveSibling("gate.open"));
    }
    assertThat(hasStagedFile()).isTrue();
    assertRows("SELECT * FROM t", "0");

    writer.run(insert);

    assertRows("SELECT * FROM t", "0", "1", "2", "3");
  }

  private boolean hasStagedFile() throws IOException {
    try (Stream<Path> paths = Files.walk(directory("t"))) {
      return paths.anyMatch(
          path -> Files.isRegularFile(path) && !path.getParent().equals(directory("t")));
    }
  }
}
