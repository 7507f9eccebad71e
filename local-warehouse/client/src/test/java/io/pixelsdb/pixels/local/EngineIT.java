package io.pixelsdb.pixels.local;

import static java.util.Arrays.asList;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** What every engine must do, shown on text and ORC tables. */
@ParameterizedClass
@MethodSource("versions")
class EngineIT {
  private static final String AWKWARD_TEXT = "a\tb\nc\r\0\1 \\N 'é漢😀' ${env:HOME};";

  @TempDir static Path directory;
  private static LocalWarehouse warehouse;
  private static Engine engine;

  @Parameter EngineVersion version;

  static List<EngineVersion> versions() {
    return Boolean.getBoolean("pixels.all.versions")
        ? List.of(EngineVersion.values())
        : List.of(EngineVersion.HIVE_4_1, EngineVersion.SPARK_4_3);
  }

  @BeforeAll
  static void openWarehouse() {
    warehouse = LocalWarehouse.open(directory.resolve("a warehouse"));
  }

  @AfterAll
  static void closeWarehouse() {
    warehouse.close();
  }

  @BeforeParameterizedClassInvocation
  static void startEngine(EngineVersion version) {
    engine = warehouse.start(EngineOptions.of(version).withTimeZone(ZoneId.of("Asia/Kolkata")));
    engine.execute("CREATE DATABASE " + version.name());
    engine.execute("USE " + version.name());
    engine.execute("CREATE TABLE numbers (n INT) STORED AS ORC");
    engine.execute("INSERT INTO numbers VALUES (1), (2), (3)");
  }

  @AfterParameterizedClassInvocation
  static void stopEngine() {
    engine.close();
  }

  @Test
  void rendersValuesAlike() {
    // Hive 2.3 has the calendar that skips this day.
    String oldDay = version == EngineVersion.HIVE_2_3 ? "1582-10-04" : "1582-10-10";
    String[][] cases = {
      {"CAST(NULL AS INT)", null},
      {"'NULL'", "NULL"},
      {"''", ""},
      {SqlText.literal(AWKWARD_TEXT), AWKWARD_TEXT},
      {"true", "true"},
      {"CAST(-128 AS TINYINT)", "-128"},
      {"9223372036854775807", "9223372036854775807"},
      {"CAST('0.1' AS FLOAT)", "0.1"},
      {"CAST('2e23' AS DOUBLE)", Double.valueOf("2e23").toString()},
      {"CAST('NaN' AS DOUBLE)", "NaN"},
      {"CAST(n * 100 AS DECIMAL(15,2))", "100.00"},
      {"CAST(concat('0.000000000', n) AS DECIMAL(38,12))", "0.000000000100"},
      {"DATE '0001-01-01'", "0001-01-01"},
      {"DATE '" + oldDay + "'", oldDay},
      {"TIMESTAMP '" + oldDay + " 00:00:00'", oldDay + " 00:00:00"},
      {"TIMESTAMP '9999-12-31 23:59:59.120'", "9999-12-31 23:59:59.12"},
      {"unhex('00FFa0')", "00ffa0"},
      {"array(1, NULL)", "[1,null]"},
      {"named_struct('a', map(1, 'x\"'), 'b', array(true))", "{\"a\":{1:\"x\\\"\"},\"b\":[true]}"},
    };
    StringBuilder select = new StringBuilder("SELECT n");
    for (int i = 0; i < cases.length; i++) {
      select.append(", ").append(cases[i][0]).append(" AS c").append(i);
    }
    List<String> expected = asList(cases).stream().map(pair -> pair[1]).toList();

    // Hive fetches the first from the table, and the second from the output of a job.
    for (String ending : List.of("WHERE n < 2", "ORDER BY n")) {
      List<String> row = engine.query(select + " FROM numbers " + ending).get(0);
      assertThat(row.subList(1, row.size())).as(ending).containsExactlyElementsOf(expected);
    }
  }

