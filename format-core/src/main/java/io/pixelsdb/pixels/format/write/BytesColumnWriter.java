package io.pixelsdb.pixels.format.write;

import io.pixelsdb.pixels.format.internal.codec.BloomFilter;
import io.pixelsdb.pixels.format.internal.codec.ByteSink;
import io.pixelsdb.pixels.format.internal.codec.Slices;
import io.pixelsdb.pixels.format.internal.wire.Wire;
import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Limits;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.vector.BytesVector;
import io.pixelsdb.pixels.format.vector.Vector;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Text and binary. A pixel's values go straight to the end of the area that will hold them. */
abstract class BytesColumnWriter extends ChunkWriter {

  private final Meter meter;
  private final boolean trims;
  private final int maxCharacters;

  /** Value i of the current pixel is bytes [offsets[i], offsets[i + 1]) of {@link #area}. */
  int[] offsets = {0};

  BytesColumnWriter(Column column, WriteOptions options, Meter meter) {
    super(column, options);
    this.meter = meter;
    this.trims = column.type().kind() == Type.Kind.CHAR;
    this.maxCharacters =
        column.type().length() > 0
            ? Math.min(column.type().length(), Limits.MAX_VALUE_BYTES)
            : Limits.MAX_VALUE_BYTES;
  }

  abstract ByteSink area();

  /** Encodes the pixel's values, whose bytes are at the end of {@link #area}. */
  abstract void encodeValues();

  /**
   * Before {@link #encodeValues}: places in the pixel that together hold each of its distinct
   * values.
   */
  int[] representatives() {
    return IntStream.range(0, valueCount).toArray();
  }

  @Override
  public final void addBytes(byte[] source, int start, int length) {
    int kept = trims ? Slices.lengthWithoutTrailingSpaces(source, start, length) : length;
    if (kept > maxCharacters) {
      checkLength(source, start, kept);
    }
    meter.bytes += kept;
    if (meter.bytes > meter.room) {
      throw new IllegalArgumentException(FileAssembler.rowGroupTooLarge(column.name()));
    }
    if (valueCount + 1 == offsets.length) {
      offsets = Arrays.copyOf(offsets, grownCapacity() + 1);
    }
    ByteSink area = area();
    offsets[valueCount] = area.size();
    area.put(source, start, kept);
    offsets[++valueCount] = area.size();
  }

  @Override
  final void addValues(Vector vector, int from, int to) {
    BytesVector source = (BytesVector) vector;
    for (int row = from; row < to; row++) {
      addBytes(source.data(), source.starts()[row], source.lengths()[row]);
    }
  }

  @Override
  final long imminentBytes() {
    return area().imminentBytes();
  }

  private void checkLength(byte[] source, int start, int length) {
    if (length > Limits.MAX_VALUE_BYTES) {
      throw doesNotFit("a value of " + length + " bytes; the limit is " + Limits.MAX_VALUE_BYTES);
    }
    int characters = Slices.characterCount(source, start, length);
    if (characters > maxCharacters) {
      throw doesNotFit("a value of " + characters + " characters");
    }
  }

  @Override
  final void encodePixel(Wire.ColumnStatistic.Builder statistic) {
    int[] representatives = representatives();
    if (column.type().isText()) {
      statistic.setStrings(TextBounds.of(area(), offsets, representatives));
    } else {
      statistic
          .getBinariesBuilder()
          .setTotalLength(valueCount == 0 ? 0 : offsets[valueCount] - offsets[0]);
    }
    for (int i = 0; bloomFilter != null && i < valueCount; i++) {
      bloomFilter.add(BloomFilter.hash(area().array(), offsets[i], offsets[i + 1] - offsets[i]));
    }
    encodeValues();
  }
}
