package io.pixelsdb.pixels.format.read;

import com.google.auto.value.AutoValue;
import io.pixelsdb.pixels.format.schema.Renames;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.settings.SettingSource;
import io.pixelsdb.pixels.format.settings.Settings;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The columns that a reader expects, and how to find them in a file. They match by name; a column
 * that the file lacks is null, and a narrower type is widened.
 */
@AutoValue
public abstract class ReadSchema implements Serializable {
  private static final long serialVersionUID = 1L;

  ReadSchema() {}

  /** Columns that were never renamed, whose names match in any case. */
  public static ReadSchema of(Schema schema) {
    return new AutoValue_ReadSchema(schema, false, null, null);
  }

  /** All the data columns of a table, which may have been renamed since a file was written. */
  public static ReadSchema ofTable(Schema schema, String tableName, SettingSource properties) {
    return new AutoValue_ReadSchema(
        schema, false, tableName, Settings.COLUMN_RENAMES.find(properties).orElse(null));
  }

  public abstract Schema schema();

  abstract boolean isCaseSensitive();

  abstract @Nullable String tableName();

  abstract @Nullable Renames renames();

  /** Returns a copy whose names match only in the same case. */
  public final ReadSchema caseSensitive() {
    return new AutoValue_ReadSchema(schema(), true, tableName(), renames());
  }
}
