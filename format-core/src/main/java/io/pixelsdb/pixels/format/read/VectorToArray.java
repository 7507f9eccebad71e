package io.pixelsdb.pixels.format.read;

import io.pixelsdb.pixels.format.internal.metadata.Statistics;
import io.pixelsdb.pixels.format.vector.DoubleArrayVector;
import io.pixelsdb.pixels.format.vector.DoubleVector;
import io.pixelsdb.pixels.format.vector.NestedVector;
import io.pixelsdb.pixels.format.vector.Vector;

/** Shows upstream's vectors of a fixed dimension as arrays. */
final class VectorToArray implements Conversion {
  @Override
  public void apply(Vector stored, Vector out, int count) {
    DoubleArrayVector vectors = (DoubleArrayVector) stored;
    NestedVector arrays = (NestedVector) out;
    int dimension = vectors.dimension();
    arrays.reserve(count * dimension);
    double[] elements = ((DoubleVector) arrays.child(0)).values();
    int[] offsets = arrays.offsets();
    arrays.child(0).clearNulls();
    for (int row = 0; row < count; row++) {
      int length = vectors.isNull(row) ? 0 : dimension;
      System.arraycopy(vectors.elements(), row * dimension, elements, offsets[row], length);
      offsets[row + 1] = offsets[row] + length;
    }
  }

  @Override
  public Statistics apply(Statistics stored) {
    return stored;
  }
}
