package io.pixelsdb.pixels.format.schema;

import io.pixelsdb.pixels.format.internal.Internal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Numbers the columns of a schema and all that is nested in them, level by level. So a top-level
 * column's number is its position, and the children of a node have consecutive numbers. A file has
 * one chunk for each node in each row group.
 */
@Internal
public final class ColumnTree {

  public static final int NO_PARENT = -1;

  private final List<Node> nodes = new ArrayList<>();

  private static final class Node {
    final Column column;
    final int parent;
    final int depth;
    final boolean repeated;
    int firstChild;

    Node(Column column, int parent, int depth, boolean repeated) {
      this.column = column;
      this.parent = parent;
      this.depth = depth;
      this.repeated = repeated;
    }
  }

  ColumnTree(Schema schema) {
    schema.columns().forEach(column -> nodes.add(new Node(column, NO_PARENT, 0, false)));
    for (int number = 0; number < nodes.size(); number++) {
      Node node = nodes.get(number);
      Type type = node.column.type();
      if (type.isNested() && node.depth == Limits.MAX_DEPTH) {
        throw tooDeep(names(number).get(0));
      }
      node.firstChild = nodes.size();
      for (Column child : type.children().columns()) {
        nodes.add(new Node(child, number, node.depth + 1, node.repeated || type.isCollection()));
      }
    }
  }

  static IllegalArgumentException tooDeep(String column) {
    return new IllegalArgumentException(
        "Column '" + column + "' is nested more than " + Limits.MAX_DEPTH + " levels deep");
  }

  public int size() {
    return nodes.size();
  }

  /** The node under its own name. */
  public Column column(int node) {
    return nodes.get(node).column;
  }

  public Type type(int node) {
    return column(node).type();
  }

  /** The type of the values in the node's own chunks: lengths, for a nested type. */
  public Type chunkType(int node) {
    return type(node).isNested() ? Type.INT : type(node);
  }

  /** Such as {@code address.city} or {@code tags.element}. */
  public String path(int node) {
    return parent(node) == NO_PARENT ? column(node).name() : String.join(".", names(node));
  }

  /** The node that encloses this one, or {@link #NO_PARENT}. */
  public int parent(int node) {
    return nodes.get(node).parent;
  }

  public int child(int node, int position) {
    return nodes.get(node).firstChild + position;
  }

  /** The node's position in the schema, or among its parent's children. */
  public int position(int node) {
    return parent(node) == NO_PARENT ? node : node - child(parent(node), 0);
  }

  /** Whether an array or map encloses the node, so that a row has any number of its values. */
  public boolean isRepeated(int node) {
    return nodes.get(node).repeated;
  }

  /** The node, and then each child's subtree. */
  public List<Integer> subtree(int node) {
    List<Integer> all = new ArrayList<>(Collections.singleton(node));
    for (int i = 0; i < type(node).children().size(); i++) {
      all.addAll(subtree(child(node, i)));
    }
    return all;
  }

  private List<String> names(int node) {
    List<String> names = new ArrayList<>();
    for (int next = node; next != NO_PARENT; next = parent(next)) {
      names.add(0, column(next).name());
    }
    return names;
  }
}
