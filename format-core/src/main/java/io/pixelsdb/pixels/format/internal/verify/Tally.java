package io.pixelsdb.pixels.format.internal.verify;

import io.pixelsdb.pixels.format.internal.codec.Doubles;
import io.pixelsdb.pixels.format.internal.codec.Slices;
import io.pixelsdb.pixels.format.vector.BytesVector;
import io.pixelsdb.pixels.format.vector.DoubleVector;
import io.pixelsdb.pixels.format.vector.LongVector;
import io.pixelsdb.pixels.format.vector.NestedVector;
import io.pixelsdb.pixels.format.vector.Vector;
import io.pixelsdb.pixels.format.vector.WideDecimalVector;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** The true statistics of some values. Bounds have the form of {@link Statistics#minimum}. */
final class Tally {
  long nullCount;
  long valueCount;
  @Nullable Object minimum;
  @Nullable Object maximum;

  /** Of integers. It wraps around, which leaves any sum that fits a long exact. */
  long sum;

  /** Tallies rows [from, to). Nested values count as what their chunks store: lengths, or 0. */
  static Tally of(Vector vector, int from, int to) {
    Tally tally = new Tally();
    for (int row = from; vector.mayHaveNulls() && row < to; row++) {
      tally.nullCount += vector.isNull(row) ? 1 : 0;
    }
    tally.valueCount = to - from - tally.nullCount;
    if (tally.valueCount == 0) {
      return tally;
    } else if (vector instanceof LongVector) {
      tally.addLongs((LongVector) vector, from, to);
    } else if (vector instanceof BytesVector) {
      tally.addBytes((BytesVector) vector, from, to);
    } else {
      for (int row = from; row < to; row++) {
        if (!vector.isNull(row)) {
          tally.addOther(vector, row);
        }
      }
    }
    return tally;
  }

  private void addLongs(LongVector vector, int from, int to) {
    long[] values = vector.values();
    long low = Long.MAX_VALUE;
    long high = Long.MIN_VALUE;
    for (int row = from; row < to; row++) {
      if (!vector.isNull(row)) {
        low = Math.min(low, values[row]);
        high = Math.max(high, values[row]);
        sum += values[row];
      }
    }
    widen(low);
    widen(high);
  }

  private void addBytes(BytesVector vector, int from, int to) {
    int low = -1;
    int high = -1;
    for (int row = from; row < to; row++) {
      if (!vector.isNull(row)) {
        low = low < 0 || isBelow(vector, row, low) ? row : low;
        high = high < 0 || isBelow(vector, high, row) ? row : high;
      }
    }
    widen(vector.stored(low));
    widen(vector.stored(high));
  }

  private void addOther(Vector vector, int row) {
    if (vector instanceof DoubleVector) {
      widen(((DoubleVector) vector).values()[row]);
    } else if (vector instanceof WideDecimalVector) {
      widen(((WideDecimalVector) vector).decimal(row).unscaledValue());
    } else if (vector instanceof NestedVector) {
      NestedVector nested = (NestedVector) vector;
      long length =
          vector.type().isCollection() ? nested.childRow(row + 1) - nested.childRow(row) : 0;
      sum += length;
      widen(length);
    }
  }

  void add(Tally other) {
    nullCount += other.nullCount;
    valueCount += other.valueCount;
    sum += other.sum;
    widen(other.minimum);
    widen(other.maximum);
  }

  private void widen(@Nullable Object value) {
    minimum = minimum == null || isBelow(value, minimum) ? value : minimum;
    maximum = maximum == null || isBelow(maximum, value) ? value : maximum;
  }

  private static boolean isBelow(BytesVector vector, int left, int right) {
    int[] starts = vector.starts();
    int[] lengths = vector.lengths();
    // Rows of one dictionary entry share their bytes.
    return (starts[left] != starts[right] || lengths[left] != lengths[right])
        && Slices.compare(
                vector.data(),
                starts[left],
                lengths[left],
                vector.data(),
                starts[right],
                lengths[right])
            < 0;
  }

  /** False if either is unknown. */
  static boolean isBelow(@Nullable Object left, @Nullable Object right) {
    if (left == null || right == null) {
      return false;
    } else if (left instanceof Long) {
      return (Long) left < (Long) right;
    } else if (left instanceof Double) {
      return Doubles.rank((Double) left) < Doubles.rank((Double) right);
    } else if (left instanceof BigInteger) {
      return ((BigInteger) left).compareTo((BigInteger) right) < 0;
    }
    return Slices.compare((byte[]) left, (byte[]) right) < 0;
  }
}
