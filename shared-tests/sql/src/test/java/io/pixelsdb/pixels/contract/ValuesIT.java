package io.pixelsdb.pixels.contract;

import static io.pixelsdb.pixels.contract.Client.HIVE;
import static io.pixelsdb.pixels.contract.Client.SPARK;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Values that formats are known to lose or to confuse. */
class ValuesIT extends Contract {
  private static final int[] ROW_COUNTS = {1, 7, 9_999, 10_000, 10_001};

  /** Each partition is one file. A stride of 10,000 and one of 700 both differ from a batch. */
  @ParameterizedTest
  @CsvSource({"HIVE, 0, 10000", "HIVE, EL2, 700", "SPARK, 1, 700", "SPARK, 2, 10000"})
  void returnsEveryRowAroundTheEndOfAPixel(Client writer, String level, int stride) {
    List<String> rows =
        IntStream.of(ROW_COUNTS)
            .boxed()
            .flatMap(count -> generate(count, id -> row(id) + "|" + count).stream())
            .toList();
    createText("source", "id INT, n BIGINT, d DATE, ts TIMESTAMP, p INT", rows);
    create(
        writer,
        "(id INT, n BIGINT, d DATE, ts TIMESTAMP) PARTITIONED BY (p INT)",
        "'pixels.encoding.level'='" + level + "'",
        "'pixels.row.index.stride'='" + stride + "'");
    writer.run("INSERT INTO t PARTITION (p) SELECT * FROM source DISTRIBUTE BY p SORT BY p, id");

    List<String> expected = rows.stream().sorted().toList();
    for (ReadPath path :
        List.of(ReadPath.HIVE_ROWS, ReadPath.HIVE_BATCHES, ReadPath.SPARK_BATCHES)) {
      assertThat(path.rows("SELECT * FROM t")).as("%s", path).isEqualTo(expected);
    }
  }

  private static String row(int id) {
    LocalDate day = LocalDate.of(1990, 1, 1).plusDays(id);
    return id % 3 == 0
        ? id + "|NULL|NULL|NULL"
        : "%d|%d|%s|%s 12:34:56".formatted(id, id < 5000 ? id : (1L << 40) + id, day, day);
  }

  @ParameterizedTest
  @EnumSource
  void tellsEmptyValuesFromNull(Client writer) {
    create(writer, "(id INT, s STRING, b BINARY)");
    writer.run(
        "INSERT INTO t VALUES (1, '', unhex('')), (2, NULL, NULL), (3, '\\\\N', unhex('00'))");

    assertRows("SELECT * FROM t", "1||", "2|NULL|NULL", "3|\\N|00");
    assertFilters("s IS NULL -> 2", "s = '' -> 1", "b IS NULL -> 2", "s = '\\\\N' -> 3");
  }

  @EveryVersion
  @Test
  void findsCharValuesOfBothEngines() {
    create(HIVE, "(id INT, c CHAR(6))");
    HIVE.run("INSERT INTO t VALUES (1, 'ab')");
    SPARK.run("INSERT INTO t VALUES (2, 'ab'), (3, 'abc')");

    assertFilters("c = 'ab' -> 1 2", "c IN ('ab', 'x') -> 1 2", "c > 'ab' -> 3", "c <> 'ab' -> 3");
    assertRows("SELECT c, count(*) FROM t GROUP BY c", "ab    |2", "abc   |1");
  }

  @Test
  void leavesTextThatIsTooLongToTheRuleOfTheEngine() {
    create(HIVE, "(v VARCHAR(2), c CHAR(2))");
    HIVE.run("INSERT INTO t VALUES ('数据库', 'abc')");
    SPARK.refuses("INSERT INTO t VALUES ('数据库', 'a')", "length");

    assertRows("SELECT * FROM t", "数据|ab");
  }

  @ParameterizedTest
  @EnumSource
  void findsTextThatJavaAndUtf8OrderDifferently(Client writer) {
    create(writer, "(id INT, s STRING)");
    writer.run("INSERT INTO t SELECT * FROM (SELECT stack(2, 1, '～', 2, '🚀') AS (id, s)) v");

    assertFilters("s = '～' -> 1", "s = '🚀' -> 2", "s > '～' -> 2", "s < '🚀' -> 1");
  }

  @Test
  void comparesByTheCollationOfTheColumn() {
    SPARK.run(
        "CREATE TABLE t (id INT, s STRING COLLATE UTF8_LCASE) USING pixels",
        "INSERT INTO t VALUES (1, 'oslo')");

    assertFilters(
        ReadPath.of(SPARK),
        "id",
        "s = 'OSLO' -> 1",
        "s < 'P' -> 1",
        "s LIKE 'OS%' -> 1",
        "s IN ('OSLO', 'x') -> 1");
    assertRows("SELECT * FROM t", "1|oslo");
  }
}
