package io.pixelsdb.pixels.contract;

import static io.pixelsdb.pixels.contract.Client.HIVE;
import static io.pixelsdb.pixels.contract.Client.SPARK;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Random queries give the same rows on a Pixels table as on a text table. The engines and their
 * paths differ among themselves, about NaN for one, so each path is compared with itself.
 */
class DifferentialIT extends Contract {
  /** Set the system property to try other tables and queries. */
  private static final long FIRST_SEED = Long.getLong("pixels.seed", 0);

  @EveryVersion
  @Test
  void agreesOnAFewFilters() {
    compareFilters(FIRST_SEED, HIVE, 8);
  }

  @ParameterizedTest
  @CsvSource({"1, HIVE", "2, SPARK"})
  void agreesOnFilters(long seed, Client writer) {
    compareFilters(FIRST_SEED + seed, writer, 24);
  }

  @ParameterizedTest
  @CsvSource({"3, HIVE", "4, SPARK"})
  void agreesOnAggregates(long seed, Client writer) {
    RandomTable table = fill(FIRST_SEED + seed, writer);
    for (boolean isGrouped : List.of(false, true)) {
      compare(table.aggregation(isGrouped, false), ReadPath.of(SPARK));
      compare(table.aggregation(isGrouped, true), ReadPath.of(SPARK));
      compare(table.aggregation(isGrouped, writer == HIVE), List.of(ReadPath.HIVE_BATCHES));
    }
  }

  private static void compare(String query, List<ReadPath> paths) {
    List<String> expected = paths.get(0).rows(query.replace("$table", "oracle"));
    for (ReadPath path : paths) {
      assertThat(path.rows(query.replace("$table", "t")))
          .as("%s: %s", path, query)
          .isEqualTo(expected);
    }
  }

  private void compareFilters(long seed, Client writer, int count) {
    RandomTable table = fill(seed, writer);
    List<String> filters = table.filters(count);
    compareFilters(seed, filters, ReadPath.HIVE_ROWS, ReadPath.HIVE_ROWS_WITHOUT_PUSH_DOWN);
    compareFilters(seed, filters, ReadPath.HIVE_BATCHES);
    HIVE.with(
        "pixels.filter.pushdown=false",
        () -> compareFilters(seed, filters.subList(0, 4), ReadPath.HIVE_BATCHES));
    compareFilters(seed, filters, ReadPath.SPARK_BATCHES, ReadPath.SPARK_WITHOUT_PUSH_DOWN);
  }

  private static void compareFilters(long seed, List<String> filters, ReadPath... paths) {
    Map<String, List<String>> expected = paths[0].matches("oracle", "id", filters);
    for (ReadPath path : paths) {
      path.matches("t", "id", filters)
          .forEach((filter, ids) ->
              assertThat(ids)
                  .as("seed %d, %s: %s", seed, path, filter)
                  .isEqualTo(expected.get(filter)));
    }
  }

  private RandomTable fill(long seed, Client writer) {
    RandomTable table = new RandomTable(seed);
    createText("oracle", table.columns(), table.rows());
    create(
        writer,
        "(" + table.columns() + ")",
        "'pixels.row.index.stride'='5'",
        "'pixels.stripe.size'='1k'");
    writer.run("INSERT INTO t SELECT * FROM oracle");
    assertThat(SPARK.rows("SELECT * FROM t"))
        .hasSize(RandomTable.ROW_COUNT)
        .isEqualTo(SPARK.rows("SELECT * FROM oracle"));
    return table;
  }
}
