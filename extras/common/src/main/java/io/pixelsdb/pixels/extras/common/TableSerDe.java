package io.pixelsdb.pixels.extras.common;

import static java.util.Objects.requireNonNull;

import io.pixelsdb.pixels.format.settings.SettingSource;
import io.pixelsdb.pixels.hive.values.HiveColumns;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.SerDeStats;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.jspecify.annotations.Nullable;

/** A SerDe for any version of Hive, whose rows are lists of writables with the table's columns. */
public abstract class TableSerDe extends AbstractSerDe {
  private @Nullable StructObjectInspector inspector;

  /**
   * Takes in the settings of the table, or those of the partition where it has them.
   *
   * @throws IllegalArgumentException for a new table that is wrong. Hive could not mend a stored
   *     one whose SerDe fails
   */
  protected abstract void configure(
      @Nullable Configuration conf, SettingSource settings, SqlClock clock);

  /** May refuse a table for the names of its properties, as {@link #configure} does. */
  protected void checkPropertyNames(Set<String> names) {}

  /** A partition's own columns are ignored: its data is read by the table's current names. */
  @Override
  public final void initialize(
      @Nullable Configuration conf, Properties table, @Nullable Properties partition)
      throws SerDeException {
    Properties own = partition == null ? table : partition;
    try {
      checkPropertyNames(table.stringPropertyNames());
      SqlClock clock = SqlClock.of(conf);
      inspector =
          (StructObjectInspector) HiveColumns.ofTable(table::getProperty).inspector(clock.zone());
      configure(conf, key -> own.getProperty(key, table.getProperty(key)), clock);
    } catch (IllegalArgumentException e) {
      throw new SerDeException(e.getMessage(), e);
    }
  }

  /** The form that Hive 2.3 and 3.1 declare. */
  public final void initialize(@Nullable Configuration conf, Properties table)
      throws SerDeException {
    initialize(conf, table, null);
  }

  /** Without this, Hive refuses to add or change columns. */
  @Override
  public final boolean shouldStoreFieldsInMetastore(Map<String, String> tableParameters) {
    return true;
  }

  @Override
  public final StructObjectInspector getObjectInspector() {
    return requireNonNull(inspector);
  }

  /** Abstract before Hive 4. */
  @Override
  public @Nullable SerDeStats getSerDeStats() {
    return null;
  }
}
