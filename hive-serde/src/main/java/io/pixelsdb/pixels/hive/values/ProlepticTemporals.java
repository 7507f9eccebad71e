package io.pixelsdb.pixels.hive.values;

import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.vector.LongVector;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.Temporal;
import java.util.function.LongFunction;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.common.type.TimestampTZ;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.serde2.io.DateWritableV2;
import org.apache.hadoop.hive.serde2.io.TimestampLocalTZWritable;
import org.apache.hadoop.hive.serde2.io.TimestampWritableV2;
import org.apache.hadoop.hive.serde2.typeinfo.TimestampLocalTZTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.io.Writable;

/** For Hive 3.1 and later, whose values mean what stored ones do. */
final class ProlepticTemporals extends Temporals {
  static Temporals create() {
    return new ProlepticTemporals();
  }

  @Override
  LongFunction<Writable> writables(Type type, ZoneId zone) {
    if (type.equals(Type.DATE)) {
      DateWritableV2 date = new DateWritableV2();
      return days -> {
        date.set((int) days);
        return date;
      };
    } else if (type.equals(Type.TIMESTAMP)) {
      TimestampWritableV2 timestamp = new TimestampWritableV2();
      return micros -> {
        timestamp.set(
            Timestamp.ofEpochSecond(
                Math.floorDiv(micros, MICROS_PER_SECOND), nanoOfSecond(micros)));
        return timestamp;
      };
    }
    TimestampLocalTZWritable instant = new TimestampLocalTZWritable();
    return micros -> {
      instant.set(
          new TimestampTZ(Math.floorDiv(micros, MICROS_PER_SECOND), nanoOfSecond(micros), zone));
      return instant;
    };
  }

  @Override
  TypeInfo inZone(TypeInfo type, ZoneId zone) {
    return type instanceof TimestampLocalTZTypeInfo
        ? new TimestampLocalTZTypeInfo(zone.getId())
        : type;
  }

  @Override
  public long epochDay(Object date) {
    return ((DateWritableV2) date).getDays();
  }

  @Override
  long epochSecond(Object timestamp) {
    return timestamp instanceof TimestampWritableV2
        ? ((TimestampWritableV2) timestamp).getSeconds()
        : ((TimestampLocalTZWritable) timestamp).getSeconds();
  }

  @Override
  int nanoOfSecond(Object timestamp) {
    return timestamp instanceof TimestampWritableV2
        ? ((TimestampWritableV2) timestamp).getNanos()
        : ((TimestampLocalTZWritable) timestamp).getNanos();
  }

  @Override
  public Writable newTimestamp(LocalDateTime wallClock, ZoneId zone) {
    Instant asUtc = wallClock.toInstant(ZoneOffset.UTC);
    return new TimestampWritableV2(
        Timestamp.ofEpochSecond(asUtc.getEpochSecond(), asUtc.getNano()));
  }

  @Override
  public Writable newTimestamp(ZonedDateTime instant) {
    return newTimestamp(instant.toLocalDateTime(), instant.getZone());
  }

  @Override
  public Writable newInstant(ZonedDateTime instant) {
    return new TimestampLocalTZWritable(new TimestampTZ(instant));
  }

  @Override
  public Temporal dateTime(Object timestamp, ZoneId zone) {
    long second = epochSecond(timestamp);
    int nano = nanoOfSecond(timestamp);
    return timestamp instanceof TimestampWritableV2
        ? LocalDateTime.ofEpochSecond(second, nano, ZoneOffset.UTC)
        : Instant.ofEpochSecond(second, nano).atZone(zone).toOffsetDateTime();
  }

  @Override
  void adjustDays(long[] days, boolean[] nulls, int count) {}

  @Override
  void fill(TimestampColumnVector target, LongVector micros, int count) {
    long[] values = micros.values();
    for (int i = 0; i < count; i++) {
      target.time[i] = Math.floorDiv(values[i], 1000L);
      target.nanos[i] = nanoOfSecond(values[i]);
    }
  }
}
