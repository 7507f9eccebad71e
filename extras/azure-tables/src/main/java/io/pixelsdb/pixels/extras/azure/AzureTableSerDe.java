package io.pixelsdb.pixels.extras.azure;

import io.pixelsdb.pixels.extras.common.Excerpt;
import io.pixelsdb.pixels.extras.common.SqlClock;
import io.pixelsdb.pixels.extras.common.TableSerDe;
import io.pixelsdb.pixels.format.settings.SettingSource;
import io.pixelsdb.pixels.hive.values.HiveColumns;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.io.DoubleWritable;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/** Shows entities as rows. A value is converted only where that loses nothing. */
public final class AzureTableSerDe extends TableSerDe {
  private static final List<String> TYPES =
      Arrays.asList("string", "int", "bigint", "double", "boolean", "timestamp", "binary");

  /** Up to here, a double holds every whole number. */
  private static final long MAX_EXACT_DOUBLE = 1L << 53;

  private SqlClock clock = SqlClock.of(null);
  private String table = "";

  @Override
  protected void configure(@Nullable Configuration conf, SettingSource settings, SqlClock clock) {
    this.clock = clock;
    this.table = AzureSettings.text(settings, HiveColumns.TABLE_NAME);
    if (HiveColumns.isNewTable(settings)) {
      // Hive would take it for a table of files, and find none.
      if (settings.get("storage_handler") == null) {
        throw new IllegalArgumentException(AzureTableStorageHandler.NOT_STORED_BY);
      }
      for (StructField column : getObjectInspector().getAllStructFieldRefs()) {
        if (!TYPES.contains(typeOf(column))) {
          throw new IllegalArgumentException(
              String.format(
                  "Column '%s' is %s, but those of an Azure table must be one of %s",
                  column.getFieldName(), typeOf(column), TYPES));
        }
      }
    }
  }

  @Override
  protected void checkPropertyNames(Set<String> names) {
    KeyProperties.refuseInUnhookedAlter(names);
  }

  @Override
  public Object deserialize(Writable row) throws SerDeException {
    AzureEntity entity = (AzureEntity) row;
    List<@Nullable Object> values = new ArrayList<>();
    try {
      for (StructField column : getObjectInspector().getAllStructFieldRefs()) {
        Object value = entity.get(column.getFieldName());
        values.add(value == null ? null : convert(value, column));
      }
    } catch (IllegalArgumentException e) {
      throw new SerDeException(
          "Cannot read the entity " + entity.key() + " of " + table + ". " + e.getMessage());
    }
    return values;
  }

  private Object convert(Object value, StructField column) {
    String type = typeOf(column);
    Long whole = wholeNumber(value);
    if (type.equals("string")) {
      return new Text(AzureEntity.text(value));
    } else if (type.equals("int") && whole != null && whole == whole.intValue()) {
      return new IntWritable(whole.intValue());
    } else if (type.equals("bigint") && whole != null) {
      return new LongWritable(whole);
    } else if (type.equals("double")
        && (value instanceof Double || (whole != null && isExact(whole)))) {
      return new DoubleWritable(((Number) value).doubleValue());
    } else if (type.equals("boolean") && value instanceof Boolean) {
      return new BooleanWritable((Boolean) value);
    } else if (type.equals("timestamp") && value instanceof OffsetDateTime) {
      return clock.toTimestamp((OffsetDateTime) value);
    } else if (type.equals("binary") && value instanceof byte[]) {
      return new BytesWritable((byte[]) value);
    }
    throw new IllegalArgumentException(
        String.format(
            "Column '%s': the %s '%s' does not fit %s. A STRING column takes any value",
            column.getFieldName(),
            value.getClass().getSimpleName(),
            Excerpt.of(AzureEntity.text(value)),
            type));
  }

  private static @Nullable Long wholeNumber(Object value) {
    if (!(value instanceof Number)) {
      return null;
    }
    Number number = (Number) value;
    long whole = number.longValue();
    return !(value instanceof Double) || (number.doubleValue() == (double) whole && isExact(whole))
        ? whole
        : null;
  }

  private static boolean isExact(long whole) {
    return whole >= -MAX_EXACT_DOUBLE && whole <= MAX_EXACT_DOUBLE;
  }

  private static String typeOf(StructField column) {
    return column.getFieldObjectInspector().getTypeName();
  }

  @Override
  public Class<? extends Writable> getSerializedClass() {
    return AzureEntity.class;
  }

  @Override
  public Writable serialize(Object row, ObjectInspector inspector) throws SerDeException {
    throw new SerDeException(AzureTableStorageHandler.READ_ONLY);
  }
}
