package io.pixelsdb.pixels.local.spark;

import java.io.Serializable;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** Copies Spark's internal rows into plain values. */
final class RowConverter implements Serializable {
  private static final long serialVersionUID = 1;
  private static final DateTimeFormatter TIMESTAMP =
      new DateTimeFormatterBuilder()
          .appendPattern("uuuu-MM-dd HH:mm:ss")
          .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
          .toFormatter(Locale.ROOT);

  private final StructType schema;
  private final ZoneId sessionZone;

  RowConverter(StructType schema, String sessionZone) {
    this.schema = schema;
    this.sessionZone = DateTimeUtils.getZoneId(sessionZone);
  }

  List<?> convert(InternalRow row) {
    List<@Nullable Object> values = new ArrayList<>();
    for (StructField field : schema.fields()) {
      values.add(value(row, values.size(), field.dataType()));
    }
    return values;
  }

  private @Nullable Object value(SpecializedGetters holder, int index, DataType type) {
    if (holder.isNullAt(index)) {
      return null;
    }
    Object value = holder.get(index, type);
    if (value instanceof UTF8String) {
      return value.toString();
    } else if (type instanceof DecimalType decimal) {
      var exact = ((Decimal) value).toJavaBigDecimal();
      return exact.setScale(Math.max(decimal.scale(), exact.scale()));
    } else if (type instanceof NumericType
        || type instanceof BooleanType
        || type instanceof BinaryType) {
      return value;
    } else if (type instanceof DateType) {
      return LocalDate.ofEpochDay((Integer) value).toString();
    } else if (type instanceof TimestampType) {
      return timestamp((Long) value, sessionZone);
    } else if (type instanceof TimestampNTZType) {
      return timestamp((Long) value, ZoneOffset.UTC);
    } else if (type instanceof ArrayType array) {
      return list((ArrayData) value, array.elementType());
    } else if (type instanceof MapType map) {
      return map((MapData) value, map);
    } else if (type instanceof StructType struct) {
      return struct((InternalRow) value, struct);
    }
    Option<String> zone = Option.apply(sessionZone.getId());
    return String.valueOf(
        new Cast(new Literal(value, type), DataTypes.StringType, zone).eval(InternalRow.empty()));
  }

  private static String timestamp(long epochMicros, ZoneId zone) {
    return TIMESTAMP.format(Instant.EPOCH.plus(epochMicros, ChronoUnit.MICROS).atZone(zone));
  }

  private Object list(ArrayData elements, DataType elementType) {
    List<@Nullable Object> values = new ArrayList<>();
    for (int i = 0; i < elements.numElements(); i++) {
      values.add(value(elements, i, elementType));
    }
    return values;
  }

  private Object map(MapData entries, MapType type) {
    Map<@Nullable Object, @Nullable Object> values = new LinkedHashMap<>();
    for (int i = 0; i < entries.numElements(); i++) {
      values.put(
          value(entries.keyArray(), i, type.keyType()),
          value(entries.valueArray(), i, type.valueType()));
    }
    return values;
  }

  private Object struct(InternalRow row, StructType type) {
    Map<String, @Nullable Object> values = new LinkedHashMap<>();
    StructField[] fields = type.fields();
    for (int i = 0; i < fields.length; i++) {
      values.put(fields[i].name(), value(row, i, fields[i].dataType()));
    }
    return values;
  }
}
