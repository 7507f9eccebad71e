package io.pixelsdb.pixels.hive.values;

import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.schema.Values;
import io.pixelsdb.pixels.format.vector.LongVector;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.Temporal;
import java.util.function.LongFunction;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.serde2.io.DateWritable;
import org.apache.hadoop.hive.serde2.io.TimestampWritable;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.io.Writable;

/**
 * For Hive 2.3, whose values are in the JVM's zone, and Julian before October 1582. They are
 * converted by their fields, so that they print as they do in other engines.
 */
@SuppressWarnings("deprecation")
final class JavaSqlTemporals extends Temporals {
  private static final long FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15).toEpochDay();

  /** Until then, the calendars and zones of java.sql differ from those of java.time. */
  private static final int LAST_LEGACY_YEAR = 1900;

  static Temporals create() {
    return new JavaSqlTemporals();
  }

  @Override
  LongFunction<Writable> writables(Type type, ZoneId zone) {
    if (type.equals(Type.DATE)) {
      DateWritable date = new DateWritable();
      return days -> {
        date.set((int) hiveDays(days));
        return date;
      };
    }
    TimestampWritable timestamp = new TimestampWritable();
    return micros -> {
      timestamp.set(timestamp(micros));
      return timestamp;
    };
  }

  @Override
  TypeInfo inZone(TypeInfo type, ZoneId zone) {
    return type;
  }

  @Override
  public long epochDay(Object date) {
    DateWritable writable = (DateWritable) date;
    return writable.getDays() >= FIRST_GREGORIAN_DAY
        ? writable.getDays()
        : writable.get().toLocalDate().toEpochDay();
  }

  @Override
  long epochSecond(Object timestamp) {
    return ((TimestampWritable) timestamp)
        .getTimestamp()
        .toLocalDateTime()
        .toEpochSecond(ZoneOffset.UTC);
  }

  @Override
  int nanoOfSecond(Object timestamp) {
    return ((TimestampWritable) timestamp).getNanos();
  }

  @Override
  void adjustDays(long[] days, boolean[] nulls, int count) {
    for (int i = 0; i < count; i++) {
      days[i] = nulls[i] ? 0 : hiveDays(days[i]);
    }
  }

  @Override
  void fill(TimestampColumnVector target, LongVector micros, int count) {
    for (int i = 0; i < count; i++) {
      if (!micros.isNull(i)) {
        target.set(i, timestamp(micros.values()[i]));
      }
    }
  }

  @Override
  public Writable newTimestamp(LocalDateTime wallClock, ZoneId zone) {
    return newTimestamp(wallClock.atZone(zone));
  }

  @Override
  public Writable newTimestamp(ZonedDateTime instant) {
    return new TimestampWritable(
        instant.getYear() > LAST_LEGACY_YEAR
            ? Timestamp.from(instant.toInstant())
            : Timestamp.valueOf(
                instant.withZoneSameInstant(ZoneId.systemDefault()).toLocalDateTime()));
  }

  @Override
  public Writable newInstant(ZonedDateTime instant) {
    throw new UnsupportedOperationException("Hive 2.3 has no TIMESTAMP WITH LOCAL TIME ZONE");
  }

  @Override
  public Temporal dateTime(Object timestamp, ZoneId zone) {
    Timestamp value = ((TimestampWritable) timestamp).getTimestamp();
    LocalDateTime inJvmZone = value.toLocalDateTime();
    ZonedDateTime instant =
        inJvmZone.getYear() > LAST_LEGACY_YEAR
            ? value.toInstant().atZone(zone)
            : inJvmZone.atZone(ZoneId.systemDefault()).withZoneSameInstant(zone);
    return instant.equals(instant.withEarlierOffsetAtOverlap())
        ? instant.toLocalDateTime()
        : instant.toOffsetDateTime();
  }

  private static long hiveDays(long epochDay) {
    return epochDay >= FIRST_GREGORIAN_DAY
        ? epochDay
        : DateWritable.dateToDays(Date.valueOf(LocalDate.ofEpochDay(epochDay)));
  }

  private static Timestamp timestamp(long micros) {
    return Timestamp.valueOf((LocalDateTime) Values.fromLong(Type.TIMESTAMP, micros));
  }
}
