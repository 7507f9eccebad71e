package io.pixelsdb.pixels.format.read;

import io.pixelsdb.pixels.format.error.SchemaMismatchException;
import io.pixelsdb.pixels.format.internal.metadata.FileMetadata;
import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.ColumnTree;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Finds the columns and fields of a scan in one file. */
final class ColumnBinder {
  private static final int MAX_PADDED_LENGTH = 1 << 16;

  /** All that was bound, by node in the reader's {@link ColumnTree}. */
  final Map<Integer, ColumnBinding> bindings = new TreeMap<>();

  private final FileMetadata file;
  private final Scan scan;
  private final ColumnTree wanted;

  /** The matchers of the top-level columns and of each struct's fields, by their parent. */
  private final Map<Integer, ColumnMatcher> matchers = new HashMap<>();

  ColumnBinder(FileMetadata file, Scan scan, Schema schema) {
    this.file = file;
    this.scan = scan;
    this.wanted = schema.tree();
  }

  /** Binds a node and what encloses it, but not its children. */
  ColumnBinding bind(int column) throws SchemaMismatchException {
    ColumnBinding binding = bindings.get(column);
    if (binding == null) {
      checkPadding(column);
      binding = new ColumnBinding(wanted, column, locate(column), file, scan);
      bindings.put(column, binding);
    }
    return binding;
  }

  /** Binds a node with those of its children that the shape has, and returns it with only those. */
  Column select(int column, Type shape) throws SchemaMismatchException {
    ColumnBinding binding = bind(column);
    binding.isSelected = true;
    Column whole = wanted.column(column);
    if (!binding.hasChildren) {
      return whole;
    } else if (shape.kind() != whole.type().kind()) {
      throw new IllegalArgumentException(
          "Column '" + wanted.path(column) + "' of type " + whole.type() + " has no part " + shape);
    }
    binding.children.clear();
    List<Column> children = new ArrayList<>();
    for (Column part : shape.children().columns()) {
      int child = wanted.child(column, whole.type().children().indexOf(part.name()));
      children.add(select(child, part.type()));
      binding.children.add(bind(child));
    }
    return Column.of(whole.name(), Type.nested(shape.kind(), children));
  }

  /** A few bytes of a file must not ask for gigabytes of spaces. */
  private void checkPadding(int column) throws SchemaMismatchException {
    Type type = wanted.type(column);
    if (scan.padsChar()
        && scan.readSchema() == null
        && type.kind() == Type.Kind.CHAR
        && type.length() > MAX_PADDED_LENGTH) {
      throw new SchemaMismatchException(
          file.fileName(),
          "column '" + wanted.path(column) + "' of type " + type + " is too long to be padded");
    }
  }

  private int locate(int column) throws SchemaMismatchException {
    ReadSchema rules = scan.readSchema();
    int parent = wanted.parent(column);
    if (rules == null) {
      return column;
    } else if (parent == ColumnTree.NO_PARENT) {
      return matchers
          .computeIfAbsent(parent, key -> ColumnMatcher.ofColumns(file, rules))
          .match(column);
    }
    int fileParent = bind(parent).fileColumn;
    if (fileParent == ColumnMatcher.MISSING) {
      return ColumnMatcher.MISSING;
    }
    int position = wanted.position(column);
    if (!wanted.type(parent).isCollection()) {
      position =
          matchers
              .computeIfAbsent(
                  parent, key -> ColumnMatcher.ofFields(file, fileParent, rules, parent))
              .match(position);
    }
    return position == ColumnMatcher.MISSING
        ? position
        : file.schema().tree().child(fileParent, position);
  }
}
