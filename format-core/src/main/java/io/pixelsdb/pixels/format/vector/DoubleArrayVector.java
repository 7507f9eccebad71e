package io.pixelsdb.pixels.format.vector;

import io.pixelsdb.pixels.format.schema.Type;
import java.util.Arrays;

/** Arrays of doubles, all of one dimension. Row r starts at element {@code r * dimension()}. */
public final class DoubleArrayVector extends Vector {
  private double[] elements = {};
  private int dimension;

  DoubleArrayVector(Type type, boolean[] nulls) {
    super(type, nulls);
    setDimension(type.length());
  }

  public int dimension() {
    return dimension;
  }

  /** Sets the dimension. Changing it discards the values. */
  public void setDimension(int dimension) {
    if (dimension != this.dimension) {
      this.dimension = dimension;
      elements = new double[Math.multiplyExact(capacity(), dimension)];
    }
  }

  public double[] elements() {
    return elements;
  }

  @Override
  public void spread(int offset, int rowCount, int valueCount) {
    int from = offset + valueCount - 1;
    for (int row = offset + rowCount - 1; from >= offset; row--) {
      if (!nulls[row]) {
        System.arraycopy(elements, from-- * dimension, elements, row * dimension, dimension);
      }
    }
  }

  @Override
  void gatherValues(Vector source, int firstRow, int[] rows, int from, int to) {
    DoubleArrayVector arrays = (DoubleArrayVector) source;
    setDimension(arrays.dimension);
    for (int i = from; i < to; i++) {
      System.arraycopy(
          arrays.elements, (rows[i] - firstRow) * dimension, elements, i * dimension, dimension);
    }
  }

  @Override
  Object value(int row) {
    return Arrays.copyOfRange(elements, row * dimension, (row + 1) * dimension);
  }
}
