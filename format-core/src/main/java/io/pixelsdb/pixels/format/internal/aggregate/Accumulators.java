package io.pixelsdb.pixels.format.internal.aggregate;

import static java.util.Objects.requireNonNull;

import io.pixelsdb.pixels.format.internal.codec.Doubles;
import io.pixelsdb.pixels.format.internal.codec.Slices;
import io.pixelsdb.pixels.format.vector.BytesVector;
import io.pixelsdb.pixels.format.vector.DoubleVector;
import io.pixelsdb.pixels.format.vector.LongVector;
import io.pixelsdb.pixels.format.vector.Vector;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The kernels of the aggregate functions. */
final class Accumulators {
  private Accumulators() {}

  static Accumulator of(
      Aggregate aggregate,
      Groups groups,
      Function<String, Vector> columns,
      Function<Term, TermEvaluator> terms) {
    Term term = aggregate.term();
    Vector column = term.operator() == Term.Operator.COLUMN ? columns.apply(term.name()) : null;
    switch (aggregate.kind()) {
      case COUNT:
        return new Count(groups, column);
      case SUM:
        return column instanceof DoubleVector
            ? new DoubleSum(groups, (DoubleVector) column)
            : new ExactSum(groups, terms.apply(term));
      default:
        boolean isMax = aggregate.kind() == Aggregate.Kind.MAX;
        return column instanceof BytesVector
            ? new BytesExtreme(groups, (BytesVector) column, isMax)
            : new NumberExtreme(groups, requireNonNull(column), isMax);
    }
  }

  private static final class Count extends Accumulator {
    private final @Nullable Vector column;

    Count(Groups groups, @Nullable Vector column) {
      super(groups);
      this.column = column;
    }

    @Override
    boolean add(long batchNumber, int count) {
      if (column != null) {
        skipNulls(column, count);
      }
      return true;
    }

    @Override
    Object result(int group) {
      return resultOfValues(group);
    }

    @Override
    Object resultOfValues(int group) {
      return valueCount(group);
    }
  }

  private static final class ExactSum extends Accumulator {
    /** Neither the sums so far nor one batch may pass 2^61, so together they fit a long. */
    private static final int MAX_BITS = 61;

    private final TermEvaluator term;
    private long[] sums = {};
    private long bound;

    ExactSum(Groups groups, TermEvaluator term) {
      super(groups);
      this.term = term;
    }

    @Override
    boolean add(long batchNumber, int count) {
      term.evaluate(batchNumber, count);
      if (term.bits + Integer.SIZE - Integer.numberOfLeadingZeros(count) > MAX_BITS) {
        return false;
      }
      bound += (long) count << term.bits;
      sums = fit(sums, 0);
      long[] values = term.values;
      if (groups.isGlobal()) {
        long sum = 0;
        for (int i = 0; i < count; i++) {
          sum += values[i];
        }
        sums[0] += sum;
      } else {
        for (int i = 0; i < count; i++) {
          sums[groups.ofRow[i]] += values[i];
        }
      }
      if (term.nulls != null) {
        skip(term.nulls, count);
      }
      return true;
    }

    @Override
    boolean isNearlyFull() {
      return bound > 1L << MAX_BITS;
    }

    @Override
    Object resultOfValues(int group) {
      return sums[group];
    }
  }

  /** Adds in the order of the rows, as an engine would. */
  private static final class DoubleSum extends Accumulator {
    private final DoubleVector column;
    private double[] sums = {};

    DoubleSum(Groups groups, DoubleVector column) {
      super(groups);
      this.column = column;
    }

    @Override
    boolean add(long batchNumber, int count) {
      sums = sums.length < groups.size() ? Arrays.copyOf(sums, 2 * groups.size()) : sums;
      double[] values = column.values();
      if (groups.isGlobal()) {
        double sum = sums[0];
        for (int i = 0; i < count; i++) {
          sum += column.isNull(i) ? 0 : values[i];
        }
        sums[0] = sum;
      } else {
        for (int i = 0; i < count; i++) {
          sums[groups.ofRow[i]] += column.isNull(i) ? 0 : values[i];
        }
      }
      skipNulls(column, count);
      return true;
    }

    @Override
    Object resultOfValues(int group) {
      return sums[group];
    }
  }

  /** Keeps the largest key. A double's key is its rank, and a minimum's keys are inverted. */
  private static final class NumberExtreme extends Accumulator {
    private final Vector column;
    private final long invert;
    private long[] best = {};

    /** For doubles, the bits of the first value that had the best key: the two zeros share one. */
    private long[] bestBits = {};

    NumberExtreme(Groups groups, Vector column, boolean isMax) {
      super(groups);
      this.column = column;
      this.invert = isMax ? 0 : -1;
    }

    @Override
    boolean add(long batchNumber, int count) {
      best = fit(best, Long.MIN_VALUE);
      if (column instanceof LongVector) {
        addLongs(((LongVector) column).values(), count);
      } else {
        addDoubles(((DoubleVector) column).values(), count);
      }
      skipNulls(column, count);
      return true;
    }

    private void addLongs(long[] values, int count) {
      for (int i = 0; i < count; i++) {
        long key = values[i] ^ invert;
        if (key > best[groups.ofRow[i]] && !column.isNull(i)) {
          best[groups.ofRow[i]] = key;
        }
      }
    }

    private void addDoubles(double[] values, int count) {
      bestBits = fit(bestBits, 0);
      for (int i = 0; i < count; i++) {
        long key = Doubles.rank(values[i]) ^ invert;
        if (key > best[groups.ofRow[i]] && !column.isNull(i)) {
          best[groups.ofRow[i]] = key;
          bestBits[groups.ofRow[i]] = Double.doubleToRawLongBits(values[i]);
        }
      }
    }

    @Override
    Object resultOfValues(int group) {
      return column instanceof LongVector
          ? (Object) (best[group] ^ invert)
          : (Object) Double.longBitsToDouble(bestBits[group]);
    }
  }

  private static final class BytesExtreme extends Accumulator {
    private final BytesVector column;
    private final int direction;
    private byte[][] best = {};
    private long heldBytes;

    BytesExtreme(Groups groups, BytesVector column, boolean isMax) {
      super(groups);
      this.column = column;
      this.direction = isMax ? 1 : -1;
    }

    @Override
    boolean add(long batchNumber, int count) {
      best = best.length < groups.size() ? Arrays.copyOf(best, 2 * groups.size()) : best;
      for (int i = 0; i < count; i++) {
        byte[] current = best[groups.ofRow[i]];
        if (!column.isNull(i)
            && (current == null
                || direction
                        * Slices.compare(
                            column.data(),
                            column.starts()[i],
                            column.lengths()[i],
                            current,
                            0,
                            current.length)
                    > 0)) {
          best[groups.ofRow[i]] = (byte[]) requireNonNull(column.stored(i));
          heldBytes += column.lengths()[i] - (current == null ? 0 : current.length);
        }
      }
      skipNulls(column, count);
      return true;
    }

    @Override
    boolean isNearlyFull() {
      return heldBytes > Groups.MAX_TEXT_BYTES;
    }

    @Override
    Object resultOfValues(int group) {
      return best[group];
    }
  }
}
