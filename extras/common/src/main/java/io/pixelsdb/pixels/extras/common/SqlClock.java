package io.pixelsdb.pixels.extras.common;

import static java.time.format.DateTimeFormatter.ISO_LOCAL_DATE;
import static java.time.format.DateTimeFormatter.ISO_LOCAL_TIME;

import io.pixelsdb.pixels.hive.values.SqlTimeZone;
import io.pixelsdb.pixels.hive.values.Temporals;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.Temporal;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/**
 * Converts date-times in the SQL time zone. A date-time is a LocalDateTime, which is a wall-clock
 * value in that zone, or an OffsetDateTime.
 */
public final class SqlClock {
  private static final DateTimeFormatter TEXT =
      new DateTimeFormatterBuilder()
          .append(ISO_LOCAL_DATE)
          .appendLiteral(' ')
          .append(ISO_LOCAL_TIME)
          .optionalStart()
          .appendOffsetId()
          .toFormatter(Locale.ROOT);

  private final ZoneId zone;

  public SqlClock(ZoneId zone) {
    this.zone = zone;
  }

  /** The clock of a job's engine, whichever that is. */
  public static SqlClock of(@Nullable Configuration conf) {
    String sparkZone = conf == null ? null : conf.get("spark.sql.session.timeZone");
    return new SqlClock(sparkZone == null ? SqlTimeZone.of(conf) : sparkZone(sparkZone));
  }

  /** Spark takes "PST" and "GMT+8:00" too. */
  public static ZoneId sparkZone(String name) {
    String padded = name.replaceFirst("([+-])(\\d):", "$10$2:").replaceFirst(":(\\d)$", ":0$1");
    return ZoneId.of(padded, ZoneId.SHORT_IDS);
  }

  public ZoneId zone() {
    return zone;
  }

  public ZonedDateTime instant(Temporal dateTime) {
    return dateTime instanceof LocalDateTime
        ? ((LocalDateTime) dateTime).atZone(zone)
        : ((OffsetDateTime) dateTime).atZoneSameInstant(zone);
  }

  public Writable toTimestamp(Temporal dateTime) {
    return dateTime instanceof LocalDateTime
        ? Temporals.HIVE.newTimestamp((LocalDateTime) dateTime, zone)
        : Temporals.HIVE.newTimestamp(instant(dateTime));
  }

  public Temporal fromTimestamp(Object writable) {
    return Temporals.HIVE.dateTime(writable, zone);
  }

  /** Text that {@link DateTimeText} reads back. */
  public static String format(Temporal dateTime) {
    return TEXT.format(dateTime);
  }
}
