package io.pixelsdb.pixels.contract;

import static io.pixelsdb.pixels.contract.Client.HIVE;
import static io.pixelsdb.pixels.contract.Client.SPARK;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every flat type keeps its extremes and its NULLs, from each writer to each reader. */
class TypesIT extends Contract {
  /** A type, with values as the engines print them. */
  private record Sample(String type, String low, String high, String ordinary) {
    /** Makes a value of the type from its text, the same way in every release. */
    String parse(String text) {
      return switch (type) {
        case "BOOLEAN" -> text + " = 'true'";
        case "BINARY" -> "unhex(" + text + ")";
        default -> "CAST(" + text + " AS " + type + ")";
      };
    }
  }

  private static final List<Sample> SAMPLES =
      List.of(
          new Sample("BOOLEAN", "false", "true", "true"),
          new Sample("TINYINT", "-128", "127", "0"),
          new Sample("SMALLINT", "-32768", "32767", "0"),
          new Sample("INT", "-2147483648", "2147483647", "0"),
          new Sample("BIGINT", "-9223372036854775808", "9223372036854775807", "0"),
          new Sample("FLOAT", "-3.4028235E38", "3.4028235E38", "1.4E-45"),
          new Sample("FLOAT", "-Infinity", "NaN", "0.1"),
          new Sample("DOUBLE", "-1.7976931348623157E308", "1.7976931348623157E308", "4.9E-324"),
          new Sample("DOUBLE", "-0.0", "NaN", "Infinity"),
          new Sample("DECIMAL(4,1)", "-999.9", "999.9", "-0.3"),
          new Sample("DECIMAL(18,0)", "-" + "9".repeat(18), "9".repeat(18), "0"),
          new Sample(
              "DECIMAL(18,18)",
              "-0." + "9".repeat(18),
              "0." + "9".repeat(18),
              "0.5" + "0".repeat(17)),
          new Sample("DECIMAL(19,0)", "-" + "9".repeat(19), "9".repeat(19), "-9223372036854775808"),
          new Sample(
              "DECIMAL(38,10)",
              "-" + "9".repeat(28) + "." + "9".repeat(10),
              "9".repeat(28) + "." + "9".repeat(10),
              "0.0000000001"),
          new Sample("STRING", "", "🚀 数据 " + "x".repeat(5000), " padded "),
          new Sample("VARCHAR(3)", "", "数🚀据", "a "),
          new Sample("CHAR(3)", "   ", "数é据", "a  "),
          new Sample("BINARY", "", "ff00".repeat(300), "00"),
          new Sample("DATE", "0001-01-03", "9999-12-31", "1969-12-31"),
          new Sample(
              "TIMESTAMP",
              "1900-01-01 00:00:00",
              "9999-12-31 23:59:59.999999",
              "1969-12-31 23:59:59.000001"));

  private static final List<String> ROWS =
      List.of(
          "1|" + join("|", i -> SAMPLES.get(i).low()),
          "2|" + join("|", i -> "NULL"),
          "3|" + join("|", i -> SAMPLES.get(i).high()),
          "4|" + join("|", i -> SAMPLES.get(i).ordinary()));

  @EveryVersion
  @ParameterizedTest
  @EnumSource
  void keepsExtremesAndNulls(Client writer) {
    createText("texts", "id INT, " + join(", ", i -> "c" + i + " STRING"), ROWS);
    create(writer, "(id INT, " + join(", ", i -> "c" + i + " " + SAMPLES.get(i).type()) + ")");
    // Hive's vectorized casts from text are not exact at the extremes, whatever the target format.
    ReadPath.of(writer)
        .get(0)
        .use(() ->
            writer.run(
                "INSERT INTO t SELECT id, %s FROM texts"
                    .formatted(join(", ", i -> SAMPLES.get(i).parse("c" + i)))));

    assertRowsOnEveryPath("SELECT * FROM t", ROWS);
    assertRowsOnEveryPath(
        "SELECT c9, id, c4, id AS again FROM t WHERE id = 1", "-999.9|1|-9223372036854775808|1");
  }

  @Test
  void keepsTheInstantsOfHive() {
    HIVE.run(
        "CREATE TABLE t (id INT, z TIMESTAMP WITH LOCAL TIME ZONE) STORED AS PIXELS",
        "INSERT INTO t VALUES (1, TIMESTAMPLOCALTZ '2023-06-15 13:30:00.000001 UTC'), (2, NULL)");

    assertRowsOnEveryPath("SELECT * FROM t", "1|2023-06-15 09:30:00.000001", "2|NULL");
    String[] inTokyo = {"1|2023-06-15 22:30:00.000001", "2|NULL"};
    HIVE.with(
        "hive.local.time.zone=Asia/Tokyo", () -> assertRows(HIVE, "SELECT * FROM t", inTokyo));
    SPARK.with(
        "spark.sql.session.timeZone=Asia/Tokyo",
        () -> assertRows(SPARK, "SELECT * FROM t", inTokyo));
  }

  private static String join(String separator, IntFunction<String> ofColumn) {
    return IntStream.range(0, SAMPLES.size()).mapToObj(ofColumn).collect(joining(separator));
  }
}
