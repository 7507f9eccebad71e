package io.pixelsdb.pixels.extras.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.SerializedString;
import io.pixelsdb.pixels.extras.common.SqlClock;
import io.pixelsdb.pixels.hive.values.Temporals;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.hive.common.type.HiveChar;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.UnionObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils;
import org.jspecify.annotations.Nullable;

/** Writes Hive's values in the forms that {@link ValueReader} reads. */
final class ValueWriters {
  /** Writes values that are not null. */
  @FunctionalInterface
  interface Writer {
    void write(Object value) throws IOException;
  }

  private final JsonGenerator json;
  private final SqlClock clock;

  ValueWriters(JsonGenerator json, SqlClock clock) {
    this.json = json;
    this.clock = clock;
  }

  /** The declared type has the names of fields; the engine gives them by position. */
  Writer of(ObjectInspector given, ObjectInspector declared) throws MisfitException {
    if (given instanceof PrimitiveObjectInspector) {
      return scalar((PrimitiveObjectInspector) given);
    } else if (given.getCategory() != declared.getCategory()) {
      throw new MisfitException(given.getTypeName() + " does not fit " + declared.getTypeName());
    }
    switch (given.getCategory()) {
      case LIST:
        return array((ListObjectInspector) given, (ListObjectInspector) declared);
      case MAP:
        return map((MapObjectInspector) given, (MapObjectInspector) declared);
      case UNION:
        return union((UnionObjectInspector) given, (UnionObjectInspector) declared);
      default:
        return struct((StructObjectInspector) given, (StructObjectInspector) declared);
    }
  }

  private void write(@Nullable Object value, Writer writer) throws IOException {
    if (value == null) {
      json.writeNull();
    } else {
      writer.write(value);
    }
  }

  private Writer struct(StructObjectInspector given, StructObjectInspector declared)
      throws MisfitException {
    List<? extends StructField> named = declared.getAllStructFieldRefs();
    StructField[] fields = given.getAllStructFieldRefs().toArray(new StructField[0]);
    SerializableString[] names = new SerializableString[named.size()];
    Writer[] writers = new Writer[named.size()];
    for (int i = 0; i < writers.length; i++) {
      names[i] = new SerializedString(named.get(i).getFieldName());
      writers[i] = of(fields[i].getFieldObjectInspector(), named.get(i).getFieldObjectInspector());
    }
    return struct -> {
      json.writeStartObject();
      for (int i = 0; i < writers.length; i++) {
        json.writeFieldName(names[i]);
        write(given.getStructFieldData(struct, fields[i]), writers[i]);
      }
      json.writeEndObject();
    };
  }

  private Writer array(ListObjectInspector given, ListObjectInspector declared)
      throws MisfitException {
    Writer writer =
        of(given.getListElementObjectInspector(), declared.getListElementObjectInspector());
    return array -> {
      json.writeStartArray();
      for (Object element : given.getList(array)) {
        write(element, writer);
      }
      json.writeEndArray();
    };
  }

  private Writer map(MapObjectInspector given, MapObjectInspector declared) throws MisfitException {
    if (!(given.getMapKeyObjectInspector() instanceof PrimitiveObjectInspector)) {
      throw new MisfitException("JSON has no form for the keys of " + declared.getTypeName());
    }
    PrimitiveObjectInspector keys = (PrimitiveObjectInspector) given.getMapKeyObjectInspector();
    boolean hasTextKeys = MapReader.isText(keys);
    Writer writer = of(given.getMapValueObjectInspector(), declared.getMapValueObjectInspector());
    return map -> {
      json.writeStartObject();
      Set<String> seen = new HashSet<>();
      for (Map.Entry<?, ?> entry : given.getMap(map).entrySet()) {
        String key = entry.getKey() == null ? null : text(entry.getKey(), keys);
        if (key == null) {
          throw new MisfitException("a key in JSON cannot be NULL");
        }
        json.writeFieldName(key);
        // The line could not be read back.
        if (hasTextKeys && !seen.add(key.toLowerCase(Locale.ROOT))) {
          throw ValueReader.collision();
        }
        write(entry.getValue(), writer);
      }
      json.writeEndObject();
    };
  }

  private Writer union(UnionObjectInspector given, UnionObjectInspector declared)
      throws MisfitException {
    List<Writer> members = new ArrayList<>();
    for (ObjectInspector member : given.getObjectInspectors()) {
      members.add(of(member, declared.getObjectInspectors().get(members.size())));
    }
    return union -> {
      byte tag = given.getTag(union);
      json.writeStartObject();
      json.writeFieldName(Byte.toString(tag));
      write(given.getField(union), members.get(tag));
      json.writeEndObject();
    };
  }

  private Writer scalar(PrimitiveObjectInspector type) {
    switch (type.getPrimitiveCategory()) {
      case BOOLEAN:
        return value -> json.writeBoolean(PrimitiveObjectInspectorUtils.getBoolean(value, type));
      case BYTE:
      case SHORT:
      case INT:
      case LONG:
        return value -> json.writeNumber(PrimitiveObjectInspectorUtils.getLong(value, type));
      case FLOAT:
        return value -> json.writeNumber(PrimitiveObjectInspectorUtils.getFloat(value, type));
      case DOUBLE:
        return value -> json.writeNumber(PrimitiveObjectInspectorUtils.getDouble(value, type));
      case DECIMAL:
        return value -> write(text(value, type), digits -> json.writeNumber((String) digits));
      default:
        return value -> json.writeString(text(value, type));
    }
  }

  private @Nullable String text(Object value, PrimitiveObjectInspector type) {
    switch (type.getPrimitiveCategory()) {
      case DATE:
        long day = Temporals.HIVE.epochDay(type.getPrimitiveWritableObject(value));
        return LocalDate.ofEpochDay(day).toString();
      case TIMESTAMP:
      case TIMESTAMPLOCALTZ:
        return SqlClock.format(clock.fromTimestamp(type.getPrimitiveWritableObject(value)));
      default:
        Object plain = type.getPrimitiveJavaObject(value);
        if (plain instanceof byte[]) {
          return Base64.getEncoder().encodeToString((byte[]) plain);
        } else if (plain instanceof HiveChar) {
          return ((HiveChar) plain).getStrippedValue();
        } else if (plain instanceof HiveDecimal) {
          return ((HiveDecimal) plain).toFormatString(type.scale());
        }
        // To Hive, a decimal that is too large for its type is NULL.
        return plain == null ? null : plain.toString();
    }
  }
}
