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
  static List<Contender> all(SparkSession spark) {
    return List.of(
        new Contender(Measurement.PIXELS, spark.newSession(), "pixels", Map.of()),
        new Contender("Parquet snappy", spark.newSession(), "parquet", Map.of()),
        new Contender(
            "Parquet plain", spark.newSession(), "parquet", Map.of("compression", "uncompressed")),
        new Contender("ORC zstd", spark.newSession(), "orc", Map.of()));
  }

  String folderName() {
    return String.join("-", Stream.concat(Stream.of(format), options.values().stream()).toList());
  }

  void write(Dataset<Row> rows, Path folder) {
    rows.write().format(format).options(options).mode(SaveMode.Overwrite).save(folder.toString());
  }

  void define(String table, Path folder) {
    session.read().format(format).load(folder.toString()).createOrReplaceTempView(table);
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
