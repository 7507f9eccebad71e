package io.pixelsdb.pixels.format.internal.table;

import io.pixelsdb.pixels.format.settings.SettingSource;

/** Declaring a table and committing its first rows are two steps. Between them it has a mark. */
public final class UnfinishedTables {
  public static final String PROPERTY = "pixels.creation.unfinished";

  private UnfinishedTables() {}

  /** Refuses a table that has the mark among its properties. */
  public static void check(String table, SettingSource properties) {
    if (properties.get(PROPERTY) != null) {
      throw new IllegalStateException(
          "Table "
              + table
              + " is still being created. If that job was killed, drop the table and run the job again");
    }
  }
}
