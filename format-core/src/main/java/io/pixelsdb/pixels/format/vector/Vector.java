package io.pixelsdb.pixels.format.vector;

import io.pixelsdb.pixels.format.schema.Type;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The values of one column for the rows of a batch. What the arrays hold at a null row is
 * meaningless.
 */
public abstract class Vector {
  private final Type type;
  final boolean[] nulls;

  /** While false, all of {@link #nulls} is false. */
  private boolean mayHaveNulls;

  Vector(Type type, boolean[] nulls) {
    this.type = type;
    this.nulls = nulls;
  }

  /** Makes an empty vector of the class that {@link Type#storage} calls for. */
  public static Vector allocate(Type type, int capacity) {
    boolean[] nulls = new boolean[capacity];
    switch (type.storage()) {
      case LONG:
        return new LongVector(type, nulls, new long[capacity]);
      case DOUBLE:
        return new DoubleVector(type, nulls, new double[capacity]);
      case WIDE_DECIMAL:
        return new WideDecimalVector(type, nulls);
      case BYTES:
        return new BytesVector(type, nulls, new int[capacity], new int[capacity]);
      case DOUBLE_ARRAY:
        return new DoubleArrayVector(type, nulls);
      case NESTED:
        return new NestedVector(type, nulls);
    }
    throw new AssertionError(type);
  }

  public final Type type() {
    return type;
  }

  public final int capacity() {
    return nulls.length;
  }

  /** Returns false only if no row is null. */
  public final boolean mayHaveNulls() {
    return mayHaveNulls;
  }

  public final boolean isNull(int row) {
    return nulls[row];
  }

  /**
   * Returns a row's value as one of the objects that {@link
   * io.pixelsdb.pixels.format.schema.Values} lists, or null.
   */
  public final @Nullable Object get(int row) {
    return nulls[row] ? null : value(row);
  }

  /** Like {@link #get}, but a Long, Double or byte[] for the types that are stored as such. */
  public final @Nullable Object stored(int row) {
    return nulls[row] ? null : storedValue(row);
  }

  /** Returns the null flags, which the caller must not change. */
  public final boolean[] nulls() {
    return nulls;
  }

  /** About how many bytes rows [from, to) take beyond one word each. */
  public long variableBytes(int from, int to) {
    return 0;
  }

  /** Returns the null flags, for the caller to set some. */
  public final boolean[] writableNulls() {
    mayHaveNulls = true;
    return nulls;
  }

  /** Makes every row non-null. */
  public final void clearNulls() {
    if (mayHaveNulls) {
      Arrays.fill(nulls, false);
      mayHaveNulls = false;
    }
  }

  /** Gives the first {@code count} rows the null flags that they have in {@code source}. */
  public final void copyNulls(Vector source, int count) {
    clearNulls();
    if (source.mayHaveNulls) {
      System.arraycopy(source.nulls, 0, writableNulls(), 0, count);
    }
  }

  /**
   * Moves {@code valueCount} values, which lie together at {@code offset}, to the non-null rows
   * among the {@code rowCount} rows from there.
   */
  public abstract void spread(int offset, int rowCount, int valueCount);

  /**
   * For each i from {@code from} up to {@code to}, sets row i to row {@code rows[i] - firstRow} of
   * {@code source}, a vector of the same class.
   */
  public final void gather(Vector source, int firstRow, int[] rows, int from, int to) {
    if (source.mayHaveNulls) {
      mayHaveNulls = true;
      for (int i = from; i < to; i++) {
        nulls[i] = source.nulls[rows[i] - firstRow];
      }
    }
    gatherValues(source, firstRow, rows, from, to);
  }

  abstract void gatherValues(Vector source, int firstRow, int[] rows, int from, int to);

  abstract Object value(int row);

  Object storedValue(int row) {
    return value(row);
  }

  /** {@link #spread} for one array. It stores at null rows too, which saves a branch. */
  final void spreadLongs(long[] values, int offset, int rowCount, int valueCount) {
    int from = offset + valueCount - 1;
    for (int row = offset + rowCount - 1; from >= offset; row--) {
      values[row] = values[from];
      from -= nulls[row] ? 0 : 1;
    }
  }

  static void gatherLongs(
      long[] source, long[] target, int firstRow, int[] rows, int from, int to) {
    for (int i = from; i < to; i++) {
      target[i] = source[rows[i] - firstRow];
    }
  }
}
