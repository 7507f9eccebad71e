package io.pixelsdb.pixels.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pixelsdb.pixels.format.compact.CompactOptions;
import io.pixelsdb.pixels.format.error.CorruptFileException;
import io.pixelsdb.pixels.format.internal.compact.MergePlanner;
import io.pixelsdb.pixels.format.internal.compact.SourceFile;
import io.pixelsdb.pixels.format.internal.compact.Workload;
import io.pixelsdb.pixels.format.internal.io.LocalOutputFile;
import io.pixelsdb.pixels.format.internal.metadata.RowGroup;
import io.pixelsdb.pixels.format.internal.verify.Verification;
import io.pixelsdb.pixels.format.read.BatchReader;
import io.pixelsdb.pixels.format.read.PixelsReader;
import io.pixelsdb.pixels.format.read.Scan;
import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Limits;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.vector.Batch;
import io.pixelsdb.pixels.format.vector.NestedVector;
import io.pixelsdb.pixels.format.write.ChunkCopier;
import io.pixelsdb.pixels.format.write.ColumnWriter;
import io.pixelsdb.pixels.format.write.PixelsWriter;
import io.pixelsdb.pixels.format.write.RowEncoder;
import io.pixelsdb.pixels.format.write.WriteOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is at a limit is written and read back. What is past it is refused, and leaves nothing. */
class LimitsTest {
  private static final Schema BINARY = Schema.parse("b binary");

  @TempDir Path folder;

  static Schema columns(int count, Type type) {
    return Schema.of(IntStream.range(0, count).mapToObj(i -> Column.of("c" + i, type)).toList());
  }

