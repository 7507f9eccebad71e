package io.pixelsdb.pixels.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.write.PixelsWriter;
import io.pixelsdb.pixels.format.write.WriteOptions;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The file tools on very wide and very large files, each run in a JVM with a heap of 1 GB. */
@Tag("largest")
class LargeFilesIT {
  @TempDir Path folder;

  /** Runs the command as the launcher does, and returns the checksum of what it prints. */
  private long run(Object... arguments) throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx1g",
                "-XX:+UseSerialGC",
                "--enable-native-access=ALL-UNNAMED",
                "--sun-misc-unsafe-memory-access=allow",
                "-cp",
                System.getProperty("java.class.path"),
                PixelsCommand.class.getName()));
    Stream.of(arguments).map(Object::toString).forEach(command::add);
    Path errors = folder.resolve("errors");
    Process child = new ProcessBuilder(command).redirectError(errors.toFile()).start();
    CRC32 printed = new CRC32();
    new CheckedInputStream(child.getInputStream(), printed)
        .transferTo(OutputStream.nullOutputStream());
    assertThat(child.waitFor())
        .as("%s: %s", List.of(arguments), Files.readString(errors).replaceAll("Columns: .*", ""))
        .isZero();
    return printed.getValue();
  }

  /** Each conversion, there and back, must leave what {@code cat} prints as it was. */
  private void checkTools(Path file, long json, String codec, String formats)
      throws IOException, InterruptedException {
    run("verify", file);
    run("meta", file);
    assertThat(run("cat", file)).isEqualTo(json);
    for (String format : formats.split(" ", -1)) {
      Path other = folder.resolve("other." + format);
      Path back = folder.resolve("back.pxl");
      run("convert", file, other);
      run("convert", other, back, "--compression", codec);
      Files.delete(other);
      assertThat(run("cat", back)).as(format).isEqualTo(json);
      Files.delete(back);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "4400, 4400, false, none, csv",
    "3000, 3000, true, zstd, parquet orc",
    "3000, 3, false, lz4, jsonl"
  })
  void largeStrings(int count, int distinct, boolean inArrays, String codec, String formats)
      throws IOException, InterruptedException {
    Path file = folder.resolve("large.pxl");
    CRC32 json = new CRC32();
    try (PixelsWriter writer =
        PixelsWriter.create(
            file,
            Schema.parse(inArrays ? "v array<string>" : "v string"),
            WriteOptions.from(Map.of("pixels.compression", codec)::get))) {
      for (int i = 0; i < count; i++) {
        String value = "v%09d".formatted(i % distinct).repeat(100_000);
        writer.writeRow(inArrays ? List.of(value) : value);
        json.update(
            (inArrays ? "{\"v\":[\"" + value + "\"]}\n" : "{\"v\":\"" + value + "\"}\n")
                .getBytes(UTF_8));
      }
      writer.commit();
    }

    checkTools(file, json.getValue(), codec, formats);
  }

  @Test
  void tenThousandColumns() throws IOException, InterruptedException {
    List<Column> columns =
        IntStream.range(0, 10_000)
            .mapToObj(i -> Column.of("c" + i, i % 2 == 0 ? Type.INT : Type.STRING))
            .toList();
    Path file = folder.resolve("wide.pxl");
    CRC32 json = new CRC32();
    try (PixelsWriter writer = PixelsWriter.create(file, Schema.of(columns))) {
      for (int row = 0; row < 3000; row++) {
        Object[] values = new Object[columns.size()];
        StringJoiner line = new StringJoiner(",", "{", "}\n");
        for (int i = 0; i < values.length; i++) {
          values[i] = i % 2 == 0 ? row + i : "s" + (row + i);
          line.add("\"c" + i + "\":" + (i % 2 == 0 ? values[i] : "\"" + values[i] + "\""));
        }
        writer.writeRow(values);
        json.update(line.toString().getBytes(UTF_8));
      }
      writer.commit();
    }

    checkTools(file, json.getValue(), "zstd", "csv parquet orc");
  }
}
