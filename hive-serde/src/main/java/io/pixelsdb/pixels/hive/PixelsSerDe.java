package io.pixelsdb.pixels.hive;

import static java.util.Objects.requireNonNull;

import io.pixelsdb.pixels.format.schema.ColumnTree;
import io.pixelsdb.pixels.format.settings.Settings;
import io.pixelsdb.pixels.hive.commit.Hooks;
import io.pixelsdb.pixels.hive.job.PixelsRow;
import io.pixelsdb.pixels.hive.values.HiveColumns;
import io.pixelsdb.pixels.hive.values.HiveRow;
import io.pixelsdb.pixels.hive.values.RowDeserializer;
import io.pixelsdb.pixels.hive.values.SqlTimeZone;
import java.time.ZoneId;
import java.util.Map;
import java.util.Properties;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.io.orc.OrcStruct;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.SerDeStats;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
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
  private @Nullable Supplier<RowDeserializer> newDeserializer;
  private @Nullable RowDeserializer deserializer;
  private @Nullable StructObjectInspector orcInspector;

  /** A partition's own columns are ignored: its files are read as the table's current ones. */
  @Override
  public void initialize(
      @Nullable Configuration conf, Properties table, @Nullable Properties partition)
      throws SerDeException {
    initialize(conf, table);
    if (conf != null) {
      Hooks.addToCurrentQuery(conf);
    }
  }

  /** The form that Hive 2.3 and 3.1 declare. */
  public void initialize(@Nullable Configuration conf, Properties table) throws SerDeException {
    try {
      HiveColumns columns = HiveColumns.ofTable(table::getProperty);
      // Only a new table is refused. To Hive, a stored one whose SerDe fails has no columns, and
      // cannot be altered to mend it. Reading or writing that one names the fault.
      if (HiveColumns.isNewTable(table::getProperty)) {
        // It refuses the types that cannot be stored, and those nested too deep.
        ColumnTree unused = columns.schema().tree();
        Settings.validate(table::getProperty);
      }
      ZoneId zone = SqlTimeZone.of(conf);
      inspector = columns.inspector(zone);
      newDeserializer = () -> new RowDeserializer(columns.schema(), zone);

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
    if (row instanceof OrcStruct) {
      return fieldsOf((OrcStruct) row);
    } else if (!(row instanceof PixelsRow)) {
      throw new SerDeException(
          "PixelsSerDe needs the input format "
              + PixelsStorageFormat.INPUT_FORMAT
              + ", but was given a "
              + row.getClass().getName());
    }
    if (deserializer == null) {
      deserializer = requireNonNull(newDeserializer).get();
    }
    statistics.setRawDataSize(deserializer.estimatedBytes((PixelsRow) row));
    return deserializer.deserialize((PixelsRow) row);
  }

  /**
   * A query without a job gives the rows of an ORC partition to the table's SerDe, not to the
   * partition's. They have the table's columns already.
   */
  private Object fieldsOf(OrcStruct row) {
    if (orcInspector == null) {
      orcInspector =
          (StructObjectInspector)
              OrcStruct.createObjectInspector(
                  TypeInfoUtils.getTypeInfoFromObjectInspector(inspector));
    }
    // Structs inside it are ORC's too, and must become lists.
    return ObjectInspectorUtils.copyToStandardObject(
        row, orcInspector, ObjectInspectorUtils.ObjectInspectorCopyOption.WRITABLE);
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
