package io.pixelsdb.pixels.format.vector;

import static java.util.stream.Collectors.toList;

import io.pixelsdb.pixels.format.schema.Schema;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some rows, as one vector for each column. */
public final class Batch {
  private final Vector[] vectors;
  private final int capacity;
  private int size;

  /** Makes an empty batch over the caller's vectors, each with room for {@code capacity} rows. */
  public Batch(int capacity, List<? extends Vector> vectors) {
    if (capacity < 1 || vectors.stream().anyMatch(vector -> vector.capacity() < capacity)) {
      throw new IllegalArgumentException(
          "A batch cannot have a capacity of " + capacity + " with these vectors");
    }
    this.capacity = capacity;
    this.vectors = vectors.toArray(new Vector[0]);
  }

  public static Batch allocate(Schema schema, int capacity) {
    return new Batch(
        capacity,
        schema.columns().stream()
            .map(column -> Vector.allocate(column.type(), capacity))
            .collect(toList()));
  }

  public int capacity() {
    return capacity;
  }

  /** The number of rows. */
  public int size() {
    return size;
  }

  public void setSize(int size) {
    if (size < 0 || size > capacity) {
      throw new IllegalArgumentException(size + " rows do not fit a batch of " + capacity);
    }
    this.size = size;
  }

  public int columnCount() {
    return vectors.length;
  }

  public Vector vector(int column) {
    return vectors[column];
  }

  /**
   * Returns a copy of one row, as the objects that {@link io.pixelsdb.pixels.format.schema.Values}
   * lists.
   */
  public List<@Nullable Object> row(int row) {
    @Nullable Object[] values = new Object[vectors.length];
    for (int column = 0; column < values.length; column++) {
      values[column] = vectors[column].get(row);
    }
    return Arrays.asList(values);
  }
}
