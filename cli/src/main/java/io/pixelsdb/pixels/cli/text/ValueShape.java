package io.pixelsdb.pixels.cli.text;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells what a text looks like. Only spellings that mean the same everywhere count. */
public final class ValueShape {
  private static final Pattern SCIENTIFIC =
      Pattern.compile("-?\\d(?:\\.\\d+[eE][-+]?|[eE][-+])\\d{1,3}|NaN|-?Infinity");
  private static final Pattern AFTER_MINUTES =
      Pattern.compile("(?::\\d\\d(?:\\.\\d{1,6}0{0,3})?)?(?<utc>Z|\\+00(?::?00)?)?");

  /** What a value can be. */
  enum Kind {
    BOOLEAN,
    /** Digits without a leading zero, perhaps with a minus and a fraction. */
    NUMBER,
    /** A number with an exponent, NaN or an infinity. */
    SCIENTIFIC,
    DATE,
    TIME,
    TIMESTAMP,
    INSTANT,
    TEXT
  }

  private ValueShape() {}

  /** Whether it is a number, a date or the like. */
  public static boolean isTyped(String text) {
    return of(text) != Kind.TEXT;
  }

  static Kind of(String text) {
    if (isNumber(text)) {
      return Kind.NUMBER;
    } else if (hasLayout(text, 0, "0000-00-00") || hasLayout(text, 0, "00:00:00.000")) {
      try {
        return dateOrTime(text);
      } catch (DateTimeException e) {
        return Kind.TEXT;
      }
    } else if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
      return Kind.BOOLEAN;
    }
    return SCIENTIFIC.matcher(text).matches() ? Kind.SCIENTIFIC : Kind.TEXT;
  }

  private static Kind dateOrTime(String text) {
    if (text.charAt(2) == ':') {
      LocalTime _ = LocalTime.parse(text);
      return text.length() == 12 ? Kind.TIME : Kind.TEXT;
    } else if (text.length() == 10) {
      LocalDate _ = ValueParser.date(text);
      return Kind.DATE;
    } else if (!hasLayout(text, 10, "T00:00") && !hasLayout(text, 10, " 00:00")) {
      return Kind.TEXT;
    }
    Matcher rest = AFTER_MINUTES.matcher(text).region(16, text.length());
    if (!rest.matches()) {
      return Kind.TEXT;
    }
    int zone = rest.start("utc");
    LocalDateTime _ = ValueParser.wallClock(zone < 0 ? text : text.substring(0, zone));
    return zone < 0 ? Kind.TIMESTAMP : Kind.INSTANT;
  }

  private static boolean isNumber(String text) {
    int start = text.startsWith("-") ? 1 : 0;
    int end = digitsEnd(text, start);
    if (end == start || (text.charAt(start) == '0' && end > start + 1)) {
      return false;
    }
    return end == text.length()
        || (text.charAt(end) == '.'
            && end + 1 < text.length()
            && digitsEnd(text, end + 1) == text.length());
  }

  private static int digitsEnd(String text, int start) {
    int end = start;
    while (end < text.length() && isDigit(text.charAt(end))) {
      end++;
    }
    return end;
  }

  /** Whether the text goes on like the layout, in which 0 stands for any digit. */
  static boolean hasLayout(String text, int start, String layout) {
    if (text.length() < start + layout.length()) {
      return false;
    }
    for (int i = 0; i < layout.length(); i++) {
      char found = text.charAt(start + i);
      if (layout.charAt(i) == '0' ? !isDigit(found) : found != layout.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  private static boolean isDigit(char character) {
    return character >= '0' && character <= '9';
  }
}
