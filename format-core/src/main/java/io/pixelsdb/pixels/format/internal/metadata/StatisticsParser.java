package io.pixelsdb.pixels.format.internal.metadata;

import io.pixelsdb.pixels.format.internal.codec.Int128;
import io.pixelsdb.pixels.format.internal.codec.Slices;
import io.pixelsdb.pixels.format.internal.wire.Wire;
import io.pixelsdb.pixels.format.schema.Type;
import java.util.Arrays;

/**
 * Keeps of a statistic only what can be trusted. Without our writer mark the file may be from
 * upstream, whose bounds for text, doubles and wide decimals have faults.
 */
final class StatisticsParser {
  /**
   * The first UTF-8 byte of U+E000, from which on the order of UTF-16 differs from that of bytes.
   */
  private static final int UTF16_DIVERGENCE = 0xEE;

  enum Level {
    PIXEL,
    CHUNK_OR_FILE
  }

  private final boolean marked;

  StatisticsParser(boolean marked) {
    this.marked = marked;
  }

  Statistics parse(Wire.ColumnStatistic message, Type type, Level level, long rowCount) {
    if (marked && message.getNullCount() == rowCount) {
      return Statistics.ALL_NULL;
    }
    boolean nulls = message.getHasNull() || (level != Level.PIXEL && !message.hasHasNull());
    // Above the pixel, upstream keeps the smallest of the text maxima and none for doubles.
    boolean maximumHolds = marked || level == Level.PIXEL;
    switch (type.kind()) {
      case BOOLEAN:
        return booleans(message, nulls, rowCount);
      case DATE:
        return integers(message.getDates(), nulls);
      case TIME:
        return integers(message.getTimes(), nulls);
      case TIMESTAMP:
      case INSTANT:
        return integers(message.getTimestamps(), nulls);
      case FLOAT:
      case DOUBLE:
        return doubles(message.getDoubles(), nulls, maximumHolds);
      case CHAR:
      case VARCHAR:
      case STRING:
        return text(message.getStrings(), type, nulls, maximumHolds);
      default:
        if (type.storage() == Type.Storage.LONG) {
          return integers(message.getIntegers(), nulls);
        }
        return marked && type.storage() == Type.Storage.WIDE_DECIMAL
            ? wideDecimals(message.getWideDecimals(), nulls)
            : new Statistics(nulls, true, null, null);
    }
  }

  private Statistics booleans(Wire.ColumnStatistic message, boolean nulls, long rowCount) {
    if (message.getBooleans().getCountsCount() != 1) {
      return new Statistics(nulls, true, 0L, 1L);
    }
    long trueCount = message.getBooleans().getCounts(0);
    long valueCount = marked ? rowCount - message.getNullCount() : rowCount;
    return new Statistics(nulls, true, trueCount == valueCount ? 1L : 0L, trueCount == 0 ? 0L : 1L);
  }

  private static Statistics integers(Wire.IntegerStatistic message, boolean nulls) {
    return new Statistics(
        nulls,
        true,
        message.hasMinimum() ? message.getMinimum() : null,
        message.hasMaximum() ? message.getMaximum() : null);
  }

  private static Statistics wideDecimals(Wire.Int128Statistic message, boolean nulls) {
    return new Statistics(
        nulls,
        true,
        message.hasMinimumHigh()
            ? Int128.toBigInteger(message.getMinimumHigh(), message.getMinimumLow())
            : null,
        message.hasMaximumHigh()
            ? Int128.toBigInteger(message.getMaximumHigh(), message.getMaximumLow())
            : null);
  }

  private Statistics doubles(Wire.DoubleStatistic message, boolean nulls, boolean maximumHolds) {
    // Only the sum betrays a NaN. It lies above every maximum, and spoils upstream's minimum too.
    boolean free = message.hasSum() && !Double.isNaN(message.getSum());
    return new Statistics(
        nulls,
        true,
        message.hasMinimum() && (free || marked) ? message.getMinimum() : null,
        message.hasMaximum() && free && maximumHolds ? message.getMaximum() : null);
  }

  private Statistics text(
      Wire.StringStatistic message, Type type, boolean nulls, boolean maximumHolds) {
    Statistics stored =
        new Statistics(
            nulls,
            true,
            message.hasMinimum() ? message.getMinimum().toByteArray() : null,
            message.hasMaximum() && maximumHolds ? message.getMaximum().toByteArray() : null);
    return marked
        ? stored
        : stored.mapBounds(
            bound -> safeMinimum((byte[]) bound, type), bound -> safeMaximum((byte[]) bound));
  }

  /**
   * Upstream orders text by UTF-16 units, so a bound holds for bytes only up to its first character
   * from U+E000. It also cuts long values inside a character, and ranks the remains as U+FFFD
   * although their bytes sort lower; that can only touch the last three bytes of the declared
   * length.
   */
  private static byte[] safeMinimum(byte[] bound, Type type) {
    int cutFrom = type.length() == 0 ? Integer.MAX_VALUE : type.length() - 3;
    int length = 0;
    while (length < bound.length
        && (bound[length] & 0xFF) < (length < cutFrom ? UTF16_DIVERGENCE : 0x80)) {
      length++;
    }
    return Arrays.copyOf(bound, length);
  }

  private static byte[] safeMaximum(byte[] bound) {
    for (int i = 0; i < bound.length; i++) {
      if ((bound[i] & 0xFF) >= UTF16_DIVERGENCE) {
        return Slices.aboveAllWithPrefix(bound, i);
      }
    }
    return bound;
  }
}
