package io.pixelsdb.pixels.api.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.spark.sql.SparkSession;

/** One session of a Spark application, which is a JVM of its own that runs a {@link Soak}. */
public final class SparkSoak implements SqlSession {
  private final SparkSession spark;

  private SparkSoak(SparkSession spark) {
    this.spark = spark;
  }

  /** Takes the URI for the tables, the length, and the file for the report. */
  public static void main(String[] arguments) throws Exception {
    SparkSession root = SparkSession.builder().enableHiveSupport().getOrCreate();
    new Soak(
            "spark",
            arguments[0],
            () -> new SparkSoak(root.newSession()),
            Soak.CLIENTS,
            ProcessHandle.current())
        .run(Duration.parse(arguments[1]), Path.of(arguments[2]));
  }

  @Override
  public List<String> rows(String statement) {
    SparkSession.setActiveSession(spark);
    return spark.sql(statement).collectAsList().stream().map(row -> row.mkString("|")).toList();
  }

  @Override
  public Optional<List<String>> rowsUnlessCancelled(String query, Duration wait) throws Exception {
    String group = UUID.randomUUID().toString();
    FutureTask<List<String>> rows =
        new FutureTask<>(() -> {
          spark.sparkContext().setJobGroup(group, query, /* interruptOnCancel= */ true);
          return rows(query);
        });
    new Thread(rows).start();
    // A cancellation misses a job that has not been submitted yet.
    for (long millis = wait.toMillis(); ; millis = 200) {
      try {
        return Optional.of(rows.get(millis, TimeUnit.MILLISECONDS));
      } catch (TimeoutException running) {
        spark.sparkContext().cancelJobGroup(group);
      } catch (ExecutionException e) {
        assertThat(e).hasStackTraceContaining("cancelled");
        return Optional.empty();
      }
    }
  }

  @Override
  public void abandon(String query) {
    SparkSession.setActiveSession(spark);
    assertThat(spark.sql(query).toJavaRDD().take(1)).hasSize(1);
  }

  @Override
  public void close() {}
}
