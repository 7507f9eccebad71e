package io.pixelsdb.pixels.format.write;

import io.pixelsdb.pixels.format.internal.codec.ByteSink;
import io.pixelsdb.pixels.format.internal.codec.Slices;
import io.pixelsdb.pixels.format.internal.wire.ChunkMessages;
import io.pixelsdb.pixels.format.internal.wire.Wire;
import io.pixelsdb.pixels.format.internal.wire.WireTypes;
import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.ColumnTree;
import io.pixelsdb.pixels.format.settings.Settings;
import io.pixelsdb.pixels.format.vector.Vector;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Collects a pixel's values of one column, and encodes them together. Pixels, nulls and the chunk's
 * frame are handled here; a subclass adds the values of its storage.
 */
abstract class ChunkWriter extends ColumnWriter {
  private static final int NULLS_ALIGNMENT = 8;
  private static final ChunkWriter[] NO_FIELDS = {};

  /** About the memory of a writer without values, which adds up in wide tables. */
  private static final int EMPTY_BYTES = 600;

  /** Its number in the schema's tree. */
  int node;

  /** The rows that its pixel must have. Whatever encloses it sets this when the pixel ends. */
  int expectedRows;

  final WriteOptions options;

  /** The chunk's value area. */
  final ByteSink values = new ByteSink();

  // The current pixel. A subclass holds its non-null values without gaps.
  final BitSet nulls = new BitSet();
  int nullCount;
  int valueCount;

  /** Whether the chunk's null rows get slots. It is settled with the first pixel. */
  boolean padded;

  /** If not null, a subclass adds the hashes of each pixel's values. */
  final @Nullable BloomFilterWriter bloomFilter;

  /** The fields of a struct, which are null where it is. */
  ChunkWriter[] fields = NO_FIELDS;

  private final ByteSink bitmaps = new ByteSink();
  private Wire.ChunkIndex.Builder index = Wire.ChunkIndex.newBuilder();
  private final StatisticsMerger statistics = new StatisticsMerger();

  ChunkWriter(Column column, WriteOptions options) {
    super(column);
    this.options = options;
    this.bloomFilter = wantsBloomFilter(column, options) ? new BloomFilterWriter() : null;
  }

  private static boolean wantsBloomFilter(Column column, WriteOptions options) {
    return options.bloomFilterColumns().contains(column.name());
  }

  /** Refuses a Bloom filter for a column that can have none. */
  static void checkBloomFilters(ColumnTree tree, WriteOptions options) {
    for (int node = 0; !options.bloomFilterColumns().isEmpty() && node < tree.size(); node++) {
      Column column = Column.of(tree.path(node), tree.type(node));
      if (wantsBloomFilter(column, options)
          && (tree.isRepeated(node) || !WireTypes.allowsBloomFilter(column.type()))) {
        throw new IllegalArgumentException(
            Settings.BLOOM_FILTER_COLUMNS.key()
                + " names column '"
                + column.name()
                + "', but "
                + (tree.isRepeated(node) ? "an element" : "its type " + column.type())
                + " can have no Bloom filter");
      }
    }
  }

  /** Returns a writer for each node of the tree. */
  static ChunkWriter[] createAll(ColumnTree tree, WriteOptions options, Meter meter) {
    ChunkWriter[] writers = new ChunkWriter[tree.size()];
    for (int node = writers.length - 1; node >= 0; node--) {
      Column column = Column.of(tree.path(node), tree.type(node));
      ChunkWriter[] children =
          Arrays.copyOfRange(
              writers, tree.child(node, 0), tree.child(node, column.type().children().size()));
      writers[node] = create(column, children, options, meter);
      writers[node].node = node;
    }
    return writers;
  }

  private static ChunkWriter create(
      Column column, ChunkWriter[] children, WriteOptions options, Meter meter) {
    switch (column.type().storage()) {
      case LONG:
        return new LongColumnWriter(column, options);
      case DOUBLE:
        return new DoubleColumnWriter(column, options);
      case WIDE_DECIMAL:
        return new WideDecimalColumnWriter(column, options);
      case BYTES:
        return (column.type().isText()
                ? options.level() != WriteOptions.Level.PLAIN
                : options.level() == WriteOptions.Level.PACKED)
            ? new DictionaryColumnWriter(column, options, meter)
            : new PlainBytesColumnWriter(column, options, meter);
      case NESTED:
        return new NestedColumnWriter(column, children, options, meter);
      default:
        throw Column.cannotStore(column.name(), column.type());
    }
  }

  @Override
  public final void addNull() {
    nulls.set(valueCount + nullCount++);
    for (ChunkWriter field : fields) {
      field.addNull();
    }
  }

  /** Adds rows [from, to) of a vector of the column's type. */
  final void addRows(Vector vector, int from, int to) {
    int start = from;
    for (int row = from; vector.mayHaveNulls() && row < to; row++) {
      if (vector.isNull(row)) {
        addValues(vector, start, row);
        addNull();
        start = row + 1;
      }
    }
    addValues(vector, start, to);
  }

