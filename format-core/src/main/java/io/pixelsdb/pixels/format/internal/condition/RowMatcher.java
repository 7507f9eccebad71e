package io.pixelsdb.pixels.format.internal.condition;

import io.pixelsdb.pixels.format.vector.LongVector;
import io.pixelsdb.pixels.format.vector.Vector;

/** Tests the rows of vectors. An instance serves one thread. */
public abstract class RowMatcher {
  private final boolean matchesNull;

  RowMatcher(boolean matchesNull) {
    this.matchesNull = matchesNull;
  }

  /** Returns a matcher of dictionary ids, given one bit for each entry that passes. */
  public static RowMatcher ofIds(long[] passingEntries, boolean matchesNull) {
    return new RowMatcher(matchesNull) {
      @Override
      long matchValues(Vector vector, int first, int count) {
        long[] ids = ((LongVector) vector).values();
        long bits = 0;
        for (int i = 0; i < count; i++) {
          int id = (int) ids[first + i];
          bits |= (passingEntries[id >>> 6] >>> id & 1) << i;
        }
        return bits;
      }
    };
  }

  /** Sets bit r of {@code bits} to whether row r passes. The last word's spare bits become 0. */
  public final void match(Vector vector, int rowCount, long[] bits) {
    for (int first = 0; first < rowCount; first += Long.SIZE) {
      int count = Math.min(Long.SIZE, rowCount - first);
      long word = matchValues(vector, first, count);
      if (vector.mayHaveNulls()) {
        long nulls = 0;
        for (int i = 0; i < count; i++) {
          nulls |= (vector.isNull(first + i) ? 1L : 0L) << i;
        }
        word = matchesNull ? word | nulls : word & ~nulls;
      }
      bits[first >>> 6] = word & -1L >>> (Long.SIZE - count);
    }
  }

  /**
   * Returns one bit for each of up to 64 rows, as if none were null. Spare bits may be anything.
   */
  abstract long matchValues(Vector vector, int first, int count);
}
