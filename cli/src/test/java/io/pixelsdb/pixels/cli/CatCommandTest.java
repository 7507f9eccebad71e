package io.pixelsdb.pixels.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.write.PixelsWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CatCommandTest {
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();
  @TempDir Path folder;

  private int cat(Object... paths) {
    return PixelsCommand.run(
        new PrintWriter(out),
        new PrintWriter(err),
        Stream.concat(Stream.of("cat"), Stream.of(paths).map(Object::toString))
            .toArray(String[]::new));
  }

  private Path write(String name, String schema, Object... row) throws IOException {
    Path file = folder.resolve(name);
    try (PixelsWriter writer = PixelsWriter.create(file, Schema.parse(schema))) {
      writer.writeRow(row);
      writer.commit();
    }
    return file;
  }

  @Test
  void everyTypeHasItsJsonForm() throws IOException {
    Path file =
        write(
            "all.pxl",
            "b boolean, n bigint, d decimal(38,10), f float, x double, nan double, inf float, `a \"b\"` string, bin binary, day date, t time, ts timestamp, at instant, none int",
            true,
            Long.MIN_VALUE,
            new BigDecimal("0.0000000001"),
            0.1f,
            Double.parseDouble("2e23"),
            Double.NaN,
            Float.NEGATIVE_INFINITY,
            "é\n🚀",
            new byte[] {0, -1},
            LocalDate.of(1582, 10, 10),
            LocalTime.NOON,
            LocalDateTime.of(2024, 2, 29, 0, 0),
            Instant.parse("1969-12-31T23:59:59.999999Z"),
            null);
    assertThat(cat(file)).isZero();
    assertThat(out)
        .hasToString(
            """
            {"b":true,"n":-9223372036854775808,"d":0.0000000001,"f":0.1,"x":2.0E23,"nan":"NaN","inf":"-Infinity",\
            "a \\"b\\"":"é\\n🚀","bin":"AP8=","day":"1582-10-10","t":"12:00:00.000","ts":"2024-02-29T00:00:00",\
            "at":"1969-12-31T23:59:59.999999Z","none":null}
            """);
  }

  @Test
  void nestedValuesAreArraysAndObjects() throws IOException {
    Path file =
        write(
            "nested.pxl",
            "a array<int>, e array<int>, m map<string,date>, d map<date,binary>, k map<array<string>,int>, s struct<x:int,y:struct<z:int>>",
            Arrays.asList(4, null),
            List.of(),
            Collections.singletonMap("\"k\"", null),
            Map.of(LocalDate.of(2024, 2, 29), new byte[] {0, -1}),
            Map.of(List.of("a"), 1),
            Arrays.asList(null, List.of(1)));
    assertThat(cat(file)).isZero();
    assertThat(out)
        .hasToString(
            """
            {"a":[4,null],"e":[],"m":{"\\"k\\"":null},"d":{"2024-02-29":"AP8="},"k":{"[\\"a\\"]":1},"s":{"x":null,"y":{"z":1}}}
            """);
  }

  @Test
  void foldersAndUrisStandForTheirDataFiles() throws IOException {
    write("my table/p=2/000000_0", "id int", 2);
    Path first = write("my table/p=1/000000_0", "id int", 1);
    Files.writeString(folder.resolve("my table/_SUCCESS"), "done");
    assertThat(cat(folder.resolve("my table"), "file:" + first)).isZero();
    assertThat(out).hasToString("{\"id\":1}\n{\"id\":2}\n{\"id\":1}\n");
  }

  @Test
  void aBadFileIsNamedWithoutAStackTrace() throws IOException {
    Path text = Files.writeString(folder.resolve("notes.txt"), "these are not pixels at all");
    assertThat(cat(text)).isOne();
    assertThat(cat(folder.resolve("absent"))).isOne();
    assertThat(out.toString()).isEmpty();
    assertThat(err.toString().lines())
        .satisfiesExactly(
            line -> assertThat(line).contains(text.toString(), "not a Pixels file"),
            line -> assertThat(line).endsWith("absent does not exist"));
  }
}
