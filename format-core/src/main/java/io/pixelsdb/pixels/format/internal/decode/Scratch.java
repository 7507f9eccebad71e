package io.pixelsdb.pixels.format.internal.decode;

import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.vector.Vector;
import java.util.EnumMap;
import java.util.Map;

/** Working memory that all the columns of one scan share. */
public final class Scratch {
  static final int ROWS = 1024;

  final long[] numbers = new long[ROWS];
  private final Map<Type.Storage, Vector> vectors = new EnumMap<>(Type.Storage.class);

  /** Returns a vector of the same class as {@code model}, with no null rows. */
  Vector like(Vector model) {
    Vector vector =
        vectors.computeIfAbsent(
            model.type().storage(), storage -> Vector.allocate(model.type(), ROWS));
    vector.clearNulls();
    return vector;
  }
}
