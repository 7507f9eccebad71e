package io.pixelsdb.pixels.format;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.pixelsdb.pixels.format.internal.work.Parallel;
import io.pixelsdb.pixels.format.read.Scan;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.write.MemoryBudget;
import io.pixelsdb.pixels.format.write.PixelsWriter;
import io.pixelsdb.pixels.format.write.WriteOptions;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class WriterTest {
  private static final Schema ID = Schema.parse("id int");

  @TempDir Path folder;

  static Stream<Arguments> misfits() {
    return Stream.of(
        arguments("tinyint", 128),
        arguments("int", 1.5),
        arguments("bigint", BigInteger.ONE.shiftLeft(63)),
        arguments("decimal(4,1)", 1000),
        arguments("decimal(4,1)", 0.25),
        arguments("decimal(20,0)", new BigDecimal("-1e20")),
        arguments("decimal(38,0)", new BigDecimal("1e60")),
        arguments("varchar(2)", "abc"),
        arguments("timestamp", LocalDateTime.of(2020, 1, 1, 0, 0, 0, 1)),
        arguments("date", "2020-01-01"));
  }

  @ParameterizedTest
  @MethodSource("misfits")
  void aValueThatDoesNotFitFailsTheWriteAndLeavesNothing(String type, Object value)
      throws IOException {
    try (PixelsWriter writer =
        PixelsWriter.create(folder.resolve("f"), Schema.parse("c " + type))) {
      assertThatThrownBy(
              () -> {
                writer.writeRow(value);
                writer.commit();
              })
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageStartingWith("Column 'c' of type " + type);
      assertThatThrownBy(writer::commit).isInstanceOf(IOException.class);
    }
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void inAWideTableTooLongTextFailsItsOwnRow() throws IOException {
    Schema schema =
        Schema.parse(
            IntStream.range(0, 2000).mapToObj(i -> "c" + i + " varchar(2)").collect(joining(",")));
    Object[] row = Collections.nCopies(2000, "ab").toArray();
    try (PixelsWriter writer = PixelsWriter.create(folder.resolve("f"), schema)) {
      for (int i = 0; i < 100; i++) {
        writer.writeRow(row);
      }
      row[7] = "abc";

      assertThatThrownBy(() -> writer.writeRow(row)).hasMessageStartingWith("Column 'c7'");
    }
  }

  @Test
  void lengthsCountCharacters() throws IOException {
    MemoryFile file =
        MemoryFile.write(
            Schema.parse("v varchar(2), c char(2)"), List.of(List.of("é🚀", "é      ")), Map.of());
    assertThat(file.rows(Scan.ALL)).containsExactly(List.of("é🚀", "é"));
  }

  @Test
  void aForgottenCommitIsNoticed() throws IOException {
    PixelsWriter writer = PixelsWriter.create(folder.resolve("f"), ID);
    writer.writeRow(1);
    assertThat(folder.resolve("f")).doesNotExist();
    assertThatThrownBy(writer::close).hasMessageContaining("without commit()");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void anExistingFileIsNeverReplaced() throws IOException {
    Path path = folder.resolve("f");
    try (PixelsWriter late = PixelsWriter.create(path, ID)) {
      Files.writeString(path, "precious");
      assertThatThrownBy(late::commit).isInstanceOf(FileAlreadyExistsException.class);
    }
    assertThatThrownBy(() -> PixelsWriter.create(path, ID))
        .isInstanceOf(FileAlreadyExistsException.class);
    assertThat(path).hasContent("precious");
  }

  @Test
  void aTypeThatCannotBeStoredIsNamed() {
    assertThatThrownBy(() -> PixelsWriter.create(folder.resolve("f"), Schema.parse("v vector(3)")))
        .hasMessage("Column 'v' has type vector(3), which Pixels cannot store");
    assertThat(folder).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource({
    "pixels.row.index.stride,0,from 1 to",
    "pixels.stripe.size,big,such as",
    "pixels.encoding.level,EL3,EL2",
    "pixels.compression,gzip,none"
  })
  void aBadSettingNamesItsKeyAndWhatItAllows(String key, String value, String allowed) {
    assertThatThrownBy(() -> WriteOptions.from(Map.of(key, value)::get))
        .hasMessageContainingAll(key, "'" + value + "'", allowed);
  }

  @Test
  void idleWritersGiveUpTheirMemoryToBusyOnes() throws IOException {
    MemoryBudget budget = new MemoryBudget(1 << 20);
    Map<MemoryFile, PixelsWriter> writers = new LinkedHashMap<>();
    List<List<Object>> rows =
        IntStream.range(0, 3000).mapToObj(i -> List.<Object>of("value number " + i)).toList();
    for (int i = 0; i < 100; i++) {
      MemoryFile file = new MemoryFile();
      writers.put(
          file,
          PixelsWriter.create(
              file, Schema.parse("s string"), WriteOptions.DEFAULTS.within(budget)));
      for (List<Object> row : rows) {
        writers.get(file).writeRow(row.toArray());
      }
      assertThat(budget.usedBytes()).isBetween(1L, 1L << 20);
    }
    assertThat(writers.values().stream().filter(writer -> writer.bytesWritten() > 0))
        .hasSizeGreaterThan(80);
    for (Map.Entry<MemoryFile, PixelsWriter> entry : writers.entrySet()) {
      entry.getValue().commit();
      assertThat(entry.getKey().rows(Scan.ALL)).isEqualTo(rows);
    }
    assertThat(budget.usedBytes()).isZero();
  }

  @Test
  void writersOnManyThreadsShareATightBudgetWithoutLosingRows() throws IOException {
    WriteOptions options = WriteOptions.DEFAULTS.within(new MemoryBudget(400_000));
    List<List<Object>> rows = RandomRows.generate(new Random(1), RandomRows.ALL_TYPES, 4000);
    for (MemoryFile file :
        Parallel.map(
            Collections.nCopies(6, rows),
            copy -> MemoryFile.write(RandomRows.ALL_TYPES, copy, options))) {
      assertThat(file.metadata().rowGroups()).hasSizeGreaterThan(1);
      assertThat(RandomRows.text(file.rows(Scan.ALL))).isEqualTo(RandomRows.text(rows));
    }
  }

  @Test
  void largeValuesEndARowGroupInsideAPixel() throws IOException {
    List<List<Object>> rows =
        IntStream.range(0, 40).mapToObj(i -> List.<Object>of(i + "x".repeat(100_000))).toList();
    MemoryFile file =
        MemoryFile.write(Schema.parse("s string"), rows, Map.of("pixels.stripe.size", "1m"));
    assertThat(file.metadata().rowGroups())
        .hasSize(4)
        .allMatch(group -> group.dataBytes() < 1_200_000);
    assertThat(file.rows(Scan.ALL)).isEqualTo(rows);
  }
}
