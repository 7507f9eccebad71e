package io.pixelsdb.pixels.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.write.PixelsWriter;
import io.pixelsdb.pixels.format.write.RowEncoder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExportTest extends CommandFixture {
  @Test
  void timestampsBesideInstantsNeedAZone() throws IOException {
    pixels(
        "t/1.pxl",
        "id int, s array<timestamp>, t timestamp",
        List.of(1, List.of(), LocalDateTime.parse("2024-07-01T12:00")));
    pixels(
        "t/2.pxl",
        "id int, s array<instant>, t instant",
        List.of(2, List.of(), Instant.parse("2024-07-01T10:00:00Z")));
    Path table = folder.resolve("t");

    assertThat(refusal(table)).contains("Column 's'", "2.pxl", "--zone");
    assertThat(fail("cat", table, "-c", "id", "-w", "t > '2024-01-01'")).contains("'t'", "--zone");
    assertThat(succeed("cat", table, "-c", "id", "-f", "csv").out()).isEqualTo("id\n1\n2\n");
    assertThat(
            succeed(
                    "cat",
                    table,
                    "-c",
                    "id",
                    "-w",
                    "t = '2024-07-01 12:00'",
                    "--zone",
                    "Europe/Oslo")
                .out()
                .lines())
        .hasSize(2);
    assertThat(
            succeed("cat", convert(table, "--zone", "Europe/Oslo"), "-c", "t", "-f", "csv").out())
        .isEqualTo("t\n2024-07-01T12:00:00\n2024-07-01T12:00:00\n");
  }

  @Test
  void theOutputCannotJoinItsInput() throws IOException {
    Path file = pixels("t/1.pxl", "id int", List.of(1));
    Path link = Files.createSymbolicLink(folder.resolve("link"), file.getParent());
    String lake = "viewfs://lake" + file.getParent();

    assertThat(fail("convert", file.getParent(), link.resolve("new/all.pxl"))).contains("inside");
    assertThat(fail("convert", lake, lake + "/all.pxl")).contains("inside");
    succeed("convert", file.getParent(), folder.resolve("t.pxl"));
    succeed("convert", file, file, "--overwrite");
    assertThat(rows(file.getParent())).isEqualTo("{\"id\":1}\n");
  }

  @Test
  void bytesThatAreNotUtf8AreNeverReplaced() throws IOException {
    Path file = folder.resolve("latin1.pxl");
    RowEncoder<byte[]> encoder =
        (bytes, columns) -> {
          columns[0].child(0).addBytes(bytes, 0, bytes.length);
          columns[0].addCollection(1);
        };
    try (PixelsWriter writer = PixelsWriter.create(file, Schema.parse("names array<string>"))) {
      writer.write(new byte[] {'a', (byte) 0xE9}, encoder);
      writer.commit();
    }

    for (String name : List.of("a.csv", "a.jsonl")) {
      assertThat(fail("convert", file, folder.resolve(name)))
          .contains("latin1.pxl, column 'names'", "not UTF-8");
      assertThat(folder.resolve(name)).doesNotExist();
    }
    for (String name : List.of("a.parquet", "a.orc")) {
      succeed("convert", file, folder.resolve(name));
      assertThat(fail("convert", convert(folder.resolve(name)), folder.resolve("b.csv")))
          .contains("not UTF-8");
    }
  }
}
