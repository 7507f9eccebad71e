package io.pixelsdb.pixels.hive.values;

import io.pixelsdb.pixels.format.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Turns values of vectors into Hive's objects. It reuses what it returns. */
@FunctionalInterface
interface Converter {
  /** Takes a row that is not null. */
  Object convert(Vector vector, int row);

  default @Nullable Object convertOrNull(Vector vector, int row) {
    return vector.isNull(row) ? null : convert(vector, row);
  }
}
