package io.pixelsdb.pixels.format.write;

/**
 * Takes a row apart without making objects of its values.
 *
 * @param <T> the caller's class of row
 */
@FunctionalInterface
public interface RowEncoder<T> {
  /** Adds exactly one value to each column. It must not keep the array. */
  void encode(T row, ColumnWriter[] columns);
}
