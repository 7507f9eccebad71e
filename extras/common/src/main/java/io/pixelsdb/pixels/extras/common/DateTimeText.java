package io.pixelsdb.pixels.extras.common;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import org.jspecify.annotations.Nullable;

/**
 * Parses {@code yyyy-MM-dd[ HH:mm[:ss[.f]][offset]]}, with a space or a T before the time. It is
 * called for each value, where a DateTimeFormatter would take longer than the rest of the row.
 */
public final class DateTimeText {
  /** For messages. */
  public static final String FORMS = "yyyy-MM-dd or yyyy-MM-dd HH:mm:ss[.f]";

  private static final int NANO_DIGITS = 9;

  private final String text;
  private int position;

  private DateTimeText(String text) {
    this.text = text;
  }

  /** Returns a LocalDateTime or an OffsetDateTime, or null if the text is no date. */
  public static @Nullable Temporal parse(String text) {
    try {
      return new DateTimeText(text.trim()).dateTime();
    } catch (DateTimeException e) {
      return null;
    }
  }

  private Temporal dateTime() {
    LocalDate date = LocalDate.of(number(4, 4), numberAfter('-'), numberAfter('-'));
    if (isAtEnd()) {
      return date.atStartOfDay();
    }
    expect(skip(' ') || skip('T') || skip('t'));
    int hour = number(1, 2);
    int minute = numberAfter(':');
    boolean hasSeconds = skip(':');
    int second = hasSeconds ? number(1, 2) : 0;
    int nano = hasSeconds && (skip('.') || skip(',')) ? fraction() : 0;
    LocalDateTime wallClock = date.atTime(LocalTime.of(hour, minute, second, nano));
    return isAtEnd() ? wallClock : wallClock.atOffset(offset());
  }

  private int fraction() {
    int start = position;
    int nano = number(1, NANO_DIGITS);
    for (int digits = position - start; digits < NANO_DIGITS; digits++) {
      nano *= 10;
    }
    return nano;
  }

  private ZoneOffset offset() {
    String rest = text.substring(position).trim();
    return rest.equalsIgnoreCase("Z") || rest.equals("UTC") || rest.equals("GMT")
        ? ZoneOffset.UTC
        : ZoneOffset.of(rest);
  }

  private int numberAfter(char separator) {
    expect(skip(separator));
    return number(1, 2);
  }

  private int number(int minDigits, int maxDigits) {
    int start = position;
    int value = 0;
    for (; !isAtEnd() && position - start < maxDigits; position++) {
      int digit = text.charAt(position) - '0';
      if (digit < 0 || digit > 9) {
        break;
      }
      value = value * 10 + digit;
    }
    expect(position - start >= minDigits);
    return value;
  }

  private boolean skip(char wanted) {
    boolean isThere = !isAtEnd() && text.charAt(position) == wanted;
    position += isThere ? 1 : 0;
    return isThere;
  }

  private boolean isAtEnd() {
    return position == text.length();
  }

  private void expect(boolean condition) {
    if (!condition) {
      throw new DateTimeException(text);
    }
  }
}
