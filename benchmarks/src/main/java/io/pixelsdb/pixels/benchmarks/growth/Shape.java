package io.pixelsdb.pixels.benchmarks.growth;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.write.ColumnWriter;
import io.pixelsdb.pixels.format.write.PixelsWriter;
import io.pixelsdb.pixels.format.write.WriteOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** The size of a table. Its even columns hold numbers, and its odd ones text. */
record Shape(int rowsPerFile, int columns, int filesPerPartition, int partitions) {
  static final int FACTOR = 10;

  /** What grows. Every file keeps its size, unless it is the rows or the columns. */
  enum Dimension {
    ROWS,
    COLUMNS,
    FILES,
    PARTITIONS;

    String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The values of text columns. A column uses a part of them, so some have few and some many. */
  private static final byte[][] WORDS =
      IntStream.range(0, 4096).mapToObj(i -> ("word " + i).getBytes(UTF_8)).toArray(byte[][]::new);

  Shape times(int factor, Dimension dimension) {
    return new Shape(
        dimension == Dimension.ROWS ? rowsPerFile * factor : rowsPerFile,
        dimension == Dimension.COLUMNS ? columns * factor : columns,
        dimension == Dimension.FILES ? filesPerPartition * factor : filesPerPartition,
        dimension == Dimension.PARTITIONS ? partitions * factor : partitions);
  }

  Shape scaled(double scale) {
    return new Shape(
        (int) Math.max(1, rowsPerFile * scale), columns, filesPerPartition, partitions);
  }

  long rowCount() {
    return (long) rowsPerFile * filesPerPartition * partitions;
  }

  Schema schema() {
    return Schema.of(
        IntStream.range(0, columns)
            .mapToObj(i -> Column.of("c" + i, i % 2 == 0 ? Type.BIGINT : Type.STRING))
            .toList());
  }

  /** Writes the table anew, with a file open in each partition at once, as unsorted rows need. */
  void write(Path folder, WriteOptions options) throws IOException {
    Schema schema = schema();
    for (int file = 0; file < filesPerPartition; file++) {
      List<PixelsWriter> writers = new ArrayList<>();
      for (int partition = 0; partition < partitions; partition++) {
        Path path = folder.resolve("p=" + partition).resolve("part-" + file + ".pxl");
        writers.add(PixelsWriter.create(path, schema, options));
      }
      for (int row = 0; row < rowsPerFile; row++) {
        for (PixelsWriter writer : writers) {
          writer.write(row, Shape::encode);
        }
      }
      for (PixelsWriter writer : writers) {
        writer.commit();
      }
    }
  }

  /** The first column is the row's number in its file. */
  private static void encode(int row, ColumnWriter[] columns) {
    columns[0].addLong(row);
    for (int i = 1; i < columns.length; i++) {
      int mixed = ((row + i) * 0x9E3779B1) >>> 8;
      if (i % 2 == 0) {
        columns[i].addLong(mixed);
      } else {
        byte[] word = WORDS[mixed % (i % 4 == 1 ? 16 : WORDS.length)];
        columns[i].addBytes(word, 0, word.length);
      }
    }
  }
}
