package io.pixelsdb.pixels.benchmarks.core;

import io.pixelsdb.pixels.format.vector.Batch;
import io.pixelsdb.pixels.format.vector.BytesVector;
import io.pixelsdb.pixels.format.vector.DoubleVector;
import io.pixelsdb.pixels.format.vector.LongVector;
import io.pixelsdb.pixels.format.vector.Vector;
import org.jspecify.annotations.Nullable;

/**
 * The wrapping sum of all non-null values: integers as they are, doubles by their bits, text by its
 * length.
 */
final class Checksums {
  private Checksums() {}

  static long of(Batch batch) {
    long sum = 0;
    for (int i = 0; i < batch.columnCount(); i++) {
      Vector vector = batch.vector(i);
      boolean[] nulls = vector.mayHaveNulls() ? vector.nulls() : null;
      if (vector instanceof LongVector numbers) {
        sum += of(numbers.values(), nulls, batch.size());
      } else if (vector instanceof DoubleVector numbers) {
        sum += of(numbers.values(), nulls, batch.size());
      } else {
        sum += of(((BytesVector) vector).lengths(), nulls, batch.size());
      }
    }
    return sum;
  }

  static long of(long[] values, boolean @Nullable [] nulls, int count) {
    long sum = 0;
    for (int i = 0; i < count; i++) {
      sum += values[i];
    }
    for (int i = 0; nulls != null && i < count; i++) {
      sum -= values[i] * (nulls[i] ? 1 : 0);
    }
    return sum;
  }

  static long of(double[] values, boolean @Nullable [] nulls, int count) {
    long sum = 0;
    for (int i = 0; i < count; i++) {
      sum += Double.doubleToRawLongBits(values[i]) * (nulls != null && nulls[i] ? 0 : 1);
    }
    return sum;
  }

  static long of(int[] lengths, boolean @Nullable [] nulls, int count) {
    int sum = 0;
    for (int i = 0; i < count; i++) {
      sum += lengths[i];
    }
    for (int i = 0; nulls != null && i < count; i++) {
      sum -= lengths[i] * (nulls[i] ? 1 : 0);
    }
    return sum;
  }
}
