package io.pixelsdb.pixels.extras.json;

import io.pixelsdb.pixels.extras.common.DateTimeText;
import io.pixelsdb.pixels.extras.common.SqlClock;
import io.pixelsdb.pixels.hive.values.Temporals;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.Temporal;
import java.util.Base64;
import java.util.function.Function;
import org.apache.hadoop.hive.serde2.io.ByteWritable;
import org.apache.hadoop.hive.serde2.io.ShortWritable;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.jspecify.annotations.Nullable;

/** Picks the reader for each type without parts. */
final class Scalars {
  private final SqlClock clock;
  private final TimestampFormats formats;

  Scalars(SqlClock clock, TimestampFormats formats) {
    this.clock = clock;
    this.formats = formats;
  }

  ScalarReader reader(ObjectInspector inspector) {
    if (!(inspector instanceof PrimitiveObjectInspector)) {
      throw new IllegalArgumentException("A key in JSON cannot be a " + inspector.getTypeName());
    }
    PrimitiveObjectInspector type = (PrimitiveObjectInspector) inspector;
    switch (type.getPrimitiveCategory()) {
      case BOOLEAN:
        return parsing(type, Scalars::bool, "it must be true or false");
      case BYTE:
        return new IntegerReader(type, Byte.MAX_VALUE, value -> new ByteWritable((byte) value));
      case SHORT:
        return new IntegerReader(type, Short.MAX_VALUE, value -> new ShortWritable((short) value));
      case INT:
        return new IntegerReader(type, Integer.MAX_VALUE, value -> new IntWritable((int) value));
      case LONG:
        return new IntegerReader(type, Long.MAX_VALUE, LongWritable::new);
      case FLOAT:
      case DOUBLE:
        return new FloatingReader(type);
      case DECIMAL:
        return new DecimalReader(type);
      case STRING:
      case VARCHAR:
      case CHAR:
        return new TextReader(type);
      case BINARY:
        return parsing(type, Scalars::base64, "it must be base64");
      case DATE:
        return parsing(type, Scalars::date, "it must be a day, as yyyy-MM-dd");
      case TIMESTAMP:
        return timestamps(type, clock::toTimestamp);
      case TIMESTAMPLOCALTZ:
        return timestamps(type, dateTime -> Temporals.HIVE.newInstant(clock.instant(dateTime)));
      default:
        throw new IllegalArgumentException("JSON has no form for the type " + type.getTypeName());
    }
  }

  /** Returns null for text that does not fit. */
  @FunctionalInterface
  private interface Parser {
    @Nullable Object parse(String text);
  }

  private static ScalarReader parsing(ObjectInspector type, Parser parser, String rule) {
    return new ScalarReader(type) {
      @Override
      Object parse(String text) throws MisfitException {
        Object value = parser.parse(text);
        if (value == null) {
          throw misfit(quote(text), rule);
        }
        return value;
      }
    };
  }

  private ScalarReader timestamps(ObjectInspector type, Function<Temporal, Object> toWritable) {
    return parsing(
        type,
        text -> {
          Temporal dateTime = formats.parse(text);
          return dateTime == null ? null : toWritable.apply(dateTime);
        },
        "it must be a time as " + DateTimeText.FORMS + ", or as in " + TimestampFormats.KEY);
  }

  private static @Nullable Object bool(String text) {
    boolean value = text.equalsIgnoreCase("true");
    return value || text.equalsIgnoreCase("false") ? new BooleanWritable(value) : null;
  }

  private static @Nullable Object base64(String text) {
    boolean isForUrls = text.indexOf('-') >= 0 || text.indexOf('_') >= 0;
    try {
      return new BytesWritable(
          (isForUrls ? Base64.getUrlDecoder() : Base64.getDecoder())
              .decode(text.replace("\r", "").replace("\n", "")));
    } catch (IllegalArgumentException e) {
      return null;
    }
  }

  /** Many programs write a day as its midnight. */
  private static @Nullable Object date(String text) {
    Temporal dateTime = DateTimeText.parse(text);
    return dateTime != null && LocalTime.from(dateTime).equals(LocalTime.MIDNIGHT)
        ? Temporals.HIVE.newDate(LocalDateTime.from(dateTime).toLocalDate())
        : null;
  }
}
