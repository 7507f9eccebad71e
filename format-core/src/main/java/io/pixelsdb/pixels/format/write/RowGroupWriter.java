package io.pixelsdb.pixels.format.write;

import io.pixelsdb.pixels.format.schema.ColumnTree;
import io.pixelsdb.pixels.format.schema.Limits;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.vector.Batch;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Collects rows, and decides where pixels and row groups end. */
final class RowGroupWriter {
  // Buffers are measured each time they may have grown by half, within these bounds.
  private static final long MIN_MEASURE_BYTES = 4 << 10;
  private static final long MAX_MEASURE_BYTES = 1 << 20;

  private static final int MAX_SLICE_ROWS = 1024;
  private static final int MAX_SLICE_VALUES = 1 << 20;

  /** The pixels of all columns together. Each takes at most 200 bytes of the row group's footer. */
  private static final int MAX_GROUP_PIXELS = Limits.MAX_FOOTER_BYTES / 512;

  private static final ChunkWriter[] NONE = {};

  private final Schema schema;
  private final WriteOptions options;
  private final FileAssembler assembler;
  private final Meter meter = new Meter();

  /** A row group ends with the pixel that reaches this many rows. */
  private final long fullRows;

  /** The values that each row has, without the elements of arrays and maps. */
  private final int rowWidth;

  /** Made for the first row that needs them, so that an idle writer has none. */
  private ChunkWriter[] columns = NONE;

  /** Each column, followed by all that is nested in it. Their chunks lie in this order. */
  private List<ChunkWriter> nodes = Collections.emptyList();

  /** For a wide table. Its rows are not counted until it is drained. */
  private @Nullable RowBuffer buffer;

  private long measureAfterBytes;
  private int pixelRows;
  private int groupRows;

  /** How much more the columns' arrays may grow while the current pixel is encoded. */
  private long encodingRoom;

  RowGroupWriter(Schema schema, WriteOptions options, FileAssembler assembler) {
    ColumnTree tree = schema.tree();
    this.schema = schema;
    this.options = options;
    this.assembler = assembler;
    this.fullRows =
        Math.min(
            options.rowGroupRows(),
            (long) (MAX_GROUP_PIXELS / tree.size()) * options.pixelStride());
    this.rowWidth =
        (int) IntStream.range(0, tree.size()).filter(node -> !tree.isRepeated(node)).count();
  }

  /** Adds a row. Returns true if it is time to report {@link #claimedBytes}. */
  <T> boolean add(T row, RowEncoder<T> encoder) throws IOException {
    if (buffer == null) {
      encoder.encode(row, columns());
      if (RowBuffer.isWorthwhile(columns.length, groupRows)) {
        buffer = new RowBuffer(columns);
      }
      return count(1);
    }
    encoder.encode(row, buffer.columns);
    meter.rowMark++;
    boolean endsPixel = pixelRows + buffer.endRow() == options.pixelStride();
    // Large and nested values pass the buffer by, and so show in the meter.
    return (endsPixel || buffer.isFull() || meter.bytes >= measureAfterBytes) && drain();
  }

  /** Must come before a batch. Returns as {@link #add(Object, RowEncoder)} does. */
  boolean drain() throws IOException {
    return buffer != null && count(buffer.drain());
  }

  /**
   * Where the slice of a batch that begins at {@code from} ends: soon, and at the latest with the
   * pixel.
   */
  int sliceEnd(Batch batch, int from) {
    int most = Math.min(MAX_SLICE_ROWS, MAX_SLICE_VALUES / rowWidth);
    int to =
        from + Math.min(batch.size() - from, Math.min(most, options.pixelStride() - pixelRows));
    while (to - from > 1 && variableBytes(batch, from, to) > MAX_MEASURE_BYTES) {
      to = (from + to) >>> 1;
    }
    return to;
  }

  private static long variableBytes(Batch batch, int from, int to) {
    return IntStream.range(0, batch.columnCount())
        .mapToLong(i -> batch.vector(i).variableBytes(from, to))
        .sum();
  }

  /**
   * Adds a slice of a batch, column by column. Returns as {@link #add(Object, RowEncoder)} does.
   */
  boolean add(Batch batch, int from, int to) throws IOException {
    ChunkWriter[] targets = columns();
    for (int i = 0; i < targets.length; i++) {
      targets[i].addRows(batch.vector(i), from, to);
    }
    return count(to - from);
  }

