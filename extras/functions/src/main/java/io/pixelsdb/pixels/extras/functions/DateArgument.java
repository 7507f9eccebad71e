package io.pixelsdb.pixels.extras.functions;

import io.pixelsdb.pixels.extras.common.DateTimeText;
import io.pixelsdb.pixels.extras.common.Excerpt;
import io.pixelsdb.pixels.extras.common.SqlClock;
import io.pixelsdb.pixels.hive.values.Temporals;
import java.time.LocalDate;
import java.time.temporal.Temporal;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils.PrimitiveGrouping;

/** An argument that is a DATE, a TIMESTAMP, or text that spells one. */
final class DateArgument {
  final PrimitiveObjectInspector type;
  private final String function;

  DateArgument(String function, Arguments arguments, int position) throws UDFArgumentException {
    this.function = function;
    this.type =
        arguments.scalar(
            position,
            "a string, date or timestamp",
            PrimitiveGrouping.STRING_GROUP,
            PrimitiveGrouping.DATE_GROUP);
  }

  /** A LocalDateTime or an OffsetDateTime. */
  Temporal dateTime(Object value, SqlClock clock) throws HiveException {
    switch (type.getPrimitiveCategory()) {
      case DATE:
        return day(value).atStartOfDay();
      case TIMESTAMP:
      case TIMESTAMPLOCALTZ:
        return clock.fromTimestamp(type.getPrimitiveWritableObject(value));
      default:
        String text = Arguments.text(value, type);
        Temporal dateTime = DateTimeText.parse(text);
        if (dateTime == null) {
          throw new HiveException(
              String.format(
                  "%s: '%s' is no date. Expected %s",
                  function, Excerpt.of(text), DateTimeText.FORMS));
        }
        return dateTime;
    }
  }

  /** Rounds down, also before 1970. */
  long epochSecond(Object value, SqlClock clock) throws HiveException {
    return clock.instant(dateTime(value, clock)).toEpochSecond();
  }

  String text(Object value, SqlClock clock) throws HiveException {
    switch (type.getPrimitiveCategory()) {
      case DATE:
        return day(value).toString();
      case TIMESTAMP:
      case TIMESTAMPLOCALTZ:
        return SqlClock.format(dateTime(value, clock));
      default:
        return Arguments.text(value, type);
    }
  }

  private LocalDate day(Object value) {
    return LocalDate.ofEpochDay(Temporals.HIVE.epochDay(type.getPrimitiveWritableObject(value)));
  }
}
