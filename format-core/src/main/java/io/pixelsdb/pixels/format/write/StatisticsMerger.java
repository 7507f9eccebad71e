package io.pixelsdb.pixels.format.write;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.ByteString;
import io.pixelsdb.pixels.format.internal.codec.Int128;
import io.pixelsdb.pixels.format.internal.wire.Wire;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * Combines the statistics of pixels into that of a chunk, and those of chunks into that of a file.
 */
final class StatisticsMerger {
  private static final Comparator<ByteString> BYTE_ORDER =
      ByteString.unsignedLexicographicalComparator();

  private Wire.@Nullable ColumnStatistic total;

  void add(Wire.ColumnStatistic next) {
    total = total == null ? next : merge(total, next);
  }

  /**
   * Returns the statistic of all that was added, of which there must be some, and starts afresh.
   */
  Wire.ColumnStatistic finish() {
    Wire.ColumnStatistic result = requireNonNull(total);
    total = null;
    return result;
  }

  private static Wire.ColumnStatistic merge(Wire.ColumnStatistic left, Wire.ColumnStatistic right) {
    Wire.ColumnStatistic.Builder merged;
    if (left.getNullCount() == left.getRowCount()) {
      merged = right.toBuilder();
    } else if (right.getNullCount() == right.getRowCount()) {
      merged = left.toBuilder();
    } else {
      merged = mergeValues(left, right);
    }
    long nullCount = left.getNullCount() + right.getNullCount();
    merged.setRowCount(left.getRowCount() + right.getRowCount()).setHasNull(nullCount > 0);
    return (nullCount > 0 ? merged.setNullCount(nullCount) : merged).build();
  }

  private static Wire.ColumnStatistic.Builder mergeValues(
      Wire.ColumnStatistic left, Wire.ColumnStatistic right) {
    Wire.ColumnStatistic.Builder merged = Wire.ColumnStatistic.newBuilder();
    if (left.hasIntegers()) {
      merged.setIntegers(merge(left.getIntegers(), right.getIntegers()));
    } else if (left.hasDates()) {
      merged.setDates(merge(left.getDates(), right.getDates()));
    } else if (left.hasTimes()) {
      merged.setTimes(merge(left.getTimes(), right.getTimes()));
    } else if (left.hasTimestamps()) {
      merged.setTimestamps(merge(left.getTimestamps(), right.getTimestamps()));
    } else if (left.hasDoubles()) {
      merged.setDoubles(merge(left.getDoubles(), right.getDoubles()));
    } else if (left.hasStrings()) {
      merged.setStrings(merge(left.getStrings(), right.getStrings()));
    } else if (left.hasWideDecimals()) {
      merged.setWideDecimals(merge(left.getWideDecimals(), right.getWideDecimals()));
    } else if (left.hasBooleans()) {
      merged
          .getBooleansBuilder()
          .addCounts(left.getBooleans().getCounts(0) + right.getBooleans().getCounts(0));
    } else {
      merged
          .getBinariesBuilder()
          .setTotalLength(
              left.getBinaries().getTotalLength() + right.getBinaries().getTotalLength());
    }
    return merged;
  }

  private static Wire.IntegerStatistic.Builder merge(
      Wire.IntegerStatistic left, Wire.IntegerStatistic right) {
    Wire.IntegerStatistic.Builder merged =
        Wire.IntegerStatistic.newBuilder()
            .setMinimum(Math.min(left.getMinimum(), right.getMinimum()))
            .setMaximum(Math.max(left.getMaximum(), right.getMaximum()));
    long sum = left.getSum() + right.getSum();
    boolean overflowed = ((left.getSum() ^ sum) & (right.getSum() ^ sum)) < 0;
    return left.hasSum() && right.hasSum() && !overflowed ? merged.setSum(sum) : merged;
  }

  private static Wire.DoubleStatistic.Builder merge(
      Wire.DoubleStatistic left, Wire.DoubleStatistic right) {
    return Wire.DoubleStatistic.newBuilder()
        .setMinimum(Math.min(left.getMinimum(), right.getMinimum()))
        .setMaximum(Math.max(left.getMaximum(), right.getMaximum()))
        .setSum(left.getSum() + right.getSum());
  }

  private static Wire.StringStatistic.Builder merge(
      Wire.StringStatistic left, Wire.StringStatistic right) {
    Wire.StringStatistic.Builder merged =
        Wire.StringStatistic.newBuilder()
            .setMinimum(
                Collections.min(Arrays.asList(left.getMinimum(), right.getMinimum()), BYTE_ORDER));
    if (left.hasMaximum() && right.hasMaximum()) {
      merged.setMaximum(
          Collections.max(Arrays.asList(left.getMaximum(), right.getMaximum()), BYTE_ORDER));
    }
    return left.getLoose() || right.getLoose() ? merged.setLoose(true) : merged;
  }

  private static Wire.Int128Statistic.Builder merge(
      Wire.Int128Statistic left, Wire.Int128Statistic right) {
    Wire.Int128Statistic.Builder merged = left.toBuilder();
    if (Int128.compare(
            right.getMinimumHigh(),
            right.getMinimumLow(),
            left.getMinimumHigh(),
            left.getMinimumLow())
        < 0) {
      merged.setMinimumHigh(right.getMinimumHigh()).setMinimumLow(right.getMinimumLow());
    }
    if (Int128.compare(
            right.getMaximumHigh(),
            right.getMaximumLow(),
            left.getMaximumHigh(),
            left.getMaximumLow())
        > 0) {
      merged.setMaximumHigh(right.getMaximumHigh()).setMaximumLow(right.getMaximumLow());
    }
    return merged;
  }
}
