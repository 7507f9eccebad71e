package io.pixelsdb.pixels.format.schema;

import static java.util.stream.Collectors.joining;

import io.pixelsdb.pixels.format.internal.Internal;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The columns of a file or table, in order. */
public final class Schema implements Serializable {
  private static final long serialVersionUID = 1L;

  private static final Schema EMPTY = new Schema(Collections.emptyList());

  private final List<Column> columns;

  /** Column positions by lower-case name. Built on first use; a race only builds it twice. */
  private transient volatile @Nullable Map<String, List<Integer>> positions;

  private transient volatile @Nullable ColumnTree tree;

  private Schema(List<Column> columns) {
    this.columns = Collections.unmodifiableList(new ArrayList<>(columns));
  }

  public static Schema of(List<Column> columns) {
    return new Schema(columns);
  }

  public static Schema of(Column... columns) {
    return columns.length == 0 ? EMPTY : new Schema(Arrays.asList(columns));
  }

  /** Parses {@code id bigint, price decimal(9,2)} or {@code struct<id:bigint,name:string>}. */
  public static Schema parse(String text) {
    return new Schema(SchemaParser.parse(text));
  }

  public List<Column> columns() {
    return columns;
  }

  public int size() {
    return columns.size();
  }

  public Column column(int index) {
    return columns.get(index);
  }

  public String name(int index) {
    return column(index).name();
  }

  public Type type(int index) {
    return column(index).type();
  }

  /**
   * The columns with all that is nested in them.
   *
   * @throws IllegalArgumentException if they are nested too deep
   */
  @Internal
  public ColumnTree tree() {
    ColumnTree known = tree;
    if (known == null) {
      known = new ColumnTree(this);
      tree = known;
    }
    return known;
  }

  /** Returns the positions of the columns that have this name, ignoring case. */
  public List<Integer> find(String name) {
    Map<String, List<Integer>> byName = positions;
    if (byName == null) {
      byName = new HashMap<>();
      for (int i = 0; i < size(); i++) {
        byName.computeIfAbsent(name(i).toLowerCase(Locale.ROOT), key -> new ArrayList<>(1)).add(i);
      }
      positions = byName;
    }
    return Collections.unmodifiableList(
        byName.getOrDefault(name.toLowerCase(Locale.ROOT), Collections.emptyList()));
  }

  /**
   * Returns the position of the column with exactly this name, else of the only one that has it in
   * another case.
   *
   * @throws IllegalArgumentException if there is none
   */
  public int indexOf(String name) {
    List<Integer> found = find(name);
    for (int index : found) {
      if (found.size() == 1 || name(index).equals(name)) {
        return index;
      }
    }
    throw new IllegalArgumentException("There is no column '" + name + "' among (" + this + ")");
  }

  /**
   * Returns the node of the {@link #tree} that a column's name leads to, followed by those of
   * fields.
   *
   * @throws IllegalArgumentException if there is none
   */
  public int nodeOf(List<String> path) {
    int node = indexOf(path.get(0));
    for (String field : path.subList(1, path.size())) {
      Type type = tree().type(node);
      if (type.kind() != Type.Kind.STRUCT) {
        throw new IllegalArgumentException(
            "Column '" + tree().path(node) + "' of type " + type + " has no field '" + field + "'");
      }
      node = tree().child(node, type.children().indexOf(field));
    }
    return node;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other == this || (other instanceof Schema && columns.equals(((Schema) other).columns));
  }

  @Override
  public int hashCode() {
    return columns.hashCode();
  }

  /** Returns the schema as {@link #parse} takes it. */
  @Override
  public String toString() {
    return columns.stream().map(Column::toString).collect(joining(", "));
  }
}
