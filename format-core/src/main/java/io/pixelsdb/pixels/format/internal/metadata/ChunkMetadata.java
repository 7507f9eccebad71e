package io.pixelsdb.pixels.format.internal.metadata;

import static io.pixelsdb.pixels.format.internal.codec.MalformedException.check;

import io.pixelsdb.pixels.format.error.CorruptFileException;
import io.pixelsdb.pixels.format.error.UnsupportedFeatureException;
import io.pixelsdb.pixels.format.internal.codec.BlockCodec;
import io.pixelsdb.pixels.format.internal.codec.BloomFilter;
import io.pixelsdb.pixels.format.internal.codec.Slices;
import io.pixelsdb.pixels.format.internal.wire.ChunkMessages;
import io.pixelsdb.pixels.format.internal.wire.Layout;
import io.pixelsdb.pixels.format.internal.wire.Wire;
import io.pixelsdb.pixels.format.internal.wire.WireTypes;
import io.pixelsdb.pixels.format.io.InputFile;
import io.pixelsdb.pixels.format.io.Read;
import io.pixelsdb.pixels.format.schema.Limits;
import io.pixelsdb.pixels.format.schema.Type;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One column of one row group. All offsets but {@link #fileOffset} count from the chunk's start, in
 * bytes before compression.
 */
public final class ChunkMetadata {
  private final RowGroup rowGroup;
  private final int column;
  private final Wire.ChunkIndex index;
  private final Wire.ChunkEncoding encodingMessage;
  private final PixelRows rows;
  private final Blocks blocks;
  private final @Nullable BlockCodec codec;
  private final Encoding encoding;
  private final OptionalInt dictionarySize;
  private @Nullable Boolean hasNulls;

  ChunkMetadata(
      RowGroup rowGroup,
      int column,
      PixelRows rows,
      Wire.ChunkIndex index,
      Wire.ChunkEncoding encoding)
      throws UnsupportedFeatureException {
    this.rowGroup = rowGroup;
    this.column = column;
    this.rows = rows;
    this.index = index;
    this.encodingMessage = encoding;
    check(
        fileOffset() >= 0
            && storedLength() >= 0
            && fileOffset() <= rowGroup.file.tailOffset - storedLength(),
        "it lies outside the file");
    BlockCodec named = BlockCodec.withNumber(index.getCodec()).orElse(null);
    if (index.hasCodec() && named == null) {
      throw unsupported("the codec " + BlockCodec.describe(index.getCodec()));
    }
    this.blocks = new Blocks(index, rowGroup.file.marked);
    this.codec = length() > storedLength() ? named : null;
    this.encoding = parse(encoding);
    this.dictionarySize =
        encoding.hasDictionarySize() && encoding.getKind() == Layout.ENCODING_DICTIONARY
            ? OptionalInt.of(encoding.getDictionarySize())
            : OptionalInt.empty();
    if (!index.hasLittleEndian() && isEarlyLayout()) {
      throw unsupported("a chunk layout from before upstream's release 0.1.0");
    }
    validate();
  }

  private Encoding parse(Wire.ChunkEncoding message) throws UnsupportedFeatureException {
    check(message.hasKind(), "it has no encoding");
    int kind = message.getKind();
    int cascade = message.getCascade().getKind();
    boolean extended = rowGroup.file.version() > 1;
    boolean isDictionary =
        kind == Layout.ENCODING_DICTIONARY
            && (type().isText() || (extended && type().equals(Type.BINARY)));
    if (kind == Layout.ENCODING_NONE) {
      return Encoding.PLAIN;
    } else if (kind == Layout.ENCODING_RUNLENGTH && WireTypes.allowsRuns(type())) {
      return Encoding.RUNS;
    } else if (isDictionary && cascade == Layout.ENCODING_NONE) {
      return Encoding.DICTIONARY;
    } else if (isDictionary && cascade == Layout.ENCODING_RUNLENGTH) {
      return Encoding.DICTIONARY_RUNS;
    } else if (kind == Layout.ENCODING_PACKED && extended && WireTypes.allowsPacking(type())) {
      return Encoding.PACKED;
    }
    throw unsupported(
        "encoding "
            + kind
            + (cascade == 0 ? "" : " with cascade " + cascade)
            + " for type "
            + type());
  }

  private UnsupportedFeatureException unsupported(String feature) {
    return new UnsupportedFeatureException(
        rowGroup.file.fileName, feature + " (" + rowGroup.place(column) + ")");
  }

  private void validate() {
    check(
        nullsOffset() >= 0 && nullsOffset() <= length() && index.getNullsAlignment() >= 0,
        "its null bitmaps lie outside it");
    check(
        !hasBloomFilter() || WireTypes.allowsBloomFilter(rowGroup.file.tree.type(column)),
        "its type can have no Bloom filter");
    int pixels = rows.pixelCount();
    checkRising(index.getPixelPositionsList(), 0, nullsOffset());
    if (hasEntryPerValue()) {
      check(
          encoding == Encoding.DICTIONARY_RUNS
              && index.getPixelEntryPositionsCount() == pixels + 1
              && index.getPixelEndRunPositionsCount() == pixels + 1,
          "its dictionary index does not fit it");
      checkRising(index.getPixelEntryPositionsList(), nullsOffset(), length());
      checkRising(index.getPixelEndRunPositionsList(), entryPosition(pixels), length());
    }
  }

  private static void checkRising(List<Integer> positions, int first, int last) {
    int previous = first;
    for (int position : positions) {
      check(position >= previous && position <= last, "its pixel positions are out of order");
      previous = position;
    }
  }

  public RowGroup rowGroup() {
    return rowGroup;
  }

  /** The type of its own values: for an array, map or struct, that of lengths. */
  public Type type() {
    return rowGroup.file.tree.chunkType(column);
  }

  public PixelRows rows() {
    return rows;
  }

  /** For an array or map: the rows of its children, by the sums of its lengths. */
  public PixelRows elementRows() throws CorruptFileException {
    int[] firstRows = new int[rows.pixelCount() + 1];
    for (int pixel = 0; pixel < rows.pixelCount(); pixel++) {
      long elements = pixelMessage(pixel).getIntegers().getSum();
      if (elements < 0 || elements > Limits.MAX_CHUNK_ELEMENTS - firstRows[pixel]) {
        throw damage("it claims more than " + Limits.MAX_CHUNK_ELEMENTS + " elements", null);
      }
      firstRows[pixel + 1] = firstRows[pixel] + (int) elements;
    }
    return new PixelRows(firstRows);
  }

  public Blocks blocks() {
    return blocks;
  }

  /** Null if none of its blocks is compressed. */
  public @Nullable BlockCodec codec() {
    return codec;
  }

  public Encoding encoding() {
    return encoding;
  }

  public long fileOffset() {
    return index.getOffset();
  }

  public int length() {
    return blocks.offset(blocks.count());
  }

  /** Its bytes in the file. */
  public int storedLength() {
    return index.getLength();
  }

  /** Where the value area, rounded up to the alignment, ends and the null bitmaps begin. */
  public int nullsOffset() {
    return index.getNullsOffset();
  }

  /** Whether values that end at this offset fill the value area. */
  public boolean isValueAreaEnd(long offset) {
    long alignment = Math.max(1, index.getNullsAlignment());
    return (offset + alignment - 1) / alignment * alignment == nullsOffset();
  }

  /** Where a pixel's values begin; for the pixel after the last, {@link #nullsOffset}. */
  public int pixelPosition(int pixel) {
    return pixel < index.getPixelPositionsCount() ? index.getPixelPositions(pixel) : nullsOffset();
  }

  /** Whether the chunk is from upstream's release 0.1.0 or the weeks after it. */
  public boolean isEarlyLayout() {
    return !index.hasNullsAlignment();
  }

  /** The order of the bytes in fixed-width numbers. */
  public ByteOrder byteOrder() {
    if (type().kind() == Type.Kind.VECTOR) {
      return ByteOrder.BIG_ENDIAN;
    }
    boolean ignoresFlag =
        isEarlyLayout()
            && (type().storage() == Type.Storage.DOUBLE || type().kind() == Type.Kind.DECIMAL);
    return ignoresFlag || index.getLittleEndian() ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
  }

  /** Whether bitmaps and booleans start at the least significant bit of a byte. */
  public boolean isLowBitFirst() {
    return index.getLittleEndian() && !isEarlyLayout();
  }

  /** Whether null rows have slots in the value area. */
  public boolean isPadded() {
    if (!index.getNullsPadding()
        || (encoding != Encoding.PLAIN && encoding != Encoding.DICTIONARY)) {
      return false;
    }
    // Upstream sets the flag on vectors that it does not pad.
    return type().kind() == Type.Kind.VECTOR
        ? nullsOffset() >= (long) rows.rowCount() * WireTypes.plainWidth(type())
        : type().kind() != Type.Kind.BINARY;
  }

  /** The flag that upstream's reader goes by, which may differ from {@link #isPadded}. */
  public boolean claimsPadding() {
    return index.getNullsPadding();
  }

  public boolean hasNulls() {
    if (hasNulls == null) {
      hasNulls = IntStream.range(0, rows.pixelCount()).anyMatch(this::hasNullBitmap);
    }
    return hasNulls;
  }

  public boolean hasNullBitmap(int pixel) {
    return pixelMessage(pixel).getHasNull();
  }

  public Statistics pixelStatistics(int pixel) {
    return rowGroup.file.statisticsParser.parse(
        pixelMessage(pixel), type(), StatisticsParser.Level.PIXEL, rows.rowsIn(pixel));
  }

  /** The sum of an integer chunk's values, if each pixel records its own. */
  public OptionalLong integerSum() {
    long sum = 0;
    for (int pixel = 0; pixel < rowGroup.pixelCount(); pixel++) {
      if (!pixelMessage(pixel).getIntegers().hasSum()) {
        return OptionalLong.empty();
      }
      sum += pixelMessage(pixel).getIntegers().getSum();
    }
    return OptionalLong.of(sum);
  }

  private Wire.ColumnStatistic pixelMessage(int pixel) {
    return index.getPixelStatistics(pixel).getStatistic();
  }

  /** Whether the dictionary has one entry for each value, in row order, and is indexed by pixel. */
  public boolean hasEntryPerValue() {
    return index.getPixelEntryPositionsCount() > 0;
  }

  /** With {@link #hasEntryPerValue}: where a pixel's entries begin. */
  public int entryPosition(int pixel) {
    return index.getPixelEntryPositions(pixel);
  }

  /** With {@link #hasEntryPerValue}: where the runs of a pixel's entry ends begin. */
  public int endRunPosition(int pixel) {
    return index.getPixelEndRunPositions(pixel);
  }

  /** The entries of its dictionary, if it has one and says so. */
  public OptionalInt dictionarySize() {
    return dictionarySize;
  }

  /** The chunk's statistics, with its Bloom filter if it has one. Reading that costs a request. */
  public Statistics statisticsWithBloomFilter(InputFile file) throws IOException {
    Statistics statistics = rowGroup.statistics(column);
    if (!hasBloomFilter()) {
      return statistics;
    }
    Read read = bloomFilterRead();
    file.read(read.position, read.target, 0, read.length);
    verifyBloomFilter(read.target);
    BloomFilter filter = new BloomFilter(read.target);
    return statistics.with(value ->
        filter.mayContain(
            value instanceof Long
                ? BloomFilter.hash((Long) value)
                : BloomFilter.hash((byte[]) value, 0, ((byte[]) value).length)));
  }

  public boolean hasBloomFilter() {
    return rowGroup.file.marked && index.hasBloomFilter();
  }

  /** The read that would fetch its Bloom filter; an empty one if it has none. */
  public Read bloomFilterRead() throws CorruptFileException {
    if (!hasBloomFilter()) {
      return Read.of(fileOffset(), 0);
    }
    Wire.BloomFilter place = index.getBloomFilter();
    if (place.getLength() <= 0
        || place.getLength() % Long.BYTES != 0
        || place.getOffset() < 0
        || place.getOffset() > rowGroup.file.tailOffset - place.getLength()) {
      throw damage("its Bloom filter lies outside the file", null);
    }
    return Read.of(place.getOffset(), place.getLength());
  }

  private void verifyBloomFilter(byte[] bytes) throws CorruptFileException {
    if (hasBloomFilter()
        && Slices.checksum(bytes, 0, bytes.length) != index.getBloomFilter().getChecksum()) {
      throw damage("its Bloom filter fails its checksum", null);
    }
  }

  /** Verifies one block, given an array in which the chunk's stored bytes begin at {@code base}. */
  public void verifyBlock(int block, byte[] stored, int base) throws CorruptFileException {
    int start = blocks.storedOffset(block);
    if (Slices.checksum(stored, base + start, blocks.storedOffset(block + 1) - start)
        != blocks.checksum(block)) {
      throw damage(block, "fail their checksum", null);
    }
  }

  /** Verifies all stored bytes of a chunk with checksums, and those of its Bloom filter. */
  public void verify(byte[] stored, byte[] bloomFilter) throws CorruptFileException {
    for (int block = 0; block < blocks.count(); block++) {
      verifyBlock(block, stored, 0);
    }
    verifyBloomFilter(bloomFilter);
  }

  /** What the footers say about it, for a writer that copies it. */
  public ChunkMessages messages() throws CorruptFileException {
    return new ChunkMessages(index, encodingMessage, rowGroup.statisticMessage(column));
  }

  /** Returns the error for damage in one block. */
  public CorruptFileException damage(int block, String problem, @Nullable Throwable cause) {
    long start = fileOffset() + blocks.storedOffset(block);
    return damage(
        "bytes " + start + " to " + (fileOffset() + blocks.storedOffset(block + 1)) + " " + problem,
        cause);
  }

  /** Returns the error for damage in this chunk. */
  public CorruptFileException damage(String problem, @Nullable Throwable cause) {
    return rowGroup.damage(column, problem, cause);
  }
}
