package io.pixelsdb.pixels.contract;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pixelsdb.pixels.local.Engine;
import io.pixelsdb.pixels.local.EngineException;
import io.pixelsdb.pixels.local.EngineVersion;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The session of one of the two engines. */
enum Client {
  HIVE,
  SPARK;

  /** Hive cannot unset a key, so one that it does not know goes back to its default. */
  private static final Map<String, String> DEFAULTS =
      Map.of(
          "pixels.filter.pushdown", "true",
          "pixels.aggregate.pushdown", "true",
          "pixels.timestamp.truncate.nanos", "false",
          "pixels.row.index.stride", "10000",
          "tez.grouping.min-size", "52428800",
          "tez.grouping.max-size", "1073741824");

  Engine engine() {
    return this == HIVE ? SharedWarehouse.HIVE_ENGINE : SharedWarehouse.SPARK_ENGINE;
  }

  Client other() {
    return this == HIVE ? SPARK : HIVE;
  }

  boolean is(EngineVersion version) {
    return engine().version() == version;
  }

  void run(String... statements) {
    Stream.of(statements).forEach(this::query);
  }

  /** The rows in the order of their text, in which "|" separates values. */
  List<String> rows(String query) {
    return query(query).stream().map(Client::text).sorted().toList();
  }

  /** The output of EXPLAIN, DESCRIBE or SHOW. */
  String output(String statement) {
    return query(statement).stream().map(Client::text).collect(joining("\n"));
  }

  /** Expects the statement to fail, with a message that has all these parts in any case. */
  void refuses(String statement, String... parts) {
    assertThatThrownBy(() -> engine().execute(statement), "%s ran %s", engine(), statement)
        .isInstanceOf(EngineException.class)
        .satisfies(failure ->
            Stream.of(parts)
                .forEach(part -> assertThat(failure.getMessage()).containsIgnoringCase(part)));
  }

  /** Runs an action under some settings, given as "key=value" with spaces between them. */
  void with(String settings, Runnable action) {
    List<String> changes = settings.isEmpty() ? List.of() : List.of(settings.split(" +"));
    List<String> undo = changes.stream().map(this::undo).toList();
    try {
      changes.forEach(change -> run("SET " + change));
      action.run();
    } finally {
      undo.forEach(this::run);
    }
  }

  private String undo(String change) {
    String key = change.substring(0, change.indexOf('='));
    if (this == SPARK) {
      return "RESET " + key;
    }
    String current = output("SET " + key);
    return "SET " + (current.contains("=") ? current : key + "=" + DEFAULTS.getOrDefault(key, ""));
  }

  private List<List<String>> query(String statement) {
    try {
      return engine().query(statement);
    } catch (EngineException e) {
      throw new AssertionError(engine() + " failed: " + e.getMessage() + "\nin: " + statement, e);
    }
  }

  private static String text(List<String> row) {
    return row.stream().map(value -> value == null ? "NULL" : value).collect(joining("|"));
  }
}
