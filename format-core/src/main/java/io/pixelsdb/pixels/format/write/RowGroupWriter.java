package io.pixelsdb.pixels.format.write;

import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.vector.Batch;
import io.pixelsdb.pixels.format.vector.BytesVector;
import java.io.IOException;
import java.util.Arrays;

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
  private long measureAfterBytes;
  private int pixelRows;
  private int groupRows;

  RowGroupWriter(Schema schema, WriteOptions options, FileAssembler assembler) {
    this.schema = schema;
    this.options = options;
    this.assembler = assembler;
    this.columns = new ColumnWriter[schema.size()];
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
    long bytes = 0;
    for (int i = 0; i < columns.length; i++) {
      if (batch.vector(i) instanceof BytesVector) {
        int[] lengths = ((BytesVector) batch.vector(i)).lengths();
        for (int row = from; row < to; row++) {
          bytes += lengths[row];
        }
      }
    }
    return from + (int) Math.max(1, (to - from) / (1 + bytes / MAX_MEASURE_BYTES));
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
    long buffered = Arrays.stream(columns).mapToLong(ColumnWriter::bufferedBytes).sum();
    long room = options.rowGroupBytes() - buffered;
    if (room <= 0) {
      flush();
    }
    meter.bytes = 0;
    measureAfterBytes =
        Math.min(Math.min(room, MAX_MEASURE_BYTES), Math.max(MIN_MEASURE_BYTES, buffered / 2));
    return true;
  }

  long heldBytes() {
    return Arrays.stream(columns).mapToLong(ColumnWriter::heldBytes).sum();
  }

  /** Writes the collected rows, if any, as a row group. The buffers stay for the next. */
  void flush() throws IOException {
    if (pixelRows > 0) {
      finishPixel();
    }
    if (groupRows > 0) {
      assembler.writeRowGroup(columns, groupRows);
      groupRows = 0;
    }
  }

  /** Frees the buffers, and with them any rows that were not flushed. */
  void dropBuffers() {
    Arrays.setAll(columns, i -> ColumnWriter.create(schema.column(i), options, meter));
    measureAfterBytes = 0;
  }

  private void finishPixel() {
    for (ColumnWriter column : columns) {
      column.finishPixel(pixelRows);
    }
    pixelRows = 0;
  }
}
