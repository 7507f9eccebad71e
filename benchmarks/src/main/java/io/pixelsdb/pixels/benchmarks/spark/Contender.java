package io.pixelsdb.pixels.benchmarks.spark;

import io.pixelsdb.pixels.benchmarks.data.Query;
import io.pixelsdb.pixels.benchmarks.measure.Measurement;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;

/** A format with its write options, and a session in which table names mean its copies. */
record Contender(String name, SparkSession session, String format, Map<String, String> options) {
  static final Map<String, String> COMET_SETTINGS =
      Map.of(
          "spark.plugins", "org.apache.spark.CometPlugin",
          "spark.shuffle.manager",
              "org.apache.spark.sql.comet.execution.shuffle.CometShuffleManager",
          "spark.memory.offHeap.enabled", "true",
          "spark.memory.offHeap.size", "2g",
          "spark.comet.enabled", "false");

  static List<Contender> inTheJvm(SparkSession spark) {
    return List.of(
        new Contender(Measurement.PIXELS, spark.newSession(), "pixels", Map.of()),
        new Contender("Parquet snappy", spark.newSession(), "parquet", Map.of()),
        new Contender(
            "Parquet plain", spark.newSession(), "parquet", Map.of("compression", "uncompressed")),
        new Contender("ORC zstd", spark.newSession(), "orc", Map.of()));
  }

  static List<Contender> besideComet(SparkSession spark) {
    List<Contender> formats = inTheJvm(spark).subList(0, 3);
    formats.stream()
        .skip(1)
        .forEach(parquet -> parquet.session.conf().set("spark.comet.enabled", true));
    return formats.stream()
        .map(
            plain ->
                plain.format.equals("pixels")
                    ? plain
                    : new Contender(
                        "Comet, " + plain.name, plain.session, plain.format, plain.options))
        .toList();
  }

  String folderName() {
    return String.join("-", Stream.concat(Stream.of(format), options.values().stream()).toList());
  }

  void write(Dataset<Row> rows, Path folder, Map<String, String> more) {
    rows.write()
        .format(format)
        .options(options)
        .options(more)
        .mode(SaveMode.Overwrite)
        .save(folder.toString());
  }

  void define(String table, Path folder) {
    Dataset<Row> rows = session.read().format(format).load(folder.toString());
    rows.createOrReplaceTempView(table);
    if (name.startsWith("Comet")
        && !rows.queryExecution().executedPlan().toString().contains("Comet")) {
      throw new IllegalStateException("Comet does not scan " + table);
    }
  }

  /** Times cover parsing and planning too. */
  List<List<Object>> run(Query query) {
    Dataset<Row> rows = session.sql(query.sql());
    if (query.name().equals(Query.NOOP)) {
      rows.write().format("noop").mode(SaveMode.Overwrite).save();
      return List.of();
    }
    return rows.collectAsList().stream()
        .map(row -> IntStream.range(0, row.size()).mapToObj(row::get).toList())
        .toList();
  }
}
