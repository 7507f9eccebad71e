package io.pixelsdb.pixels.contract;

import static io.pixelsdb.pixels.contract.Client.HIVE;
import static io.pixelsdb.pixels.contract.Client.SPARK;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Skipping by statistics never changes an answer. */
class FiltersIT extends Contract {
  @ParameterizedTest
  @EnumSource
  void keepsNanWhereverItStandsInAFile(Client writer) {
    createText("oracle", "id INT, d DOUBLE", List.of("1|NaN", "2|2.0", "3|2.0", "4|NaN"));
    create(writer, "(id INT, d DOUBLE)");
    writer.run(
        "INSERT INTO t SELECT * FROM oracle WHERE id <= 2",
        "INSERT INTO t SELECT * FROM oracle WHERE id > 2");

    assertFilters(ReadPath.of(SPARK), "id", "d > 50 -> 1 4", "d <> 2 -> 1 4", "d < 3 -> 2 3");
    assertRows(SPARK, "SELECT min(d), max(d) FROM t", "2.0|NaN");
    // Hive's operators on rows and on batches disagree about NaN, in every format.
    List<String> filters = List.of("d > 50", "d <> 2", "d < 3");
    for (ReadPath path : ReadPath.of(HIVE)) {
      assertThat(path.matches("t", "id", filters))
          .as("%s", path)
          .isEqualTo(path.matches("oracle", "id", filters));
    }
  }

  @EveryVersion
  @ParameterizedTest
  @EnumSource
  void followsTheLogicOfNull(Client writer) {
    createNumbers(5);
    create(writer, "(id INT, v INT)");
    writer.run(
        "INSERT INTO t SELECT id, CAST(NULL AS INT) FROM numbers WHERE id <= 3",
        "INSERT INTO t SELECT id, 4 FROM numbers WHERE id > 3");

    assertFilters(
        "NOT (v <=> 4) -> 1 2 3",
        "v <=> NULL -> 1 2 3",
        "v <> 4 ->",
        "v IS NULL OR id = 5 -> 1 2 3 5",
        "id < 2.5 -> 1 2",
        "id > 100 ->");
    assertRows("SELECT id FROM t WHERE v NOT IN (9, NULL)");
  }

  @EveryVersion
  @Test
  void keepsTheScansOfASelfJoinApart() {
    createText(
        "source", "id INT, a STRING, b INT", generate(100, id -> id + "|a" + id + "|" + -id));
    create(SPARK, "(id INT, a STRING, b INT)", "'pixels.row.index.stride'='8'");
    SPARK.run("INSERT INTO t SELECT * FROM source ORDER BY id");

    assertRows(
        "SELECT l.a, r.b FROM (SELECT * FROM t WHERE id <= 10) l"
            + " JOIN (SELECT * FROM t WHERE id > 5) r ON l.id = r.id",
        "a6|-6",
        "a7|-7",
        "a8|-8",
        "a9|-9",
        "a10|-10");
    assertRows(
        "SELECT l.a, r.b FROM t l JOIN t r ON l.id + 90 = r.id WHERE l.id <= 2 AND r.id > 90",
        "a1|-91",
        "a2|-92");
    assertRows("SELECT count(*) FROM t WHERE id > 90", "10");
  }

  @Test
  void keepsTheScansOfAUnionApartWhenHiveSharesThem() {
    createNumbers(100);
    create(SPARK, "(id INT, twice INT)", "'pixels.row.index.stride'='8'");
    SPARK.run("INSERT INTO t SELECT id, 2 * id FROM numbers ORDER BY id");

    for (String engine : List.of("tez", "mr")) {
      HIVE.with(
          "hive.execution.engine=" + engine,
          () ->
              assertRows(
                  HIVE,
                  "SELECT id FROM t WHERE id = 1 UNION ALL SELECT twice FROM t WHERE twice = 200",
                  "1",
                  "200"));
    }
  }
}