  private ChunkWriter[] columns() {
    if (columns.length == 0) {
      ColumnTree tree = schema.tree();
      ChunkWriter[] all = ChunkWriter.createAll(tree, options, meter);
      columns = Arrays.copyOf(all, schema.size());
      nodes = new ArrayList<>(all.length);
      for (int column = 0; column < columns.length; column++) {
        tree.subtree(column).forEach(node -> nodes.add(all[node]));
      }
    }
    return columns;
  }

  private boolean count(int addedRows) throws IOException {
    groupRows += addedRows;
    pixelRows += addedRows;
    meter.rowMark++;
    meter.bytes += (long) addedRows * rowWidth * Long.BYTES;
    if (pixelRows == options.pixelStride()) {
      endPixel(groupRows >= fullRows);
    }
    if (meter.bytes < measureAfterBytes) {
      return false;
    }
    measure();
    return true;
  }

  private void measure() throws IOException {
    long buffered = nodes.stream().mapToLong(ChunkWriter::bufferedBytes).sum();
    if (buffered >= options.rowGroupBytes() || nodes.stream().anyMatch(ChunkWriter::isFull)) {
      flush();
      buffered = 0;
    }
    meter.bytes = 0;
    meter.room = Limits.MAX_GROUP_BYTES - buffered;
    measureAfterBytes =
        Math.min(
            Math.min(options.rowGroupBytes() - buffered, MAX_MEASURE_BYTES),
            Math.max(MIN_MEASURE_BYTES, buffered / 2));
  }

  /**
   * What it holds and is about to take. A growing array exists twice, so a budget that heard of it
   * afterwards would be too late.
   */
  long claimedBytes() {
    return heldBytes() + nodes.stream().mapToLong(ChunkWriter::imminentBytes).sum();
  }

  private long heldBytes() {
    return nodes.stream().mapToLong(ChunkWriter::heldBytes).sum()
        + (buffer == null ? 0 : buffer.heldBytes());
  }

  /** Writes the collected rows, if any, as a row group. */
  void flush() throws IOException {
    int drained = buffer == null ? 0 : buffer.drain();
    groupRows += drained;
    pixelRows += drained;
    if (groupRows > 0) {
      endPixel(/* endsGroup= */ true);
    }
  }

  /** Frees the buffers, and with them any rows that were not flushed. */
  void dropBuffers() {
    // The array may still be on the stack, or with an encoder.
    Arrays.fill(columns, null);
    if (buffer != null) {
      Arrays.fill(buffer.columns, null);
    }
    buffer = null;
    columns = NONE;
    nodes = Collections.emptyList();
    measureAfterBytes = 0;
  }

  /**
   * Encoding takes memory that no measuring foresees, and takes it in all columns at once. Where
   * that is much, the row group ends, and each column is freed as soon as it is written.
   */
  private void endPixel(boolean endsGroup) throws IOException {
    long budget = options.budget().limitBytes();
    encodingRoom = Math.min(budget / 4, endsGroup ? budget / 2 - heldBytes() : budget);
    Arrays.stream(columns).forEach(column -> column.expectedRows = pixelRows);
    int encoded = pixelRows == 0 ? nodes.size() : 0;
    pixelRows = 0;
    while (!endsGroup && encodingRoom >= 0 && encoded < nodes.size()) {
      encodePixel(nodes.get(encoded++));
    }
    if (endsGroup || encodingRoom < 0) {
      writeRowGroup(encoded);
    }
  }

  /** The first nodes have encoded their last pixel already. */
  private void writeRowGroup(int encoded) throws IOException {
    RowGroupEntries entries = new RowGroupEntries(nodes.size(), groupRows);
    Deque<ChunkWriter> unwritten = new ArrayDeque<>(nodes);
    for (int place = 0; !unwritten.isEmpty(); place++) {
      ChunkWriter node = unwritten.remove();
      if (place >= encoded) {
        encodePixel(node);
      }
      if (encodingRoom < 0) {
        dropBuffers();
      }
      assembler.writeChunk(node, entries);
    }
    assembler.addRowGroup(entries);
    groupRows = 0;
  }

  private void encodePixel(ChunkWriter node) {
    long before = node.arrayBytes();
    node.finishPixel();
    encodingRoom -= node.arrayBytes() - before;
  }
}
