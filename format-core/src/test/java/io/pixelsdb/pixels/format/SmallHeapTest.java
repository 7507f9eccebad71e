package io.pixelsdb.pixels.format;

import static io.pixelsdb.pixels.format.LimitsTest.columns;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pixelsdb.pixels.format.internal.aggregate.Aggregate;
import io.pixelsdb.pixels.format.internal.aggregate.Aggregation;
import io.pixelsdb.pixels.format.internal.aggregate.PartialAggregator;
import io.pixelsdb.pixels.format.internal.verify.Verification;
import io.pixelsdb.pixels.format.internal.work.Parallel;
import io.pixelsdb.pixels.format.read.PixelsReader;
import io.pixelsdb.pixels.format.read.Scan;
import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.write.PixelsWriter;
import io.pixelsdb.pixels.format.write.WriteOptions;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Work that is far larger than the heap, in a JVM of its own. Budgets are shares of the heap. */
class SmallHeapTest {
  private static final String HEAP = "-Xmx160m";

  /** A reader holds a row group, so this is to the heap what the default is to 1 GB. */
  private static final Map<String, String> SMALL_GROUPS = Map.of("pixels.stripe.size", "10m");

  private static final WriteOptions OPTIONS = WriteOptions.from(SMALL_GROUPS::get);

  @FunctionalInterface
  private interface Work {
    void run(Path folder) throws IOException;
  }

  private static final Map<String, Work> WORK =
      new TreeMap<>(
          Map.of(
              "a file over 4 GB", SmallHeapTest::fileOver4Gigabytes,
              "many columns of distinct text", SmallHeapTest::distinctText,
              "a wide struct that is null", SmallHeapTest::nullStructs,
              "idle writers of a wide table", SmallHeapTest::idleWriters,
              "writers that crowd each other", SmallHeapTest::crowdedWriters,
              "tasks with large values", SmallHeapTest::largeValues,
              "aggregates of large values", SmallHeapTest::aggregates));

  @Test
  void allFits(@TempDir Path folder) throws IOException, InterruptedException {
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                HEAP,
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                SmallHeapTest.class.getName(),
                folder.toString())
            .redirectErrorStream(true)
            .start();
    String output = new String(child.getInputStream().readAllBytes(), UTF_8);