  @Test
  void columnsHaveALimit() throws IOException {
    List<Object> row = List.copyOf(IntStream.range(0, Limits.MAX_COLUMNS).boxed().toList());
    Schema widest = columns(Limits.MAX_COLUMNS, Type.INT);

    assertThat(MemoryFile.write(widest, List.of(row), Map.of()).rows(Scan.ALL, 1))
        .containsExactly(row);
    assertThatThrownBy(() ->
            PixelsWriter.create(
                folder.resolve("f"), Schema.of(Column.of("s", Type.struct(widest)))))
        .hasMessageContainingAll("'s.c99999'", "limit of 100000 columns", "100001");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aValueHasALimit() throws IOException {
    try (PixelsWriter writer = PixelsWriter.create(folder.resolve("f"), BINARY)) {
      assertThatThrownBy(() -> writer.writeRow((Object) new byte[Limits.MAX_VALUE_BYTES + 1]))
          .hasMessageContainingAll("'b'", "536870913 bytes", "limit is 536870912");
    }
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void theElementsOfARowHaveALimit() throws IOException {
    Schema schema = Schema.parse("a array<array<string>>");
    RowEncoder<Integer> twoHalves =
        (count, columns) -> {
          ColumnWriter inner = columns[0].child(0);
          columns[0].addCollection(2);
          inner.addCollection(count / 2);
          inner.addCollection(count - count / 2);
          IntStream.range(0, count).forEach(i -> inner.child(0).addNull());
        };
    MemoryFile file = new MemoryFile();
    try (PixelsWriter writer = PixelsWriter.create(file, schema, WriteOptions.DEFAULTS)) {
      writer.write(1000, twoHalves);
      writer.write(Limits.MAX_ROW_ELEMENTS, twoHalves);
      writer.commit();
    }

    BatchReader batches = PixelsReader.open(file).batches(Scan.ALL);
    List<Integer> counts = new ArrayList<>();
    for (Batch batch = batches.newBatch(); batches.next(batch); ) {
      counts.add(((NestedVector) ((NestedVector) batch.vector(0)).child(0)).childRow(2));
    }
    assertThat(counts).containsExactly(1000, Limits.MAX_ROW_ELEMENTS);
    try (PixelsWriter writer = PixelsWriter.create(folder.resolve("f"), schema)) {
      assertThatThrownBy(() -> writer.write(Limits.MAX_ROW_ELEMENTS + 1, twoHalves))
          .hasMessage("Column 'a.element' has more than 16777216 elements in one row");
    }
  }

  @Test
  void copyingRefusesTooManyRowsBeforeItReadsAChunk() throws IOException {
    Schema schema = Schema.parse("i int");
    WriteOptions options = WriteOptions.from(Map.of("pixels.row.index.stride", "1048576")::get);
    MemoryFile source = new MemoryFile();
    try (PixelsWriter writer = PixelsWriter.create(source, schema, options)) {
      writeZeros(writer, schema, 1 << 23);
      writer.commit();
    }
    source.bytes[0] ^= 1;

    assertThatThrownBy(() ->
            ChunkCopier.copy(
                Collections.nCopies(256, source),
                LocalOutputFile.create(folder.resolve("f")),
                schema,
                options,
                List.of(0)))
        .hasMessageContaining("at most 2147483647 rows");
    assertThat(folder).isEmptyDirectory();
  }

  private static void writeZeros(PixelsWriter writer, Schema schema, int rows) throws IOException {
    Batch batch = Batch.allocate(schema, 1 << 16);
    for (int left = rows; left > 0; left -= batch.size()) {
      batch.setSize(Math.min(left, batch.capacity()));
      writer.write(batch);
    }
  }

  @Test
  void compactionPlansNoFileWhoseTailWouldBeTooLong() throws IOException {
    List<Object> row = new ArrayList<>(Collections.nCopies(2048, null));
    row.set(0, new byte[4 << 20]);
    MemoryFile file = MemoryFile.write(columns(2048, Type.BINARY), List.of(row), Map.of());
    CompactOptions options = CompactOptions.from(Map.of("pixels.compact.target.size", "99g")::get);
    SourceFile source = new SourceFile("part", file, Workload.NONE, UnaryOperator.identity());

    assertThat(new MergePlanner(Collections.nCopies(300, source), options, Workload.NONE).merges)
        .extracting(merge -> merge.sources.size())
        .containsExactly(128, 128, 44);
  }

  @Test
  void theReaderRefusesALongTailWithoutReadingIt() throws IOException {
    SparseFile file = new SparseFile();
    file.skip(Limits.MAX_FOOTER_BYTES);
    file.write("PIXELS".getBytes(UTF_8));
    file.skip(Long.BYTES);

    assertThatThrownBy(() -> PixelsReader.open(file))
        .isInstanceOf(CorruptFileException.class)
        .hasMessageContainingAll("sparse.pxl", "268435462 bytes", "limit is 268435456");
  }

  @Test
  void tinyPixelsEndARowGroupBeforeItsFooterIsTooLong() throws IOException {
    Schema schema = columns(64, Type.INT);
    MemoryFile file = new MemoryFile();
    WriteOptions options = WriteOptions.from(Map.of("pixels.row.index.stride", "1")::get);
    try (PixelsWriter writer = PixelsWriter.create(file, schema, options)) {
      writeZeros(writer, schema, 8200);
      writer.commit();
    }

    assertThat(file.metadata().rowGroups()).extracting(RowGroup::rowCount).containsExactly(8192, 8);
  }

  @ParameterizedTest
  @CsvSource({"string, 100", "string, 2", "array<string>, 100", "array<string>, 2"})
  void largeValuesComeInSmallBatches(String type, int distinct) throws IOException {
    List<List<Object>> rows =
        IntStream.range(0, 100)
            .mapToObj(i -> i % distinct + "x".repeat(400_000))
            .map(text -> List.<Object>of(type.equals("string") ? text : List.of(text)))
            .toList();
    MemoryFile file = MemoryFile.write(Schema.parse("c " + type), rows, Map.of());

    assertThat(firstBatchSize(file)).isBetween(39, 42);
  }

  @Test
  void arraysOfWideStructsComeInSmallBatches() throws IOException {
    Schema schema = Schema.of(Column.of("a", Type.array(Type.struct(columns(998, Type.STRING)))));
    List<Object> row = List.of(Collections.nCopies(100, null));

    assertThat(firstBatchSize(MemoryFile.write(schema, Collections.nCopies(50, row), Map.of())))
        .isEqualTo(20);
  }

  private static int firstBatchSize(MemoryFile file) throws IOException {
    BatchReader batches = PixelsReader.open(file).batches(Scan.ALL);
    Batch batch = Batch.allocate(batches.schema(), 1024);
    assertThat(batches.next(batch)).isTrue();
    return batch.size();
  }

  @Test
  @Tag("largest")
  void theLargestValueIsReadBack() throws IOException {
    byte[] value = new byte[Limits.MAX_VALUE_BYTES];
    value[value.length - 1] = 7;
    SparseFile file = new SparseFile();
    try (PixelsWriter writer = PixelsWriter.create(file, BINARY, WriteOptions.DEFAULTS)) {
      writer.writeRow((Object) value);
      writer.commit();
    }

    Object read = PixelsReader.open(file).rows(Scan.ALL).findFirst().orElseThrow().get(0);
    assertThat(Arrays.mismatch((byte[]) read, value)).isEqualTo(-1);
  }

  @Test
  @Tag("largest")
  void aRowGroupHasALimit() throws IOException {
    byte[] value = new byte[Limits.MAX_VALUE_BYTES];
    try (PixelsWriter writer = PixelsWriter.create(folder.resolve("f"), columns(4, Type.BINARY))) {
      assertThatThrownBy(() -> writer.writeRow(value, value, value, value))
          .hasMessageContainingAll("'c3'", "row group", "limit of 2147483583 bytes");
    }
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  @Tag("largest")
  void rowsHaveALimit() throws IOException {
    Schema schema = Schema.parse("i int");
    Path full = folder.resolve("full");
    try (PixelsWriter writer = PixelsWriter.create(full, schema)) {
      writeZeros(writer, schema, Limits.MAX_FILE_ROWS);
      writer.commit();
    }
    assertThat(Verification.of(full).metadata().rowCount()).isEqualTo(Limits.MAX_FILE_ROWS);

    try (PixelsWriter writer = PixelsWriter.create(folder.resolve("f"), schema)) {
      writeZeros(writer, schema, Limits.MAX_FILE_ROWS);
      assertThatThrownBy(() -> writer.writeRow(0)).hasMessageContaining("at most 2147483647 rows");
    }
    assertThat(folder.toFile().list()).containsExactly("full");
  }

  @Test
  @Tag("largest")
  void theTailHasALimit() throws IOException {
    Schema schema = columns(1000, Type.STRING);
    WriteOptions groupForEachRow = WriteOptions.from(Map.of("pixels.stripe.size", "1")::get);
    Object[] row = Collections.nCopies(1000, "x".repeat(64)).toArray();
    long refusedRow;
    try (PixelsWriter writer = PixelsWriter.create(folder.resolve("f"), schema, groupForEachRow)) {
      assertThatThrownBy(
              () -> {
                for (int i = 0; i < 5000; i++) {
                  writer.writeRow(row);
                }
              })
          .hasMessageContainingAll("row groups of 1000 columns", "limit of 268435456 bytes");
      refusedRow = writer.rowCount();
    }
    assertThat(folder).isEmptyDirectory();

    try (PixelsWriter writer = PixelsWriter.create(folder.resolve("f"), schema, groupForEachRow)) {
      while (writer.rowCount() < refusedRow - 4) {
        writer.writeRow(row);
      }
      writer.commit();
    }
    try (PixelsReader reader = PixelsReader.open(folder.resolve("f"))) {
      assertThat(reader.rows(Scan.ALL.select("c999")).filter(List.of(row[0])::equals).count())
          .isEqualTo(refusedRow - 4);
    }
  }
}
