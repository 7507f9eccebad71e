package io.pixelsdb.pixels.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pixelsdb.pixels.format.filter.Filter;
import io.pixelsdb.pixels.format.internal.metadata.Encoding;
import io.pixelsdb.pixels.format.internal.metadata.RowGroupFooter;
import io.pixelsdb.pixels.format.read.BatchReader;
import io.pixelsdb.pixels.format.read.PixelsReader;
import io.pixelsdb.pixels.format.read.Scan;
import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.vector.Batch;
import io.pixelsdb.pixels.format.write.PixelsWriter;
import io.pixelsdb.pixels.format.write.WriteOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Properties of written files. A failure shows its seed as the test's argument. */
class RoundTripTest {
  static IntStream seeds() {
    return IntStream.range(0, 80);
  }

  private static int rowCount(Random random, Map<String, String> settings) {
    int stride = Integer.parseInt(settings.get("pixels.row.index.stride"));
    return 1 + random.nextInt(Math.min(4000, 100 * stride));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void rowsComeBackWholeOrFiltered(int seed) throws IOException {
    Random random = new Random(seed * 7919L);
    Map<String, String> settings = RandomRows.settingsOfAnyVersion(random);
    List<List<Object>> rows =
        RandomRows.generate(random, RandomRows.ALL_TYPES, rowCount(random, settings));
    MemoryFile file = MemoryFile.write(RandomRows.ALL_TYPES, rows, settings);

    file.isRemote = seed % 4 == 0;
    assertThat(file.metadata().schema()).isEqualTo(RandomRows.ALL_TYPES);
    assertThat(RandomRows.text(file.rows(Scan.ALL, 1 + random.nextInt(2000))))
        .isEqualTo(RandomRows.text(rows));
    RandomFilter.checkOn(file, Scan.ALL, RandomRows.ALL_TYPES, rows, random, 60);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 7, 9_999, 10_000, 10_001, 45_000})
  void batchesCopyToAnotherFileUnchanged(int rowCount, @TempDir Path folder) throws IOException {
    Random random = new Random(rowCount);
    List<List<Object>> rows = RandomRows.generate(random, RandomRows.ALL_TYPES, rowCount);
    Path copy = folder.resolve("new folder/copy.pxl");
    try (PixelsReader reader =
            PixelsReader.open(MemoryFile.write(RandomRows.ALL_TYPES, rows, Map.of()));
        PixelsWriter writer = PixelsWriter.create(copy, reader.schema())) {
      BatchReader batches = reader.batches(Scan.ALL);
      for (Batch batch = batches.newBatch(); batches.next(batch); ) {
        writer.write(batch);
      }
      writer.commit();
      assertThat(writer.bytesWritten()).isEqualTo(Files.size(copy));
    }
    try (PixelsReader reader = PixelsReader.open(copy)) {
      assertThat(RandomRows.text(reader.rows(Scan.ALL).toList())).isEqualTo(RandomRows.text(rows));
    }
    RandomFilter.checkOn(
        MemoryFile.of(Files.readAllBytes(copy)), Scan.ALL, RandomRows.ALL_TYPES, rows, random, 25);
  }

