package io.pixelsdb.pixels.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.Type;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random rows come back unchanged from each format. A failure shows its seed. */
class RoundTripTest extends CommandFixture {
  private static final String SCHEMA =
      "t string, b boolean, i1 tinyint, i2 smallint, i4 int, i8 bigint, f float, d double,"
          + " small decimal(5,2), medium decimal(18,18), wide decimal(38,10), v varchar(30), c char(30),"
          + " bin binary, day date, clock time, ts timestamp, at instant, `a, b` array<array<string>>,"
          + " m map<date,struct<x:double,y:array<instant>>>, s struct<k:map<string,decimal(20,0)>,z:struct<n:int>>";
  private static final List<String> TEXTS =
      List.of(
          "", " ", "\\N", "NULL", "\"", "a,b", "a;b", "|", "\t", "x\ny", "\r\n", "\r", "é🚀",
          "\uFEFF", "#", " 1 ", "00501", "\0");
  private static final List<Double> DOUBLES =
      List.of(
          -0.0, Double.NaN, Double.NEGATIVE_INFINITY, Double.MIN_VALUE, Double.MAX_VALUE, 0.1, 1e7);

  @ParameterizedTest
  @ValueSource(strings = {"csv", "tsv", "tbl", "jsonl", "parquet", "orc", "pxl"})
  void everyTypeSurvives(String extension) throws IOException {
    for (int seed = 0; seed < 6; seed++) {
      Random random = new Random(seed);
      String schema = seed < 4 ? SCHEMA : seed == 4 ? "t string" : "t string, n int";
      List<?>[] rows = new List<?>[seed == 0 ? 0 : seed == 1 ? 4200 : 200];
      Arrays.setAll(rows, i -> fields(random, Schema.parse(schema)));
      Path original = pixels(seed + "-original.pxl", schema, rows);
      Path other = folder.resolve(seed + "." + extension);
      succeed("convert", original, other);

      boolean isTyped = List.of("parquet", "orc", "pxl").contains(extension);
      Path back =
          isTyped ? convert(other, "--compression", "zstd") : convert(other, "--schema", schema);
      assertThat(rows(back).lines())
          .as("seed " + seed)
          .containsExactlyElementsOf(rows(original).lines().toList());
      assertThat(schema(back))
          .isEqualTo(
              switch (extension) {
                case "parquet" -> schema.replaceAll("(var)?char\\(30\\)", "string");
                case "orc" -> schema.replace("clock time", "clock string");
                default -> schema;
              });
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "tsv", "jsonl"})
  void inferredTypesPrintTheSameText(String extension) throws IOException {
    Random random = new Random(1);
    String schema =
        "t string, b boolean, i int, n bigint, d double, w decimal(38,10), day date, clock time, ts timestamp, at instant";
    List<?>[] rows = new List<?>[500];
    Arrays.setAll(rows, i -> fields(random, Schema.parse(schema)));
    Path text = folder.resolve("first." + extension);
    succeed("convert", pixels("original.pxl", schema, rows), text);
    Path back = convert(text);
    succeed("convert", back, folder.resolve("second." + extension));
    assertThat(schema(back)).isEqualTo(schema);
    assertThat(folder.resolve("second." + extension)).hasSameBinaryContentAs(text);
  }

  @Test
  void orcRefusesTheSecondThatItWouldMisread() throws IOException {
    Path file =
        pixels("a.pxl", "ts timestamp", List.of(LocalDateTime.parse("1969-12-31T23:59:59.5")));
    assertThat(fail("convert", file, folder.resolve("a.orc")))
        .contains("'ts'", "last second of 1969");
    assertThat(folder.toFile().list()).containsExactly("a.pxl");
  }

  @Test
  void arrowsOrcTimestampsBefore1970KeepTheirSecond() {
    // Written by pyarrow 25 from these values. It stores them with negative nanoseconds.
    assertThat(rows(convert(Path.of("src/test/resources/arrow-timestamps.orc"))).lines())
        .containsExactly(
            "{\"t\":\"1969-12-31T23:59:58.5\"}",
            "{\"t\":\"1969-12-31T23:59:59.999999\"}",
            "{\"t\":\"1900-03-01T01:02:03.456789\"}");
  }

  private static List<Object> fields(Random random, Schema schema) {
    return schema.columns().stream().map(column -> nullable(random, column.type())).toList();
  }

  private static Object nullable(Random random, Type type) {
    return random.nextInt(5) == 0 ? null : value(random, type);
  }

  private static Object value(Random random, Type type) {
    long number = random.nextLong() >> random.nextInt(Long.SIZE);
    // The years 1 to 9999, which span the change of calendars.
    Instant instant =
        Instant.ofEpochSecond(
            random.nextLong(-62_135_596_800L, 253_402_300_800L), 1000L * random.nextInt(1_000_000));
    return switch (type.kind()) {
      case BOOLEAN -> random.nextBoolean();
      case TINYINT -> (byte) number;
      case SMALLINT -> (short) number;
      case INT -> (int) number;
      case BIGINT -> number == 0 ? Long.MIN_VALUE : number;
      case FLOAT, DOUBLE ->
          random.nextBoolean()
              ? DOUBLES.get(random.nextInt(DOUBLES.size()))
              : Double.longBitsToDouble(random.nextLong());
      case DECIMAL ->
          new BigDecimal(
                  new BigInteger(130, random).mod(BigInteger.TEN.pow(type.precision())),
                  type.scale())
              .multiply(BigDecimal.valueOf(Long.signum(number)));
      case STRING, VARCHAR, CHAR ->
          random
              .ints(1 + random.nextInt(2), 0, TEXTS.size())
              .mapToObj(TEXTS::get)
              .collect(joining());
      case BINARY -> Arrays.copyOf(BigInteger.valueOf(number).toByteArray(), random.nextInt(4));
      case DATE -> LocalDate.ofInstant(instant, ZoneOffset.UTC);
      case TIME -> LocalTime.ofNanoOfDay(random.nextInt(86_400_000) * 1_000_000L);
      case TIMESTAMP -> LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
      case INSTANT -> instant;
      case ARRAY ->
          Stream.generate(() -> nullable(random, type.children().type(0)))
              .limit(random.nextInt(4))
              .toList();
      case MAP -> {
        Map<Object, Object> entries = new LinkedHashMap<>();
        for (int i = random.nextInt(3); i > 0; i--) {
          entries.put(
              value(random, type.children().type(0)), nullable(random, type.children().type(1)));
        }
        yield entries;
      }
      default -> fields(random, type.children());
    };
  }
}
