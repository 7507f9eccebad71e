package io.pixelsdb.pixels.format.schema;

import io.pixelsdb.pixels.format.error.SchemaMismatchException;
import io.pixelsdb.pixels.format.internal.Internal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Finds one schema as which all of some files can be read: all their columns and fields, each in
 * its widest type.
 */
@Internal
public final class SchemaMerger {
  private final boolean caseSensitive;
  private Schema merged = Schema.of();

  public SchemaMerger(boolean caseSensitive) {
    this.caseSensitive = caseSensitive;
  }

  public void add(String file, Schema schema) throws SchemaMismatchException {
    merged = Schema.of(merge(file, "", merged, schema));
  }

  public Schema schema() {
    return merged;
  }

  private List<Column> merge(String file, String prefix, Schema before, Schema added)
      throws SchemaMismatchException {
    Map<String, Column> columns = new LinkedHashMap<>();
    before.columns().forEach(column -> columns.put(key(column), column));
    Map<String, Column> own = new HashMap<>();
    for (Column column : added.columns()) {
      String path = prefix + column.name();
      Column twin = own.put(key(column), column);
      if (twin != null) {
        throw new SchemaMismatchException(
            file,
            "columns '"
                + prefix
                + twin.name()
                + "' and '"
                + path
                + "' have the same name when case is ignored");
      }
      Column known = columns.getOrDefault(key(column), column);
      columns.put(
          key(column), Column.of(known.name(), widest(file, path, known.type(), column.type())));
    }
    return new ArrayList<>(columns.values());
  }

  private String key(Column column) {
    return caseSensitive ? column.name() : column.name().toLowerCase(Locale.ROOT);
  }

  private Type widest(String file, String path, Type left, Type right)
      throws SchemaMismatchException {
    if (left.isNested() && left.kind() == right.kind()) {
      return Type.nested(left.kind(), merge(file, path + ".", left.children(), right.children()));
    }
    List<Type> candidates =
        new ArrayList<>(Arrays.asList(left, right, Type.STRING, Type.DOUBLE_ARRAY));
    int scale = Math.max(left.scale(), right.scale());
    int precision =
        scale + Math.max(left.precision() - left.scale(), right.precision() - right.scale());
    if (precision >= 1 && precision <= 38) {
      candidates.add(Type.decimal(precision, scale));
    }
    return candidates.stream()
        .filter(type -> left.isReadableAs(type) && right.isReadableAs(type))
        .findFirst()
        .orElseThrow(() ->
            new SchemaMismatchException(
                file,
                "column '"
                    + path
                    + "' is stored as "
                    + right
                    + ", but as "
                    + left
                    + " in another file"));
  }
}
