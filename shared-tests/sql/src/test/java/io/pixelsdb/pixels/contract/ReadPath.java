package io.pixelsdb.pixels.contract;

import static io.pixelsdb.pixels.contract.Client.HIVE;
import static io.pixelsdb.pixels.contract.Client.SPARK;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The ways in which the engines read a table. All must give the same answer. */
enum ReadPath {
  /** A simple query runs without a job. */
  HIVE_ROWS(HIVE, "hive.vectorized.execution.enabled=false"),
  HIVE_ROWS_WITHOUT_PUSH_DOWN(
      HIVE, "hive.vectorized.execution.enabled=false pixels.filter.pushdown=false"),
  /** Sharing a scan among the branches of a union would merge their filters. */
  HIVE_BATCHES(
      HIVE,
      "hive.vectorized.execution.enabled=true hive.fetch.task.conversion=none"
          + " hive.optimize.shared.work=false"),
  SPARK_BATCHES(SPARK, ""),
  SPARK_WITHOUT_PUSH_DOWN(
      SPARK,
      "spark.sql.codegen.wholeStage=false pixels.filter.pushdown=false"
          + " pixels.aggregate.pushdown=false");

  final Client client;
  private final String settings;

  ReadPath(Client client, String settings) {
    this.client = client;
    this.settings = settings;
  }

  static List<ReadPath> of(Client client) {
    return Stream.of(values()).filter(path -> path.client == client).toList();
  }

  void use(Runnable action) {
    client.with(settings, action);
  }

  List<String> rows(String query) {
    List<String> rows = new ArrayList<>();
    use(() -> rows.addAll(client.rows(query)));
    return rows;
  }

  /** For each filter, the keys of the rows that pass it. Each filter has a scan of its own. */
  Map<String, List<String>> matches(String table, String key, List<String> filters) {
    List<String> queries =
        IntStream.range(0, filters.size())
            .mapToObj(i ->
                "SELECT %d AS n, %s AS k FROM %s WHERE %s".formatted(i, key, table, filters.get(i)))
            .toList();
    boolean needsJob = this != HIVE_ROWS && this != HIVE_ROWS_WITHOUT_PUSH_DOWN;
    List<String> statements = needsJob ? List.of(String.join(" UNION ALL ", queries)) : queries;
    Map<String, List<String>> matches = new TreeMap<>();
    filters.forEach(filter -> matches.put(filter, new ArrayList<>()));
    use(() ->
        statements.stream()
            .flatMap(statement -> client.rows(statement).stream())
            .map(row -> row.split("\\|", 2))
            .forEach(row -> matches.get(filters.get(Integer.parseInt(row[0]))).add(row[1])));
    return matches;
  }
}
