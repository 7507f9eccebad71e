package io.pixelsdb.pixels.api.spark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.assertj.core.api.AbstractStringAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/**
 * What the contracts share: a fresh session and directory for each test, and ways to look at rows.
 */
abstract class Contract {
  @TempDir Path directory;
  SparkSession spark;

  abstract SparkSession newSession();

  @BeforeEach
  final void openSession() {
    use(newSession());
  }

  /** A stream's checkpoint lies in the test's directory, under the name of its query. */
  final void use(SparkSession session) {
    spark = session;
    spark.conf().set("spark.sql.streaming.checkpointLocation", directory.toString());
  }

  String path(String name) {
    return directory.resolve(name).toString();
  }

  /** The column {@code id}, and {@code p}, which is its last binary digit. One task makes them. */
  Dataset<Row> ids(long from, long to) {
    return spark.range(from, to, 1, 1).selectExpr("id", "CAST(id % 2 AS INT) AS p");
  }

  DataFrameReader read() {
    return spark.read().format("pixels");
  }

  static DataFrameWriter<Row> write(Dataset<Row> rows) {
    return rows.write().format("pixels");
  }

  /** Each row as its values joined by "|", in the order of that text. */
  static List<String> rows(Dataset<Row> frame) {
    return frame.collectAsList().stream()
        .map(row ->
            IntStream.range(0, row.size()).mapToObj(i -> text(row.get(i))).collect(joining("|")))
        .sorted()
        .toList();
  }

  List<String> sql(String statement) {
    return rows(spark.sql(statement));
  }

  private static String text(Object value) {
    return value instanceof byte[] bytes ? Arrays.toString(bytes) : String.valueOf(value);
  }

  /** The messages of the failure and all its causes. */
  static AbstractStringAssert<?> assertFailure(ThrowingCallable action) {
    Throwable failure = catchThrowable(action);
    assertThat(failure).as("the failure").isNotNull();
    return assertThat(
        Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
            .map(Throwable::toString)
            .collect(joining("\n")));
  }

  /** The physical plan, after it has run. */
  static String plan(Dataset<Row> frame) {
    frame.collectAsList();
    return frame.queryExecution().executedPlan().toString();
  }

  /** Everything below a directory, hidden or not. */
  static List<Path> tree(String root) throws IOException {
    try (Stream<Path> paths = Files.walk(Path.of(root))) {
      return paths.sorted().toList();
    }
  }

  static List<Path> dataFiles(String root) throws IOException {
    return tree(root).stream().filter(file -> file.toString().endsWith(".pxl")).toList();
  }

  /** Writes the rows as one file, without a checksum file, at the given place. */
  Path file(String name, Dataset<Row> rows) throws IOException {
    write(rows.coalesce(1)).mode(SaveMode.Overwrite).save(path("scratch"));
    Path target = directory.resolve(name);
    Files.createDirectories(target.getParent());
    return Files.move(dataFiles(path("scratch")).get(0), target);
  }

  /** The same rows, from a query that fails when it comes to this id. */
  static Dataset<Row> failingAt(long id, Dataset<Row> rows) {
    return rows.where("assert_true(id <> " + id + ", 'bad row') IS NULL");
  }

  /** Runs a stream until it has taken all that there is. */
  static void drain(StreamingQuery query) throws TimeoutException {
    try {
      query.processAllAvailable();
    } finally {
      query.stop();
    }
  }
}
