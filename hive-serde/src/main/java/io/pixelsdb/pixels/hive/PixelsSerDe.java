package io.pixelsdb.pixels.hive;

import static java.util.Objects.requireNonNull;

import io.pixelsdb.pixels.format.settings.Settings;
import io.pixelsdb.pixels.hive.job.PixelsRow;
import io.pixelsdb.pixels.hive.values.HiveColumns;
import io.pixelsdb.pixels.hive.values.HiveRow;
import io.pixelsdb.pixels.hive.values.RowDeserializer;
import io.pixelsdb.pixels.hive.values.SqlTimeZone;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.SerDeStats;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/**
 * The SerDe of Pixels tables. Rows are decoded and encoded in batches by the input and output
 * formats; this class only shows them to Hive.
 */
public final class PixelsSerDe extends AbstractSerDe {
  private final HiveRow serialized = new HiveRow();
  private final SerDeStats statistics = new SerDeStats();
  private @Nullable ObjectInspector inspector;
  private @Nullable RowDeserializer deserializer;

  /** A partition's own columns are ignored: its files are read as the table's current ones. */
  @Override
  public void initialize(
      @Nullable Configuration conf, Properties table, @Nullable Properties partition)
      throws SerDeException {
    initialize(conf, table);
  }

  /** The form that Hive 2.3 and 3.1 declare. */
  public void initialize(@Nullable Configuration conf, Properties table) throws SerDeException {
    try {
      HiveColumns columns = HiveColumns.ofTable(table::getProperty);
      // Refuses a bad setting when the table is created, not at its first insert.
      Settings.validate(table::getProperty);
      deserializer = new RowDeserializer(columns.schema(), SqlTimeZone.of(conf));
      inspector = columns.inspector();
    } catch (IllegalArgumentException e) {
      throw new SerDeException(e.getMessage(), e);
    }
  }

  /** Without this, Hive refuses to add or change columns. */
  @Override
  public boolean shouldStoreFieldsInMetastore(Map<String, String> tableParameters) {
    return true;
  }

  @Override
  public ObjectInspector getObjectInspector() {
    return requireNonNull(inspector);
  }

  @Override
  public Object deserialize(Writable row) throws SerDeException {
    if (!(row instanceof PixelsRow)) {
      throw new SerDeException(
          "PixelsSerDe needs the input format "
              + PixelsStorageFormat.INPUT_FORMAT
              + ", but was given a "
              + row.getClass().getName());
    }
    RowDeserializer rows = requireNonNull(deserializer);
    statistics.setRawDataSize(rows.estimatedBytes((PixelsRow) row));
    return rows.deserialize((PixelsRow) row);
  }

  @Override
  public Class<? extends Writable> getSerializedClass() {
    return HiveRow.class;
  }

  @Override
  public Writable serialize(Object row, ObjectInspector rowInspector) {
    serialized.set(row, (StructObjectInspector) rowInspector);
    return serialized;
  }

  /** The size of the last row that was read, which ANALYZE adds up. */
  @Override
  public SerDeStats getSerDeStats() {
    return statistics;
  }
}
