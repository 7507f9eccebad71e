package io.pixelsdb.pixels.format.vector;

import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.schema.Values;

/** Integers, booleans as 0 and 1, dates, times, and unscaled decimals of up to 18 digits. */
public final class LongVector extends Vector {
  private final long[] values;

  /** Wraps the caller's arrays, of which {@code nulls} must be all false. */
  public LongVector(Type type, boolean[] nulls, long[] values) {
    super(type, nulls);
    this.values = values;
  }

  public long[] values() {
    return values;
  }

  @Override
  public void spread(int offset, int rowCount, int valueCount) {
    spreadLongs(values, offset, rowCount, valueCount);
  }

  @Override
  void gatherValues(Vector source, int firstRow, int[] rows, int from, int to) {
    gatherLongs(((LongVector) source).values, values, firstRow, rows, from, to);
  }

  @Override
  Object storedValue(int row) {
    return values[row];
  }

  @Override
  Object value(int row) {
    return Values.fromLong(type(), values[row]);
  }
}