  @Test
  void writesDynamicPartitionsAndGroups() {
    engine.execute("SET hive.exec.dynamic.partition.mode=nonstrict");
    engine.execute("CREATE TABLE parts (n INT, c CHAR(3)) PARTITIONED BY (p STRING) STORED AS ORC");
    assertThat(
            engine.query(
                "INSERT INTO parts PARTITION (p) SELECT n, 'c', if(n = 2, 'é', 'odd') FROM numbers"))
        .isEmpty();

    assertThat(engine.query("SELECT p, c, sum(n) FROM parts GROUP BY p, c ORDER BY p"))
        .containsExactly(List.of("odd", "c  ", "4"), List.of("é", "c  ", "2"));
    assertThat(engine.query("SELECT n FROM parts WHERE p = 'é'")).containsExactly(List.of("2"));
  }

  @Test
  void streamsLargeResultsInOrder() {
    List<List<String>> rows =
        engine.query(
            "SELECT i FROM numbers LATERAL VIEW posexplode(split(repeat('x,', 19999), ',')) t AS i, x"
                + " WHERE n = 1 ORDER BY i");

    assertThat(rows).isEqualTo(IntStream.range(0, 20_000).mapToObj(i -> List.of("" + i)).toList());
  }

  @Test
  void describesTablesAndPlans() {
    assertThat(engine.query("DESCRIBE numbers").get(0)).startsWith("n", "int");
    assertThat(engine.query("EXPLAIN SELECT sum(n) FROM numbers").toString()).contains("Scan");
  }

  @Test
  void keepsTablesUnderItsRoot() {
    String database = version.name().toLowerCase(Locale.ROOT) + ".db";
    Path root = warehouse.tableRoot();
    if (!version.sharesMetastore()) {
      root = root.resolveSibling(version.id()).resolve(root.getFileName());
    }

    assertThat(root.resolve(database + "/numbers")).isNotEmptyDirectory();
  }

  @Test
  void keepsSettings() {
    engine.execute("SET some.key=a b");

    assertThat(String.join("=", engine.query("SET some.key").get(0))).isEqualTo("some.key=a b");
  }

  @Test
  void explainsRefusals() {
    assertFailsBriefly("SELECT * FROM no_such_table", "no_such_table");
  }

  @Test
  void explainsFailedTasks() {
    assertExplainsAFailedTask();
  }

  private void assertExplainsAFailedTask() {
    assertFailsBriefly(
        "SELECT max(regexp_extract('a', concat('(', n), 1)) FROM numbers", "Unclosed group");
  }

  @Test
  void runsOnMapReduce() {
    assumeTrue(version == EngineVersion.HIVE_4_1);
    engine.execute("SET hive.execution.engine=mr");
    try {
      assertThat(engine.query("SELECT sum(n) FROM numbers")).containsExactly(List.of("6"));
      assertExplainsAFailedTask();
    } finally {
      engine.execute("SET hive.execution.engine=tez");
    }
  }

  @Test
  void survivesAConsumerThatThrows() {
    RuntimeException refusal = new IllegalStateException();
    RowConsumer consumer =
        row -> {
          throw refusal;
        };

    assertThatThrownBy(() -> engine.execute("SELECT n FROM numbers", consumer)).isSameAs(refusal);
    assertThat(engine.query("SELECT 7")).containsExactly(List.of("7"));
  }

  @Test
  void readsAnAwkwardLocation() throws IOException {
    Path location = Files.createDirectories(directory.resolve(version + "'s files"));
    Files.writeString(location.resolve("rows"), "one\n");
    engine.execute(
        "CREATE EXTERNAL TABLE located (s STRING) STORED AS TEXTFILE LOCATION "
            + SqlText.literal(location.toString()));

    assertThat(engine.query("SELECT s FROM located")).containsExactly(List.of("one"));
  }

  private static void assertFailsBriefly(String sql, String cause) {
    assertThatThrownBy(() -> engine.execute(sql))
        .isInstanceOf(EngineException.class)
        .hasMessageContaining(cause)
        .hasMessageNotContaining("\tat ")
        .satisfies(failure -> assertThat(failure.getMessage().lines()).hasSizeLessThan(10));
    assertThat(engine.query("SELECT 7")).containsExactly(List.of("7"));
  }
}