  /** Adds rows [from, to), of which none is null. */
  abstract void addValues(Vector vector, int from, int to);

  /** Appends the pixel's values to {@link #values}, and fills in their typed statistic. */
  abstract void encodePixel(Wire.ColumnStatistic.Builder statistic);

  /** Writes what follows the bitmaps, returns the chunk's encoding, and forgets the chunk. */
  abstract Wire.ChunkEncoding finishEncoding(ChunkOutput out, Wire.ChunkIndex.Builder index)
      throws IOException;

  /** The bytes that the subclass would write beyond {@link #values}, its open pixel included. */
  abstract long pendingBytes();

  /** The memory of the subclass's arrays. */
  abstract long arrayBytes();

  /** Where the next pixel begins in the value area. */
  int nextPixelPosition() {
    return values.size();
  }

  /** Whether the row group must end, however few bytes it has. */
  boolean isFull() {
    return false;
  }

  final boolean isFirstPixel() {
    return index.getPixelStatisticsCount() == 0;
  }

  final int rowCount() {
    return valueCount + nullCount;
  }

  final long bufferedBytes() {
    return (long) values.size() + bitmaps.size() + pendingBytes();
  }

  final long heldBytes() {
    long indexBytes = 160L * index.getPixelStatisticsCount();
    return (long) values.array().length
        + bitmaps.array().length
        + nulls.size() / 8
        + EMPTY_BYTES
        + indexBytes
        + arrayBytes()
        + (bloomFilter == null ? 0 : bloomFilter.heldBytes());
  }

  /** The memory that its next rows may take at once, beside {@link #heldBytes}. */
  long imminentBytes() {
    return values.imminentBytes();
  }

  /** The values that one of its own stands for: itself and, at any depth, its fields. */
  final int valueWidth() {
    return 1 + Arrays.stream(fields).mapToInt(ChunkWriter::valueWidth).sum();
  }

  /** Encodes its own values of the pixel, but not those of its children. */
  void finishPixel() {
    if (rowCount() != expectedRows) {
      throw new IllegalStateException(
          "Column '"
              + column.name()
              + "' got "
              + rowCount()
              + " values for "
              + expectedRows
              + " rows");
    }
    Wire.ColumnStatistic.Builder statistic =
        Wire.ColumnStatistic.newBuilder().setRowCount(expectedRows).setHasNull(nullCount > 0);
    index.addPixelPositions(nextPixelPosition());
    encodePixel(statistic);
    if (nullCount > 0) {
      statistic.setNullCount(nullCount);
      bitmaps.putBits(nulls, expectedRows);
    }
    Wire.ColumnStatistic built = statistic.build();
    statistics.add(built);
    index.addPixelStatistics(Wire.PixelStatistic.newBuilder().setStatistic(built));
    nulls.clear();
    nullCount = 0;
    valueCount = 0;
  }

  /** Writes the finished pixels as a chunk, and starts the next. */
  final ChunkMessages finishChunk(ChunkOutput out) throws IOException {
    out.beginChunk();
    values.align(NULLS_ALIGNMENT);
    out.write(values, index.getPixelPositionsList());
    index
        .setNullsOffset(values.size())
        .setNullsAlignment(NULLS_ALIGNMENT)
        .setLittleEndian(true)
        .setNullsPadding(padded);
    out.write(bitmaps);
    Wire.ChunkEncoding encoding = finishEncoding(out, index);
    out.endChunk(index);
    if (bloomFilter != null) {
      byte[] filter = bloomFilter.finish();
      index
          .getBloomFilterBuilder()
          .setOffset(out.position())
          .setLength(filter.length)
          .setChecksum(Slices.checksum(filter, 0, filter.length));
      out.writeUnsummed(filter, 0, filter.length);
    }
    ChunkMessages chunk = new ChunkMessages(index.build(), encoding, statistics.finish());
    index = Wire.ChunkIndex.newBuilder();
    values.truncate(0);
    bitmaps.truncate(0);
    return chunk;
  }

  /** The next size for an array that holds a pixel's values. Small files keep small arrays. */
  final int grownCapacity() {
    int grown = Math.max(16, valueCount + valueCount / 2);
    // Only the elements of arrays and maps outnumber the stride.
    return valueCount < options.pixelStride() ? Math.min(options.pixelStride(), grown) : grown;
  }

  /** Whether slots for nulls are worth their bytes: they let a reader copy values in bulk. */
  final boolean isMostlyValues() {
    return valueCount >= nullCount;
  }

  /** Gives the pixel's null rows slots with the value 0, in the array or a longer copy. */
  final long[] withNullSlots(long[] dense) {
    long[] slots = dense.length < rowCount() ? Arrays.copyOf(dense, rowCount()) : dense;
    int from = valueCount - 1;
    for (int row = rowCount() - 1; row > from; row--) {
      slots[row] = nulls.get(row) ? 0 : slots[from--];
    }
    return slots;
  }

  static Wire.ChunkEncoding encoding(int kind) {
    return Wire.ChunkEncoding.newBuilder().setKind(kind).build();
  }
}
