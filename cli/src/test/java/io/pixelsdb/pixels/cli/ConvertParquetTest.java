package io.pixelsdb.pixels.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What other writers put into Parquet files, and ours does not. */
class ConvertParquetTest extends CommandFixture {
  private Path parquet(String fields, Map<String, String> properties, Consumer<Group> fill)
      throws IOException {
    Path file = folder.resolve(UUID.randomUUID() + ".parquet");
    MessageType type = MessageTypeParser.parseMessageType("message m {" + fields + "}");
    try (ParquetWriter<Group> writer =
        ExampleParquetWriter.builder(new org.apache.parquet.io.LocalOutputFile(file))
            .withType(type)
            .withExtraMetaData(properties)
            .build()) {
      Group row = new SimpleGroup(type);
      fill.accept(row);
      writer.write(row);
    }
    return file;
  }

  @Test
  void unsignedIntegersWidenAndInt96IsAnInstant() throws IOException {
    Path file =
        parquet(
            "required int32 a (UINT_8); required int32 b (UINT_32); required int64 c (UINT_64); required int96 t;",
            Map.of(),
            row ->
                row.append("a", 255)
                    .append("b", -1)
                    .append("c", -1L)
                    .append("t", new NanoTime(2_440_587, 1000)));
    assertThat(rows(convert(file)))
        .isEqualTo(
            "{\"a\":255,\"b\":4294967295,\"c\":18446744073709551615,\"t\":\"1969-12-31T00:00:00.000001Z\"}\n");
  }

  @Test
  void nanosecondsAreCutOnlyOnRequest() throws IOException {
    Path file =
        parquet(
            "required int64 t (TIMESTAMP(NANOS,false));", Map.of(), row -> row.append("t", -1L));
    assertThat(refusal(file)).contains("row 1", "column 't'", "pixels.timestamp.truncate.nanos");
    assertThat(rows(convert(file, "--set", "pixels.timestamp.truncate.nanos=true")))
        .isEqualTo("{\"t\":\"1969-12-31T23:59:59.999999\"}\n");
  }

  @Test
  void datesOfTheLegacyCalendarKeepTheirDay() throws IOException {
    Map<String, String> legacy = Map.of("org.apache.spark.version", "2.4.8");
    // The Julian 1000-01-01 is the Gregorian 1000-01-06.
    int days = (int) LocalDate.of(1000, 1, 6).toEpochDay();
    assertThat(
            rows(
                convert(parquet("required int32 d (DATE);", legacy, row -> row.append("d", days)))))
        .isEqualTo("{\"d\":\"1000-01-01\"}\n");
    assertThat(
            refusal(
                parquet(
                    "required int96 t;",
                    legacy,
                    row -> row.append("t", new NanoTime(2_000_000, 0)))))
        .contains("before 1900");
  }

  @Test
  void earlierListLayoutsAreArrays() throws IOException {
    Path file =
        parquet(
            "repeated int32 bare; repeated int32 none; optional group two (LIST) { repeated int32 array; }"
                + " optional group tuples (LIST) { repeated group array { optional int32 x; } }",
            Map.of(),
            row -> {
              row.append("bare", 1).append("bare", 2).addGroup("two").append("array", 3);
              row.addGroup("tuples").addGroup("array");
            });
    assertThat(rows(convert(file)))
        .isEqualTo("{\"bare\":[1,2],\"none\":[],\"two\":[3],\"tuples\":[{\"x\":null}]}\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.parquet", "a.orc"})
  void aFileOfAnotherFormatIsNamed(String name) throws IOException {
    assertThat(refusal(text(name, "these are only words, and no more")))
        .contains("Cannot convert " + folder.resolve(name));
  }
}
