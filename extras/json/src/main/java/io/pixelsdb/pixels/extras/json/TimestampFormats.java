package io.pixelsdb.pixels.extras.json;

import io.pixelsdb.pixels.extras.common.DateTimeText;
import io.pixelsdb.pixels.format.settings.SettingSource;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The forms of a timestamp: those that the table lists, and then ISO 8601. */
final class TimestampFormats {
  /** Hive's own SerDes have this property too. */
  static final String KEY = "timestamp.formats";

  private static final Pattern NUMBER =
      Pattern.compile("-?\\d{1,20}(\\.\\d{1,20})?([eE][+]?\\d\\d?)?");
  private static final BigDecimal NANOS_PER_SECOND = BigDecimal.valueOf(1_000_000_000);
  private static final int MAX_YEAR = 9999;

  /** Each throws a DateTimeException or an ArithmeticException for text of another form. */
  private final List<Function<String, Temporal>> listed = new ArrayList<>();

  TimestampFormats(SettingSource table) {
    String list = table.get(KEY);
    if (list != null && !list.trim().isEmpty()) {
      for (String format : list.split("(?<!\\\\),", -1)) {
        listed.add(parser(format.trim().replace("\\,", ",")));
      }
    }
  }

  /** Returns a LocalDateTime or an OffsetDateTime, or null if no form fits. */
  @Nullable Temporal parse(String text) {
    for (Function<String, Temporal> format : listed) {
      try {
        return format.apply(text);
      } catch (DateTimeException | ArithmeticException e) {
        // Try the next.
      }
    }
    return DateTimeText.parse(text);
  }

  private static Function<String, Temporal> parser(String format) {
    switch (format.toLowerCase(Locale.ROOT)) {
      case "seconds":
        return text -> sinceEpoch(text, 9);
      case "millis":
        return text -> sinceEpoch(text, 6);
      case "micros":
        return text -> sinceEpoch(text, 3);
      default:
        DateTimeFormatter formatter = formatter(format);
        return text -> resolve(formatter.parse(text));
    }
  }

  private static Temporal sinceEpoch(String text, int nanoDigits) {
    if (!NUMBER.matcher(text).matches()) {
      throw new DateTimeException(text);
    }
    BigDecimal[] parts =
        new BigDecimal(text).movePointRight(nanoDigits).divideAndRemainder(NANOS_PER_SECOND);
    Temporal dateTime =
        Instant.ofEpochSecond(parts[0].longValueExact(), parts[1].longValueExact())
            .atOffset(ZoneOffset.UTC);
    int year = dateTime.get(ChronoField.YEAR);
    if (year < 1 || year > MAX_YEAR) {
      throw new DateTimeException(text);
    }
    return dateTime;
  }

  private static DateTimeFormatter formatter(String pattern) {
    try {
      // Only the strict style refuses 30 February, and it wants an era for "yyyy".
      return new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .appendPattern(pattern)
          .parseDefaulting(ChronoField.ERA, 1)
          .toFormatter(Locale.US)
          .withResolverStyle(ResolverStyle.STRICT);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          String.format(
              "%s must list seconds, millis, micros or date patterns, not '%s' (%s)",
              KEY, pattern, e.getMessage()),
          e);
    }
  }

  private static Temporal resolve(TemporalAccessor parsed) {
    if (parsed.query(TemporalQueries.zone()) != null) {
      return ZonedDateTime.from(parsed).toOffsetDateTime();
    }
    // A time that is given in part, such as "hh" without "a", must not become midnight.
    boolean hasTime =
        parsed.isSupported(ChronoField.HOUR_OF_AMPM)
            || parsed.isSupported(ChronoField.HOUR_OF_DAY)
            || parsed.isSupported(ChronoField.MINUTE_OF_HOUR)
            || parsed.isSupported(ChronoField.SECOND_OF_MINUTE);
    return LocalDate.from(parsed).atTime(hasTime ? LocalTime.from(parsed) : LocalTime.MIDNIGHT);
  }
}
