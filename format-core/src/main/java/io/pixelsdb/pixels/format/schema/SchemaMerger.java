package io.pixelsdb.pixels.format.schema;

import io.pixelsdb.pixels.format.error.SchemaMismatchException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds one schema as which all of some files can be read: all their columns, each in its widest
 * type.
 */
public final class SchemaMerger {
  private final boolean caseSensitive;
  private final Map<String, Column> columns = new LinkedHashMap<>();

  public SchemaMerger(boolean caseSensitive) {
    this.caseSensitive = caseSensitive;
  }

  public void add(String file, Schema schema) throws SchemaMismatchException {
    Map<String, Column> own = new HashMap<>();
    for (Column column : schema.columns()) {
      String key = caseSensitive ? column.name() : column.name().toLowerCase(Locale.ROOT);
      Column twin = own.put(key, column);
      if (twin != null) {
        throw new SchemaMismatchException(
            file,
            "columns '"
                + twin.name()
                + "' and '"
                + column.name()
                + "' have the same name when case is ignored");
      }
      Column known = columns.getOrDefault(key, column);
      Type widest = widest(known.type(), column.type());
      if (widest == null) {
        throw new SchemaMismatchException(
            file,
            "column '"
                + column.name()
                + "' is stored as "
                + column.type()
                + ", but as "
                + known.type()
                + " in another file");
      }
      columns.put(key, Column.of(known.name(), widest));
    }
  }

  public Schema schema() {
    return Schema.of(new ArrayList<>(columns.values()));
  }

  private static @Nullable Type widest(Type left, Type right) {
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
        .orElse(null);
  }
}
