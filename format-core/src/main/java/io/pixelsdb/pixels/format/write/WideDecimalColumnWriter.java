package io.pixelsdb.pixels.format.write;

import io.pixelsdb.pixels.format.internal.codec.Int128;
import io.pixelsdb.pixels.format.internal.codec.WordPacker;
import io.pixelsdb.pixels.format.internal.wire.Layout;
import io.pixelsdb.pixels.format.internal.wire.Wire;
import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.vector.Vector;
import io.pixelsdb.pixels.format.vector.WideDecimalVector;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Decimals of more than 18 digits: the high word, then the low one. */
final class WideDecimalColumnWriter extends ChunkWriter {
  private static final int WIDTH = 2 * Long.BYTES;

  private final WordPacker highPacker = new WordPacker();
  private final WordPacker lowPacker = new WordPacker();
  private final boolean packs;
  private long[] highs = {};
  private long[] lows = {};

  WideDecimalColumnWriter(Column column, WriteOptions options) {
    super(column, options);
    packs = options.level() == WriteOptions.Level.PACKED;
    // Upstream's C++ reader takes decimals as padded whatever the flag says.
    padded = !packs;
  }

  @Override
  public void addLong(long value) {
    addWideDecimal(value >> 63, value);
  }

  @Override
  public void addWideDecimal(long high, long low) {
    if (valueCount == highs.length) {
      highs = Arrays.copyOf(highs, grownCapacity());
      lows = Arrays.copyOf(lows, highs.length);
    }
    highs[valueCount] = high;
    lows[valueCount++] = low;
  }

  @Override
  void addValues(Vector vector, int from, int to) {
    WideDecimalVector source = (WideDecimalVector) vector;
    for (int row = from; row < to; row++) {
      addWideDecimal(source.high()[row], source.low()[row]);
    }
  }

  @Override
  void encodePixel(Wire.ColumnStatistic.Builder statistic) {
    Wire.Int128Statistic.Builder bounds = statistic.getWideDecimalsBuilder();
    if (valueCount > 0) {
      int least = 0;
      int greatest = 0;
      for (int i = 1; i < valueCount; i++) {
        least = Int128.compare(highs[i], lows[i], highs[least], lows[least]) < 0 ? i : least;
        greatest =
            Int128.compare(highs[i], lows[i], highs[greatest], lows[greatest]) > 0 ? i : greatest;
      }
      checkPrecision(least);
      checkPrecision(greatest);
      bounds
          .setMinimumHigh(highs[least])
          .setMinimumLow(lows[least])
          .setMaximumHigh(highs[greatest])
          .setMaximumLow(lows[greatest]);
    }
    if (packs) {
      int lengthPosition = values.extend(Integer.BYTES);
      highPacker.write(highs, valueCount, values);
      values.view().putInt(lengthPosition, values.size() - lengthPosition - Integer.BYTES);
      lowPacker.write(lows, valueCount, values);
      return;
    }
    highs = withNullSlots(highs);
    lows = withNullSlots(lows);
    ByteBuffer out = values.extendAsBuffer(rowCount() * WIDTH);
    for (int i = 0; i < rowCount(); i++) {
      out.putLong(highs[i]).putLong(lows[i]);
    }
  }

  private void checkPrecision(int index) {
    BigDecimal value =
        new BigDecimal(Int128.toBigInteger(highs[index], lows[index]), column.type().scale());
    if (value.precision() > column.type().precision()) {
      throw doesNotFit(value);
    }
  }

  @Override
  Wire.ChunkEncoding finishEncoding(ChunkOutput out, Wire.ChunkIndex.Builder index) {
    highPacker.endChunk();
    lowPacker.endChunk();
    return encoding(packs ? Layout.ENCODING_PACKED : Layout.ENCODING_NONE);
  }

  @Override
  long pendingBytes() {
    return (long) rowCount() * WIDTH;
  }

  @Override
  long arrayBytes() {
    return (long) highs.length * WIDTH + highPacker.heldBytes() + lowPacker.heldBytes();
  }
}
