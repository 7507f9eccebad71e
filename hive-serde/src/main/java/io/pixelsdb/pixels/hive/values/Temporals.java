package io.pixelsdb.pixels.hive.values;

import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.vector.LongVector;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.Temporal;
import java.util.function.LongFunction;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.io.Writable;

/**
 * Hive's dates and timestamps. Hive 3.1 replaced their classes, and the JVM's zone and calendar
 * with UTC and the proleptic one; only the implementation for the running version is ever loaded.
 */
public abstract class Temporals {
  static final long MICROS_PER_SECOND = 1_000_000;
  public static final Temporals HIVE = forThisHive();

  private static Temporals forThisHive() {
    try {
      Class.forName(
          "org.apache.hadoop.hive.serde2.io.TimestampWritableV2",
          false,
          Temporals.class.getClassLoader());
      return ProlepticTemporals.create();
    } catch (ClassNotFoundException e) {
      return JavaSqlTemporals.create();
    }
  }

  /**
   * Returns a function from stored values of a DATE, TIMESTAMP or INSTANT to one reused writable.
   */
  abstract LongFunction<Writable> writables(Type type, ZoneId zone);

  /** The type, with this zone if it has one. Its name alone gives it the zone of the JVM. */
  abstract TypeInfo inZone(TypeInfo type, ZoneId zone);

  public abstract long epochDay(Object dateWritable);

  /** The whole seconds of a TIMESTAMP as a wall-clock value, or of an INSTANT. */
  abstract long epochSecond(Object timestampWritable);

  abstract int nanoOfSecond(Object timestampWritable);

  /** Turns stored days into those that Hive's vectors hold. */
  abstract void adjustDays(long[] days, boolean[] nulls, int count);

  abstract void fill(TimestampColumnVector target, LongVector micros, int count);

  public final Writable newDate(LocalDate date) {
    return writables(Type.DATE, ZoneOffset.UTC).apply(date.toEpochDay());
  }

  /** A TIMESTAMP that shows as this wall-clock value in the SQL time zone. */
  public abstract Writable newTimestamp(LocalDateTime wallClock, ZoneId zone);

  /** A TIMESTAMP for this instant, which is given in the SQL time zone. */
  public abstract Writable newTimestamp(ZonedDateTime instant);

  /** A TIMESTAMP WITH LOCAL TIME ZONE. */
  public abstract Writable newInstant(ZonedDateTime instant);

  /**
   * A timestamp of either kind as a LocalDateTime in the SQL time zone or, where that alone would
   * not say which instant it is, as an OffsetDateTime.
   */
  public abstract Temporal dateTime(Object timestampWritable, ZoneId zone);

  static int nanoOfSecond(long micros) {
    return (int) Math.floorMod(micros, MICROS_PER_SECOND) * 1000;
  }
}
