package io.pixelsdb.pixels.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.pixelsdb.pixels.format.error.SchemaMismatchException;
import io.pixelsdb.pixels.format.filter.Filter;
import io.pixelsdb.pixels.format.read.ReadSchema;
import io.pixelsdb.pixels.format.read.Scan;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.write.WriteOptions;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SchemaMatchingTest {
  private static MemoryFile file(String schema, WriteOptions options, Object... row)
      throws IOException {
    return MemoryFile.write(Schema.parse(schema), List.of(Arrays.asList(row)), options);
  }

  private static Scan table(String schema, String renames) {
    return Scan.ALL.as(ReadSchema.ofTable(Schema.parse(schema), "db.t", key -> renames));
  }

  /**
   * Each file has the row (1, 2). The columns are: its table, its schema, the table's, the
   * property.
   */
  static Stream<Arguments> histories() {
    return Stream.of(
        arguments("db.t", "a int, b int", "A int, B int, c int", null, "[1, 2, null]"),
        arguments("db.t", "a int, b int", "a int, z int", null, "[1, 2]"),
        arguments("db.t", "a int, b int", "y int, z bigint, c int", null, "[1, 2, null]"),
        arguments("db.t", "a int, b int", "a int, z int, b int", null, "'b' was renamed to 'z'"),
        arguments("db.t", "a int, b int", "a int, z int, b int", "b:z", "[1, 2, null]"),
        arguments("db.t", "a int, b int", "a int, z int, b int", "none", "[1, null, 2]"),
        arguments("db.t", "a int, b int", "a int, z string, b int", null, "[1, null, 2]"),
        arguments("db.t", "a int, b int", "b int, a int", null, "'b' was renamed to 'a'"),
        arguments("db.t", "a int, b int", "b int, a int", "none", "[2, 1]"),
        arguments("db.t", "a int, b int", "b int, a int", "position", "[1, 2]"),
        arguments("db.t", "a int, b int", "z int, a int", "b:z", "[2, 1]"),
        arguments("db.t", "a int, b int", "b int", null, "[2]"),
        arguments("other", "a int, b int", "b int, a int", null, "[2, 1]"),
        arguments("other", "a int, b int", "a int, z int", null, "'b' was renamed to 'z'"),
        arguments("other", "a int, b int", "a int, z int", "b:z", "[1, 2]"),
        arguments("other", "a int, b int", "a int, z int", "none", "[1, null]"),
        arguments("other", "a int, b int", "a int, z string", null, "[1, null]"),
        arguments("other", "a int, b int", "a int, c int, b int", null, "[1, null, 2]"),
        arguments("other", "_col0 int, _col1 int", "a int, b int, c int", null, "[1, 2, null]"),
        arguments("other", "_col0 int, _col1 int", "_col1 int", null, "[2]"),
        arguments("other", "Qty int, qty int", "qty int", null, "matches both 'Qty' and 'qty'"));
  }

  @ParameterizedTest
  @MethodSource("histories")
  void columnsAreFoundOrTheDoubtIsNamed(
      String writtenTo, String stored, String wanted, String renames, String expected)
      throws IOException {
    MemoryFile file = file(stored, WriteOptions.DEFAULTS.forTable(writtenTo), 1, 2);
    if (expected.startsWith("[")) {
      assertThat(file.rows(table(wanted, renames)).get(0)).hasToString(expected);
    } else {
      assertThatThrownBy(() -> file.rows(table(wanted, renames)))
          .isInstanceOf(SchemaMismatchException.class)
          .hasMessageContainingAll("memory.pxl", expected);
    }
  }

  @Test
  void outsideATableAMissingColumnIsNull() throws IOException {
    MemoryFile file = file("a int, b int", WriteOptions.DEFAULTS, 1, 2);
    Scan scan = Scan.ALL.as(Schema.parse("a int, z int"));
    assertThat(file.rows(scan.where(Filter.isNull("z")))).containsExactly(Arrays.asList(1, null));
    assertThat(file.rows(scan.where(Filter.not(Filter.equal("z", 2))))).isEmpty();
  }

  @Test
  void caseCanBeMadeToMatter() throws IOException {
    Scan scan = Scan.ALL.as(ReadSchema.of(Schema.parse("qty int, QTY int")).caseSensitive());
    assertThat(file("Qty int, qty int", WriteOptions.DEFAULTS, 1, 2).rows(scan))
        .containsExactly(Arrays.asList(2, null));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "bigint;int",
        "double;float",
        "decimal(9,2);decimal(9,3)",
        "decimal(9,2);decimal(20,1)",
        "string;varchar(9)",
        "varchar(9);varchar(8)",
        "varchar(9);char(9)",
        "int;string",
        "date;timestamp",
        "binary;string"
      })
  void aChangeThatCouldLoseValuesIsRefused(String stored, String wanted) throws IOException {
    MemoryFile file = file("c " + stored, WriteOptions.DEFAULTS, (Object) null);
    assertThatThrownBy(() -> file.rows(Scan.ALL.as(Schema.parse("c " + wanted))))
        .isInstanceOf(SchemaMismatchException.class)
        .hasMessage(
            "memory.pxl: column 'c' is stored as %s, which cannot be read as %s", stored, wanted);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6})
  void widenedColumnsConvertAndFilterInTheirNewType(int seed) throws IOException {
    Schema stored =
        Schema.parse(
            "i tinyint, f float, d decimal(4,1), e decimal(18,0), w decimal(19,0), c char(20), p char(20), t time");
    Schema wanted =
        Schema.parse(
            "i bigint, f double, d decimal(9,3), e decimal(38,20), w decimal(38,19), c string, p char(22), t string");
    Random random = new Random(seed * 7919L);
    List<List<Object>> rows = RandomRows.generate(random, stored, 800);
    List<List<Object>> widened =
        rows.stream()
            .map(row ->
                IntStream.range(0, wanted.size())
                    .mapToObj(i -> widen(row.get(i), wanted.type(i)))
                    .toList())
            .toList();
    MemoryFile file = MemoryFile.write(stored, rows, RandomRows.settings(random));
    Scan scan = Scan.ALL.as(wanted).withPaddedChar();

    assertThat(file.rows(scan)).isEqualTo(widened);
    RandomFilter.checkOn(file, scan, wanted, widened, random, 150);
  }

  private static Object widen(Object value, Type type) {
    return switch (value) {
      case Byte number -> number.longValue();
      case Float number -> number.doubleValue();
      case BigDecimal number -> number.setScale(type.scale());
      case LocalTime time -> DateTimeFormatter.ofPattern("HH:mm:ss.SSS").format(time);
      case String text ->
          text + " ".repeat(Math.max(0, type.length() - text.codePointCount(0, text.length())));
      case null, default -> value;
    };
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"America/New_York", "Asia/Tokyo", "Australia/Lord_Howe", "Pacific/Apia", "-03:30"})
  void timestampsOfTheOtherKindConvertAsJavaTimeDoes(String zoneName) throws IOException {
    ZoneId zone = ZoneId.of(zoneName);
    List<List<Object>> rows = new ArrayList<>();
    List<List<Object>> converted = new ArrayList<>();
    for (int year : new int[] {1, 1883, 2011, 2023, 2499, 2500, 9999}) {
      Instant newYear = LocalDate.of(year, 1, 1).atStartOfDay().toInstant(ZoneOffset.UTC);
      List<Instant> centres = new ArrayList<>(List.of(newYear));
      for (int i = 0; i < 3; i++) {
        Optional.ofNullable(zone.getRules().nextTransition(centres.get(centres.size() - 1)))
            .ifPresent(next -> centres.add(next.getInstant()));
      }
      for (Instant centre : centres) {
        for (int quarter = -60; quarter < 60; quarter++) {
          Instant instant = centre.plusSeconds(900L * quarter);
          LocalDateTime wallClock = LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
          rows.add(List.of(wallClock, instant));
          converted.add(
              List.of(wallClock.atZone(zone).toInstant(), LocalDateTime.ofInstant(instant, zone)));
        }
      }
    }
    MemoryFile file =
        MemoryFile.write(
            Schema.parse("a timestamp, b instant"), rows, Map.of("pixels.row.index.stride", "5"));
    Schema swapped = Schema.parse("a instant, b timestamp");
    Scan scan = Scan.ALL.as(swapped).inZone(zone);

    assertThat(file.rows(scan)).isEqualTo(converted);
    RandomFilter.checkOn(file, scan, swapped, converted, new Random(1), 60);
  }

  @Test
  void constantsMayBeFinerOrLargerThanTheColumn() throws IOException {
    MemoryFile file =
        file(
            "d decimal(4,1), n bigint",
            WriteOptions.DEFAULTS,
            new BigDecimal("7.5"),
            Long.MAX_VALUE);
    for (Filter passes :
        List.of(
            Filter.equal("d", 7.5),
            Filter.greater("d", 7.45),
            Filter.less("d", 7.55),
            Filter.not(Filter.equal("d", 7.51)),
            Filter.less("n", new BigDecimal("1e9999")),
            Filter.greaterOrEqual("n", Long.MAX_VALUE))) {
      assertThat(file.rows(Scan.ALL.where(passes))).as("%s", passes).hasSize(1);
      assertThat(file.rows(Scan.ALL.where(Filter.not(passes)))).as("%s", passes).isEmpty();
    }
    assertThatThrownBy(() -> file.rows(Scan.ALL.where(Filter.equal("n", "7"))))
        .hasMessage("Column 'n' of type bigint cannot take the String 7");
    assertThatThrownBy(() -> file.rows(Scan.ALL.select("x"))).hasMessageContaining("no column 'x'");
  }
}
