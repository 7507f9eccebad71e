package io.pixelsdb.pixels.format.vector;

import io.pixelsdb.pixels.format.schema.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Arrays, maps or structs, with one vector for each of the type's {@link Type#children}. A struct's
 * fields have a value for each of its rows, null where the struct is. Row r of an array or map has
 * the children's rows from {@code offsets()[r]} up to {@code offsets()[r + 1]}.
 */
public final class NestedVector extends Vector {
  private final Vector[] children;
  private final int[] offsets;

  NestedVector(Type type, boolean[] nulls) {
    super(type, nulls);
    this.offsets = new int[type.isCollection() ? nulls.length + 1 : 0];
    this.children = new Vector[type.children().size()];
    allocateChildren(type.isCollection() ? 0 : nulls.length);
  }

  /** The vector of a child. Those of an array or map are replaced when they grow. */
  public Vector child(int position) {
    return children[position];
  }

  public int[] offsets() {
    return offsets;
  }

  /** Where a row's values begin in the children; for the row after the last, their number. */
  public int childRow(int row) {
    return offsets.length == 0 ? row : offsets[row];
  }

  /** Makes room for this many elements or entries. Growing discards those that it has. */
  public void reserve(int elementCount) {
    if (children[0].capacity() < elementCount) {
      allocateChildren(elementCount + elementCount / 4);
    }
  }

  private void allocateChildren(int capacity) {
    Arrays.setAll(children, i -> allocate(type().children().type(i), capacity));
  }

  @Override
  public long variableBytes(int from, int to) {
    int start = childRow(from);
    int end = childRow(to);
    long bytes = 0;
    for (Vector child : children) {
      bytes += (long) (end - start) * Long.BYTES + child.variableBytes(start, end);
    }
    return bytes;
  }

  @Override
  Object value(int row) {
    if (type().kind() == Type.Kind.MAP) {
      Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
      for (int i = offsets[row]; i < offsets[row + 1]; i++) {
        entries.put(children[0].get(i), children[1].get(i));
      }
      return entries;
    }
    List<@Nullable Object> values = new ArrayList<>();
    for (Vector child : children) {
      for (int i = childRow(row); i < childRow(row + 1); i++) {
        values.add(child.get(i));
      }
    }
    return values;
  }

  @Override
  public void spread(int offset, int rowCount, int valueCount) {
    throw new UnsupportedOperationException("Only the children of " + type() + " are decoded");
  }

  @Override
  void gatherValues(Vector source, int firstRow, int[] rows, int from, int to) {
    throw new UnsupportedOperationException("Only the children of " + type() + " are decoded");
  }
}
