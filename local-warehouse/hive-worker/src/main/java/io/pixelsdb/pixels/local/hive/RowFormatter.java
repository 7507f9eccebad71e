package io.pixelsdb.pixels.local.hive;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.serde2.FetchFormatter;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.UnionObjectInspector;
import org.jspecify.annotations.Nullable;

/** Copies fetched rows into plain values. Hive's own formatter joins them with tabs, lossily. */
public final class RowFormatter implements FetchFormatter<List<?>> {
  @Override
  public void initialize(Configuration conf, Properties properties) {}

  @Override
  public List<?> convert(Object row, ObjectInspector inspector) {
    StructObjectInspector struct = (StructObjectInspector) inspector;
    List<@Nullable Object> values = new ArrayList<>();
    for (StructField field : struct.getAllStructFieldRefs()) {
      values.add(value(struct.getStructFieldData(row, field), field.getFieldObjectInspector()));
    }
    return values;
  }

  @Override
  public void close() {}

  private static @Nullable Object value(@Nullable Object data, ObjectInspector inspector) {
    if (data == null) {
      return null;
    }
    switch (inspector.getCategory()) {
      case PRIMITIVE:
        return primitive(data, (PrimitiveObjectInspector) inspector);
      case LIST:
        return list(data, (ListObjectInspector) inspector);
      case MAP:
        return map(data, (MapObjectInspector) inspector);
      case STRUCT:
        return struct(data, (StructObjectInspector) inspector);
      case UNION:
        UnionObjectInspector union = (UnionObjectInspector) inspector;
        byte tag = union.getTag(data);
        return Collections.singletonMap(
            tag, value(union.getField(data), union.getObjectInspectors().get(tag)));
    }
    throw new AssertionError(inspector.getCategory());
  }

  private static @Nullable Object primitive(Object data, PrimitiveObjectInspector inspector) {
    Object value = inspector.getPrimitiveJavaObject(data);
    if (value instanceof HiveDecimal) {
      return HiveText.decimal(value.toString(), inspector.scale());
    }
    if (value == null
        || value instanceof Number
        || value instanceof Boolean
        || value instanceof byte[]) {
      return value;
    }
    // The classes of dates and times differ between versions, but their text does not.
    return inspector.getTypeName().startsWith("timestamp")
        ? HiveText.timestamp(value.toString())
        : value.toString();
  }

  private static @Nullable Object list(Object data, ListObjectInspector inspector) {
    List<?> elements = inspector.getList(data);
    if (elements == null) {
      return null;
    }
    List<@Nullable Object> values = new ArrayList<>();
    for (Object element : elements) {
      values.add(value(element, inspector.getListElementObjectInspector()));
    }
    return values;
  }

  private static @Nullable Object map(Object data, MapObjectInspector inspector) {
    Map<?, ?> entries = inspector.getMap(data);
    if (entries == null) {
      return null;
    }
    Map<@Nullable Object, @Nullable Object> values = new LinkedHashMap<>();
    for (Map.Entry<?, ?> entry : entries.entrySet()) {
      values.put(
          value(entry.getKey(), inspector.getMapKeyObjectInspector()),
          value(entry.getValue(), inspector.getMapValueObjectInspector()));
    }
    return values;
  }

  private static Object struct(Object data, StructObjectInspector inspector) {
    Map<String, @Nullable Object> values = new LinkedHashMap<>();
    for (StructField field : inspector.getAllStructFieldRefs()) {
      values.put(
          field.getFieldName(),
          value(inspector.getStructFieldData(data, field), field.getFieldObjectInspector()));
    }
    return values;
  }
}
