package io.pixelsdb.pixels.format.vector;

import io.pixelsdb.pixels.format.schema.Type;

/** Doubles, and floats widened to doubles. */
public final class DoubleVector extends Vector {
  private final double[] values;

  /** Wraps the caller's arrays, of which {@code nulls} must be all false. */
  public DoubleVector(Type type, boolean[] nulls, double[] values) {
    super(type, nulls);
    this.values = values;
  }

  public double[] values() {
    return values;
  }

  @Override
  public void spread(int offset, int rowCount, int valueCount) {
    int from = offset + valueCount - 1;
    for (int row = offset + rowCount - 1; from >= offset; row--) {
      values[row] = values[from];
      from -= nulls[row] ? 0 : 1;
    }
  }

  @Override
  void gatherValues(Vector source, int firstRow, int[] rows, int from, int to) {
    double[] sourceValues = ((DoubleVector) source).values;
    for (int i = from; i < to; i++) {
      values[i] = sourceValues[rows[i] - firstRow];
    }
  }

  @Override
  Object storedValue(int row) {
    return values[row];
  }

  @Override
  Object value(int row) {
    if (type().kind() == Type.Kind.FLOAT) {
      return (float) values[row];
    }
    return values[row];
  }
}
