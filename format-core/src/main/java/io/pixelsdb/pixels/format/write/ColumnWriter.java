package io.pixelsdb.pixels.format.write;

import io.pixelsdb.pixels.format.internal.codec.ByteSink;
import io.pixelsdb.pixels.format.internal.codec.Int128;
import io.pixelsdb.pixels.format.internal.codec.Slices;
import io.pixelsdb.pixels.format.internal.wire.ChunkMessages;
import io.pixelsdb.pixels.format.internal.wire.Wire;
import io.pixelsdb.pixels.format.internal.wire.WireTypes;
import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.ColumnTree;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.schema.Values;
import io.pixelsdb.pixels.format.settings.Settings;
import io.pixelsdb.pixels.format.vector.Vector;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Takes the values of one column, each by the method that suits its {@link Type#storage}. A value
 * that does not fit the type fails the write, at the latest when the file is committed.
 *
 * <p>It collects a pixel's values and encodes them together. Pixels, nulls and the chunk's frame
 * are handled here; a subclass adds the values of its storage.
 */
public abstract class ColumnWriter {
  private static final int NULLS_ALIGNMENT = 8;
  private static final ColumnWriter[] NO_FIELDS = {};

  /** About the memory of a writer without values, which adds up in wide tables. */
  private static final int EMPTY_BYTES = 600;

  /** Its number in the schema's tree. */
  int node;

  /** The rows that its pixel must have. Whatever encloses it sets this when the pixel ends. */
  int expectedRows;

  final Column column;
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
  ColumnWriter[] fields = NO_FIELDS;

  private final ByteSink bitmaps = new ByteSink();
  private Wire.ChunkIndex.Builder index = Wire.ChunkIndex.newBuilder();
  private final StatisticsMerger statistics = new StatisticsMerger();

  ColumnWriter(Column column, WriteOptions options) {
    this.column = column;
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
  static ColumnWriter[] createAll(ColumnTree tree, WriteOptions options, Meter meter) {
    ColumnWriter[] writers = new ColumnWriter[tree.size()];
    for (int node = writers.length - 1; node >= 0; node--) {
      Column column = Column.of(tree.path(node), tree.type(node));
      ColumnWriter[] children =
          Arrays.copyOfRange(
              writers, tree.child(node, 0), tree.child(node, column.type().children().size()));
      writers[node] = create(column, children, options, meter);
      writers[node].node = node;
    }
    return writers;
  }

  private static ColumnWriter create(
      Column column, ColumnWriter[] children, WriteOptions options, Meter meter) {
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

  public final void addNull() {
    nulls.set(valueCount + nullCount++);
    for (ColumnWriter field : fields) {
      field.addNull();
    }
  }

  /** Adds an integer, a boolean as 0 or 1, a date, a time, or an unscaled decimal. */
  public void addLong(long value) {
    throw wrongStorage("a long");
  }

  public void addDouble(double value) {
    throw wrongStorage("a double");
  }

  /** Adds an unscaled decimal as the words of a 128-bit integer. */
  public void addWideDecimal(long high, long low) {
    throw wrongStorage("a wide decimal");
  }

  /** Adds UTF-8 text or a binary value. The bytes are copied. */
  public void addBytes(byte[] source, int start, int length) {
    throw wrongStorage("bytes");
  }

  /** Adds a struct. Each {@link #child} must then get one value. */
  public void addStruct() {
    throw wrongStorage("a struct");
  }

  /** Adds an array or map. Each {@link #child} must then get this many values. */
  public void addCollection(int length) {
    throw wrongStorage("an array or map");
  }

  /** The writer of one of the type's {@link Type#children}. */
  public ColumnWriter child(int position) {
    throw wrongStorage("nested values");
  }

  /** Adds null, or one of the objects that {@link Values} lists. */
  public final void addObject(@Nullable Object value) {
    if (value == null) {
      addNull();
    } else {
      addNonNull(value);
    }
  }

  void addNonNull(Object value) {
    Type.Storage storage = column.type().storage();
    if (storage == Type.Storage.BYTES) {
      byte[] bytes = Values.toBytes(column, value);
      addBytes(bytes, 0, bytes.length);
    } else if (storage == Type.Storage.DOUBLE) {
      addDouble(Values.toDouble(column, value));
    } else {
      addUnits(Values.toUnits(column, value), value);
    }
  }

  private void addUnits(BigDecimal units, Object value) {
    boolean wide = column.type().storage() == Type.Storage.WIDE_DECIMAL;
    if (units.signum() != 0 && units.precision() - units.scale() > 38) {
      throw doesNotFit(value);
    }
    try {
      if (wide) {
        BigInteger unscaled = units.toBigIntegerExact();
        addWideDecimal(Int128.high(unscaled), unscaled.longValue());
      } else {
        addLong(units.longValueExact());
      }
    } catch (ArithmeticException e) {
      throw doesNotFit(value);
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

  Type declaredType() {
    return column.type();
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
    return 1 + Arrays.stream(fields).mapToInt(ColumnWriter::valueWidth).sum();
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

  final IllegalArgumentException doesNotFit(Object value) {
    return new IllegalArgumentException(
        "Column '" + column.name() + "' of type " + column.type() + " cannot hold " + value);
  }

  final IllegalArgumentException wrongStorage(String given) {
    return new IllegalArgumentException(
        "Column '" + column.name() + "' of type " + declaredType() + " cannot take " + given);
  }
}