  /** The writer holds such a table's rows back, but not its batches, long text or arrays. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void aWideTableKeepsItsRowsInOrder(int seed, @TempDir Path folder) throws IOException {
    Random random = new Random(seed * 7919L);
    List<Type> types =
        new ArrayList<>(
            Schema.parse("a array<string>, s struct<n:int>").columns().stream()
                .map(Column::type)
                .toList());
    RandomRows.ALL_TYPES.columns().forEach(column -> types.add(column.type()));
    Schema schema =
        Schema.of(
            IntStream.range(0, 2000)
                .mapToObj(
                    i -> Column.of("c" + i, i == 0 ? Type.STRING : types.get(i % types.size())))
                .toList());
    List<List<Object>> rows = new ArrayList<>();
    for (List<Object> generated : RandomRows.generate(random, schema, 250)) {
      rows.add(new ArrayList<>(generated));
      rows.get(rows.size() - 1).set(0, "x".repeat(random.nextInt(200)) + rows.size());
    }
    Map<String, String> settings =
        Map.of(
            "pixels.row.index.stride", seed % 2 == 0 ? "10000" : "" + (20 + random.nextInt(80)),
            "pixels.stripe.size", seed % 3 == 0 ? "3m" : "64m");
    int batchStart = 100 + random.nextInt(50);
    int batchEnd = batchStart + 10;

    Path path = folder.resolve("wide.pxl");
    try (PixelsReader middle =
            PixelsReader.open(
                MemoryFile.write(schema, rows.subList(batchStart, batchEnd), Map.of()));
        PixelsWriter writer = PixelsWriter.create(path, schema, WriteOptions.from(settings::get))) {
      for (List<Object> row : rows.subList(0, batchStart)) {
        writer.writeRow(row.toArray());
      }
      BatchReader batches = middle.batches(Scan.ALL);
      for (Batch batch = batches.newBatch(); batches.next(batch); ) {
        writer.write(batch);
      }
      for (List<Object> row : rows.subList(batchEnd, rows.size())) {
        writer.writeRow(row.toArray());
      }
      writer.commit();
    }

    assertThat(RandomRows.text(MemoryFile.of(Files.readAllBytes(path)).rows(Scan.ALL)))
        .isEqualTo(RandomRows.text(rows));
  }

  @Test
  void integerRunsHoldEveryShapeAndWidth() throws IOException {
    Schema schema = Schema.parse("n bigint");
    for (int seed = 0; seed < 3000; seed++) {
      Random random = new Random(seed * 7919L);
      LongSupplier shape = RandomRows.shape(random);
      List<List<Object>> rows =
          Stream.generate(() -> List.<Object>of(shape.getAsLong()))
              .limit(1 + random.nextInt(1200))
              .toList();
      assertThat(
              MemoryFile.write(
                      schema,
                      rows,
                      seed % 2 == 0
                          ? Map.of("pixels.encoding.level", "2")
                          : Map.of("pixels.compression", "lz4"))
                  .rows(Scan.ALL, 1 + random.nextInt(700)))
          .as("seed %d", seed)
          .isEqualTo(rows);
    }
  }

  @Test
  void encodingFollowsTheData() throws IOException {
    Random random = new Random(1);
    Schema schema = Schema.parse("rising bigint, noise bigint, few string, distinct string");
    List<List<Object>> rows =
        IntStream.range(0, 30_000)
            .mapToObj(i -> List.<Object>of(i, random.nextLong(), "v" + i % 5, "v" + i))
            .toList();
    MemoryFile file = MemoryFile.write(schema, rows, Map.of());
    RowGroupFooter footer = file.metadata().rowGroups().get(0).readFooter(file);

    assertThat(footer.chunk(0).encoding()).isEqualTo(Encoding.RUNS);
    assertThat(footer.chunk(0).length()).isLessThan(1000);
    assertThat(footer.chunk(1).encoding()).isEqualTo(Encoding.PLAIN);
    assertThat(footer.chunk(2).hasEntryPerValue()).isFalse();
    assertThat(footer.chunk(2).length()).isLessThan(15_000);
    assertThat(footer.chunk(3).encoding()).isEqualTo(Encoding.DICTIONARY_RUNS);
    assertThat(footer.chunk(3).hasEntryPerValue()).isTrue();
  }

  @Test
  void textThatIsNotUtf8KeepsItsBytesAndIsFound() throws IOException {
    List<byte[]> values =
        List.of(
            new byte[] {'a', (byte) 0xC3},
            new byte[] {(byte) 0xFF, 1},
            Character.toString(Character.MAX_CODE_POINT).repeat(20).getBytes(UTF_8));
    MemoryFile file =
        MemoryFile.write(
            Schema.parse("s string"),
            values.stream().map(List::<Object>of).toList(),
            Map.of("pixels.row.index.stride", "1"));
    for (byte[] value : values) {
      assertThat(file.rows(Scan.ALL.where(Filter.equal("s", value)))).hasSize(1);
    }
  }

  /** The checker is an independent decoder that knows what upstream's reader accepts. */
  @Test
  @EnabledIfSystemProperty(named = "pixels.upstreamChecker", matches = ".+")
  void upstreamWouldReadTheFiles(@TempDir Path folder) throws Exception {
    List<String> command = new ArrayList<>(List.of(System.getProperty("pixels.upstreamChecker")));
    for (int seed = 0; seed < 30; seed++) {
      Random random = new Random(seed * 104_729L);
      Map<String, String> settings = RandomRows.settings(random);
      boolean avoidsFault10 = !settings.containsKey("pixels.encoding.level");
      Schema schema =
          Schema.of(
              RandomRows.ALL_TYPES.columns().stream()
                  .filter(column -> !avoidsFault10 || !column.type().equals(Type.BINARY))
                  .toList());
      List<List<Object>> rows =
          RandomRows.generate(random, schema, seed == 0 ? 0 : rowCount(random, settings));
      Path file = folder.resolve((avoidsFault10 ? "default-" : "level-") + seed + ".pxl");
      command.add(Files.write(file, MemoryFile.write(schema, rows, settings).bytes).toString());
    }
    Process checker = new ProcessBuilder(command).redirectErrorStream(true).start();
    String report = new String(checker.getInputStream().readAllBytes(), UTF_8);
    assertThat(checker.waitFor()).as(report).isZero();
    assertThat(report.lines().filter(line -> line.contains("default-")))
        .noneMatch(line -> line.contains("fault 10"));
  }
}
