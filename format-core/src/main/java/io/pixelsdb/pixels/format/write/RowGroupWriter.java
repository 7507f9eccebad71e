package io.pixelsdb.pixels.format.write;

import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.vector.Batch;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Collects rows, and decides where pixels and row groups end. */
final class RowGroupWriter {
  // Buffers are measured each time they may have grown by half, within these bounds.
  private static final long MIN_MEASURE_BYTES = 4 << 10;
  private static final long MAX_MEASURE_BYTES = 1 << 20;

  private static final int MAX_SLICE_ROWS = 1024;

  private final Schema schema;
  private final WriteOptions options;
  private final FileAssembler assembler;
  private final Meter meter = new Meter();
  private final ColumnWriter[] columns;

  /** The columns, and then all that is nested in them. */
  private final ColumnWriter[] nodes;

  private long measureAfterBytes;
  private int pixelRows;
  private int groupRows;

  RowGroupWriter(Schema schema, WriteOptions options, FileAssembler assembler) {
    this.schema = schema;
    this.options = options;
    this.assembler = assembler;
    this.columns = new ColumnWriter[schema.size()];
    this.nodes = new ColumnWriter[schema.tree().size()];
    dropBuffers();
  }

  /** Adds a row. Returns true if it is time to report {@link #heldBytes}. */
  <T> boolean add(T row, RowEncoder<T> encoder) throws IOException {
    encoder.encode(row, columns);
    return count(1);
  }

  /**
   * Where the slice of a batch that begins at {@code from} ends: soon, and at the latest with the
   * pixel.
   */
  int sliceEnd(Batch batch, int from) {
    int to =
        from
            + Math.min(
                batch.size() - from, Math.min(MAX_SLICE_ROWS, options.pixelStride() - pixelRows));
    while (to - from > 1 && variableBytes(batch, from, to) > MAX_MEASURE_BYTES) {
      to = (from + to) >>> 1;
    }
    return to;
  }

  private long variableBytes(Batch batch, int from, int to) {
    return IntStream.range(0, columns.length)
        .mapToLong(i -> batch.vector(i).variableBytes(from, to))
        .sum();
  }

  /**
   * Adds a slice of a batch, column by column. Returns as {@link #add(Object, RowEncoder)} does.
   */
  boolean add(Batch batch, int from, int to) throws IOException {
    for (int i = 0; i < columns.length; i++) {
      columns[i].addRows(batch.vector(i), from, to);
    }
    return count(to - from);
  }

  private boolean count(int addedRows) throws IOException {
    groupRows += addedRows;
    pixelRows += addedRows;
    if (pixelRows == options.pixelStride()) {
      finishPixel();
      if (groupRows >= options.rowGroupRows()) {
        flush();
      }
    }
    meter.bytes += (long) addedRows * columns.length * Long.BYTES;
    if (meter.bytes < measureAfterBytes) {
      return false;
    }
    long buffered = Arrays.stream(nodes).mapToLong(ColumnWriter::bufferedBytes).sum();
    long room = options.rowGroupBytes() - buffered;
    if (room <= 0 || Arrays.stream(nodes).anyMatch(ColumnWriter::isFull)) {
      flush();
    }
    meter.bytes = 0;
    measureAfterBytes =
        Math.min(Math.min(room, MAX_MEASURE_BYTES), Math.max(MIN_MEASURE_BYTES, buffered / 2));
    return true;
  }

  long heldBytes() {
    return Arrays.stream(nodes).mapToLong(ColumnWriter::heldBytes).sum();
  }

  /** Writes the collected rows, if any, as a row group. The buffers stay for the next. */
  void flush() throws IOException {
    if (pixelRows > 0) {
      finishPixel();
    }
    if (groupRows > 0) {
      assembler.writeRowGroup(nodes, groupRows);
      groupRows = 0;
    }
  }

  /** Frees the buffers, and with them any rows that were not flushed. */
  void dropBuffers() {
    System.arraycopy(
        ColumnWriter.createAll(schema.tree(), options, meter), 0, nodes, 0, nodes.length);
    System.arraycopy(nodes, 0, columns, 0, columns.length);
    measureAfterBytes = 0;
  }

  private void finishPixel() {
    for (ColumnWriter column : columns) {
      column.finishPixel(pixelRows);
    }
    pixelRows = 0;
  }
}