    assertThat(child.waitFor()).as(output).isZero();
    assertThat(output).contains(WORK.keySet());
  }

  /** Takes a folder, and then the names of the work to do, if not all. */
  public static void main(String[] arguments) throws IOException {
    List<String> names = List.of(arguments).subList(1, arguments.length);
    for (String name : names.isEmpty() ? WORK.keySet() : names) {
      System.out.println(name);
      WORK.get(name).run(Files.createTempDirectory(Path.of(arguments[0]), null));
    }
  }

  private static void fileOver4Gigabytes(Path unused) throws IOException {
    SparseFile file = new SparseFile();
    byte[] value = new byte[1 << 20];
    try (PixelsWriter writer =
        PixelsWriter.create(file, Schema.parse("id int, b binary"), OPTIONS)) {
      for (int id = 0; id < 4200; id++) {
        ByteBuffer.wrap(value).putInt(id);
        writer.writeRow(id, value);
      }
      writer.commit();
    }

    try (PixelsReader reader = PixelsReader.open(file)) {
      assertThat(
              reader
                  .rows(Scan.ALL.inRange(1L << 32, 1L << 32))
                  .map(row -> ByteBuffer.wrap((byte[]) row.get(1)).getInt()))
          .containsExactlyElementsOf(IntStream.range(4090, 4200).boxed().toList());
    }
  }

  private static void distinctText(Path folder) throws IOException {
    try (PixelsWriter writer =
        PixelsWriter.create(folder.resolve("f"), columns(4000, Type.STRING), OPTIONS)) {
      for (int row = 0; row < 1100; row++) {
        writer.writeRow(Collections.nCopies(4000, ("" + row).getBytes(UTF_8)).toArray());
      }
      writer.commit();
    }

    try (PixelsReader reader = PixelsReader.open(folder.resolve("f"))) {
      assertThat(reader.rows(Scan.ALL).map(row -> row.get(3999)))
          .containsExactlyElementsOf(IntStream.range(0, 1100).mapToObj(i -> "" + i).toList());
    }
  }

  private static void nullStructs(Path unused) throws IOException {
    Schema schema = Schema.of(Column.of("s", Type.struct(columns(1000, Type.decimal(9, 2)))));
    SparseFile file = new SparseFile();
    try (PixelsWriter writer = PixelsWriter.create(file, schema, OPTIONS)) {
      for (int row = 0; row < 12_000; row++) {
        writer.writeRow((Object) null);
      }
      writer.commit();
    }

    try (PixelsReader reader = PixelsReader.open(file)) {
      assertThat(reader.rows(Scan.ALL).filter(row -> row.get(0) == null).count()).isEqualTo(12_000);
    }
  }

  private static void idleWriters(Path folder) throws IOException {
    Schema schema = columns(2000, Type.INT);
    List<PixelsWriter> writers = new ArrayList<>();
    for (int i = 0; i < 120; i++) {
      writers.add(PixelsWriter.create(folder.resolve("f" + i), schema));
      writers.get(i).writeRow(Collections.nCopies(2000, i).toArray());
    }
    for (PixelsWriter writer : writers) {
      writer.commit();
    }

    for (int i = 0; i < writers.size(); i += 17) {
      try (PixelsReader reader = PixelsReader.open(folder.resolve("f" + i))) {
        assertThat(reader.rows(Scan.ALL)).containsExactly(Collections.nCopies(2000, i));
      }
    }
  }

  private static void crowdedWriters(Path folder) throws IOException {
    Schema schema = columns(1000, Type.STRING);
    Object[] row = Collections.nCopies(1000, "x".repeat(64).getBytes(UTF_8)).toArray();
    List<PixelsWriter> writers = new ArrayList<>();
    for (int i = 0; i < 200; i++) {
      writers.add(PixelsWriter.create(folder.resolve("f" + i), schema));
    }

    assertThatThrownBy(
            () -> {
              for (int i = 0; i < 100_000; i++) {
                writers.get(i % writers.size()).writeRow(row);
              }
            })
        .isInstanceOf(IOException.class)
        .hasMessageContainingAll("footers of the open files", "Sort the rows by partition");
    for (PixelsWriter writer : writers) {
      writer.abort();
    }
    assertThat(folder).isEmptyDirectory();
  }

  /** Each task has default row groups, so only the budget keeps the four within the heap. */
  private static void largeValues(Path folder) throws IOException {
    List<Path> files = Stream.of("a", "b", "c", "d").map(folder::resolve).toList();
    Parallel.map(files, file -> writeLargeValues(file, 60, Map.of()));

    for (Path file : files) {
      assertThat(Verification.of(file).metadata().rowCount()).isEqualTo(60);
    }
  }

  private static Path writeLargeValues(Path file, int rows, Map<String, String> settings)
      throws IOException {
    byte[] value = new byte[1 << 20];
    try (PixelsWriter writer =
        PixelsWriter.create(
            file, Schema.parse("id int, s string"), WriteOptions.from(settings::get))) {
      for (int id = 0; id < rows; id++) {
        ByteBuffer.wrap(value).putInt(id);
        writer.writeRow(id, value);
      }
      writer.commit();
    }
    return file;
  }

  private static void aggregates(Path folder) throws IOException {
    Path file = writeLargeValues(folder.resolve("f"), 170, SMALL_GROUPS);
    for (Aggregation aggregation :
        List.of(
            Aggregation.of(List.of("s"), List.of(Aggregate.max("id"))),
            Aggregation.of(List.of("id"), List.of(Aggregate.max("s"))))) {
      try (PixelsReader reader = PixelsReader.open(file)) {
        PartialAggregator partials =
            new PartialAggregator(reader, Scan.ALL, aggregation, (aggregate, row) -> null);
        int text = aggregation.groupColumns().contains("s") ? 0 : 1;
        long id = 0;
        for (Object[] row = partials.next(); row != null; row = partials.next(), id++) {
          assertThat(ByteBuffer.wrap((byte[]) row[text]).getInt()).isEqualTo(id);
          assertThat(row[1 - text]).isEqualTo(id);
        }
        assertThat(id).isEqualTo(170);
      }
    }
  }
}
