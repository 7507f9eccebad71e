package io.pixelsdb.pixels.contract;

import static io.pixelsdb.pixels.contract.Client.HIVE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tables that were declared for upstream's connector, over files from its writer. */
class UpstreamTablesIT extends Contract {
  private void declare(String columns, Path directory) {
    forEachMetastore(
        HIVE,
        "CREATE EXTERNAL TABLE t (%s) %s%s TBLPROPERTIES ('bind.pixels.table'='schema_name.table_name')"
            .formatted(columns, CLASSES, location(directory)));
  }

  @EveryVersion
  @Test
  void readsEveryTypeOfUpstream() throws IOException {
    DataFiles.copyUpstream("one_row.pxl", outside("t"));
    DataFiles.copyUpstream("zero_rows.pxl", outside("t"));
    declare(
        "boolean_full BOOLEAN, tinyint_full TINYINT, smallint_full SMALLINT, int_full INT,"
            + " bigint_full BIGINT, float_full FLOAT, double_full DOUBLE,"
            + " decimal9_2_full DECIMAL(9,2), decimal18_6_full DECIMAL(18,6),"
            + " decimal19_0_full DECIMAL(19,0), decimal38_10_full DECIMAL(38,10),"
            + " string_full STRING, varchar20_full VARCHAR(20), char8_full CHAR(8),"
            + " binary16_full BINARY, varbinary400_full BINARY, date_full DATE, time3_full STRING,"
            + " timestamp3_full TIMESTAMP, timestamp6_full TIMESTAMP, vector3_full ARRAY<DOUBLE>",
        outside("t"));

    assertRowsOnEveryPath(
        "SELECT * FROM t",
        "false|-43|-10663|-14545147|-132|-1247.0|-127.0|9999999.99|-0.004018|-9999999999999999999"
            + "|6272805092532661629729944.9209441212|fhh00efcZa 0||X1efZe  ||10d86f11202b|5119-06-09"
            + "|00:00:00.000|1969-02-08 12:39:14.07|1928-04-13 01:52:06.484699|[6518.0,1781.25,7.75]");
  }

  @Test
  void doesNotTrustTheFaultyStatisticsOfUpstream() throws IOException {
    DataFiles.copyUpstream("quirk_statistics.pxl", outside("t"));
    declare("s STRING, s_order STRING, d DOUBLE, big DECIMAL(38,0), padded INT", outside("t"));

    assertFilters(
        List.of(ReadPath.values()),
        "s",
        "s = 'w' -> w",
        "s = 'k' -> k",
        "d = 23 -> w",
        "s_order = '￮' -> a e i m q u",
        "s_order = '😀' -> b f j n r v",
        "s_order > '￮' -> b f j n r v",
        "big < 0 -> i j k l",
        "padded IS NULL -> b f j n r v",
        "s > 'zz' ->");
    assertRows(
        "SELECT min(s), max(s), max(d), min(padded), count(padded) FROM t", "a|x|24.0|100|18");
  }

  @Test
  void refusesADirectoryThatHoldsItsRowsTwice() throws IOException {
    DataFiles.copyUpstream("one_row.pxl", outside("t").resolve("v-0-ordered"));
    DataFiles.copyUpstream("one_row.pxl", outside("t").resolve("v-0-compact"));
    declare("int_full INT", outside("t"));

    assertRefused("SELECT * FROM t", "v-0-ordered", "v-0-compact");
    HIVE.refuses("SELECT max(int_full) FROM t", "v-0-ordered", "v-0-compact");
    // Hive's SET LOCATION takes no path with a space, which a checkout may have.
    forEachMetastore(HIVE, "DROP TABLE t");
    declare("int_full INT", outside("t").resolve("v-0-compact"));
    assertRows("SELECT * FROM t", "-14545147");
  }

  /** The first file has row groups with nulls padding and without. The second has none with it. */
  @ParameterizedTest
  @CsvSource({"compacted_hidden_dropped, date, 4, 10", "stride_7_el0, timestamp6, 9, 39"})
  void findsNullsWithAndWithoutPadding(String file, String kind, int bigintField, int otherField)
      throws IOException {
    DataFiles.copyUpstream(file + ".pxl", outside("t"));
    declare("bigint_mixed BIGINT, " + kind + "_mixed " + kind.replace("6", ""), outside("t"));
    List<String> expected =
        DataFiles.upstreamRows(file).stream()
            .map(row ->
                row.get(bigintField)
                    + "|"
                    + row.get(otherField).replaceFirst("\\.0+$|(\\.\\d*?)0+$", "$1"))
            .toList();

    assertThat(expected)
        .anyMatch(row -> row.startsWith("NULL|"))
        .anyMatch(row -> row.endsWith("|NULL"));
    assertRowsOnEveryPath("SELECT * FROM t", expected);
  }
}
