package io.pixelsdb.pixels.format.internal.aggregate;

import io.pixelsdb.pixels.format.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The running result of one aggregate for each group. */
abstract class Accumulator {
  final Groups groups;

  /** The rows of each group that added nothing. */
  private long[] skipped = new long[1];

  Accumulator(Groups groups) {
    this.groups = groups;
  }

  /** Adds the current batch. Returns false, having added nothing, if it cannot do so exactly. */
  abstract boolean add(long batchNumber, int count);

  /** The result of a group that has had values, as a stored value. */
  abstract @Nullable Object resultOfValues(int group);

  /** Whether the next batch might overflow it, or its memory. */
  boolean isNearlyFull() {
    return false;
  }

  @Nullable Object result(int group) {
    return valueCount(group) == 0 ? null : resultOfValues(group);
  }

  final long valueCount(int group) {
    return groups.rowCounts[group] - (group < skipped.length ? skipped[group] : 0);
  }

  /** Notes that these rows, or all rows if null, added nothing. */
  final void skip(boolean @Nullable [] rows, int count) {
    skipped = fit(skipped, 0);
    if (rows != null && groups.isGlobal()) {
      int total = 0;
      for (int i = 0; i < count; i++) {
        total += rows[i] ? 1 : 0;
      }
      skipped[0] += total;
      return;
    }
    for (int i = 0; i < count; i++) {
      skipped[groups.ofRow[i]] += rows == null || rows[i] ? 1 : 0;
    }
  }

  final void skipNulls(Vector vector, int count) {
    if (vector.mayHaveNulls()) {
      skip(vector.nulls(), count);
    }
  }

  /** Returns the array, or a longer copy, with a place for each group. */
  final long[] fit(long[] array, long initial) {
    if (array.length >= groups.size()) {
      return array;
    }
    long[] longer = Arrays.copyOf(array, 2 * groups.size());
    Arrays.fill(longer, array.length, longer.length, initial);
    return longer;
  }
}
