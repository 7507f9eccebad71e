package io.pixelsdb.pixels.cli.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberInput;
import io.pixelsdb.pixels.cli.output.Printable;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.write.ColumnWriter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads a value of a known type from text. It never rounds, other than to a float or double. */
public final class ValueParser {
  private static final Pattern FLOATING =
      Pattern.compile("[-+]?(?:(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d+)?|NaN|Infinity)");
  private static final long[] POWERS_OF_TEN =
      IntStream.rangeClosed(0, Type.MAX_LONG_PRECISION)
          .mapToLong(power -> BigInteger.TEN.pow(power).longValue())
          .toArray();

  private final boolean truncatesNanos;

  /** With {@code truncatesNanos}, timestamps are rounded down to a microsecond. */
  public ValueParser(boolean truncatesNanos) {
    this.truncatesNanos = truncatesNanos;
  }

  /**
   * Adds a value to a column. A nested one is JSON.
   *
   * @throws IllegalArgumentException if the type cannot hold it
   */
  public void add(String text, Type type, ColumnWriter out) {
    try {
      switch (type.storage()) {
        case LONG -> out.addLong(stored(text, type));
        case BYTES -> {
          byte[] bytes = type.isText() ? text.getBytes(UTF_8) : Base64.getDecoder().decode(text);
          out.addBytes(bytes, 0, bytes.length);
        }
        case WIDE_DECIMAL -> out.addObject(decimal(text, type));
        case NESTED -> JsonValues.add(text, type, out, this);
        default -> out.addObject(parse(text, type));
      }
    } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
      throw type.isNested() ? e : refusal(text, type, e);
    }
  }

  /** Like {@link #add(String, Type, ColumnWriter)}, where fractions may start with a comma. */
  public void add(String text, boolean hasDecimalComma, Type type, ColumnWriter out) {
    boolean isAffected =
        hasDecimalComma
            && (type.isInteger()
                || type.kind() == Type.Kind.DECIMAL
                || type.storage() == Type.Storage.DOUBLE);
    if (isAffected && text.contains(".")) {
      throw new IllegalArgumentException(
          Printable.quote(text)
              + " has a point, but the decimal mark is a comma. See --decimal-mark");
    }
    add(isAffected ? text.replace(',', '.') : text, type, out);
  }

  /** Returns a constant to compare with. It may be finer or larger than the type's values. */
  public static Object constant(String text, Type type) {
    try {
      return parse(text, type);
    } catch (IllegalArgumentException | DateTimeException e) {
      throw refusal(text, type, e);
    }
  }

  private static Object parse(String text, Type type) {
    return switch (type.kind()) {
      case BOOLEAN -> bool(text);
      case TINYINT, SMALLINT, INT, BIGINT, DECIMAL -> new BigDecimal(text);
      case FLOAT, DOUBLE -> floating(text, type);
      case CHAR -> text.replaceAll(" +$", "");
      case VARCHAR, STRING -> text;
      case BINARY -> Base64.getDecoder().decode(text);
      case DATE -> date(text);
      case TIME -> LocalTime.parse(text);
      case TIMESTAMP -> wallClock(text);
      case INSTANT -> instant(text);
      default -> throw new IllegalArgumentException();
    };
  }

  private long stored(String text, Type type) {
    return switch (type.kind()) {
      case BOOLEAN -> bool(text) ? 1 : 0;
      case DATE -> Math.toIntExact(date(text).toEpochDay());
      case TIME -> exactQuotient(LocalTime.parse(text).toNanoOfDay(), 1_000_000);
      case TIMESTAMP -> micros(wallClock(text).toInstant(ZoneOffset.UTC));
      case INSTANT -> micros(instant(text));
      default -> unscaled(text, type);
    };
  }

  private long micros(Instant instant) {
    return Timestamps.micros(instant.getEpochSecond(), instant.getNano(), truncatesNanos);
  }

  private static long exactQuotient(long dividend, long divisor) {
    if (dividend % divisor != 0) {
      throw new ArithmeticException();
    }
    return dividend / divisor;
  }

  private static long unscaled(String text, Type type) {
    long value = plainUnscaled(text, type.scale());
    if (value == Long.MIN_VALUE) {
      value = decimal(text, Type.decimal(38, type.scale())).unscaledValue().longValueExact();
    }
    boolean fits =
        switch (type.kind()) {
          case TINYINT -> value == (byte) value;
          case SMALLINT -> value == (short) value;
          case INT -> value == (int) value;
          case DECIMAL ->
              value > -POWERS_OF_TEN[type.precision()] && value < POWERS_OF_TEN[type.precision()];
          default -> true;
        };
    if (!fits) {
      throw new ArithmeticException();
    }
    return value;
  }

  /** The usual case, without a BigDecimal; {@link Long#MIN_VALUE} for any other. */
  private static long plainUnscaled(String text, int scale) {
    int start = text.startsWith("-") ? 1 : 0;
    int point = -1;
    long value = 0;
    for (int i = start; i < text.length(); i++) {
      char next = text.charAt(i);
      if (next >= '0' && next <= '9') {
        value = value * 10 + (next - '0');
      } else if (next == '.' && point < 0) {
        point = i;
      } else {
        return Long.MIN_VALUE;
      }
    }
    int wholeDigits = (point < 0 ? text.length() : point) - start;
    int missing = scale - (point < 0 ? 0 : text.length() - point - 1);
    return wholeDigits == 0 || missing < 0 || wholeDigits + scale > Type.MAX_LONG_PRECISION
        ? Long.MIN_VALUE
        : (start == 1 ? -value : value) * POWERS_OF_TEN[missing];
  }

  private static BigDecimal decimal(String text, Type type) {
    BigDecimal value = new BigDecimal(text).stripTrailingZeros();
    if (value.scale() > type.scale()
        || (value.signum() != 0
            && (long) value.precision() - value.scale() > type.precision() - type.scale())) {
      throw new ArithmeticException();
    }
    return value.setScale(type.scale());
  }

  private static double floating(String text, Type type) {
    if (!FLOATING.matcher(text).matches()) {
      throw new NumberFormatException();
    }
    double value =
        type.kind() == Type.Kind.FLOAT
            ? NumberInput.parseFloat(text, true)
            : NumberInput.parseDouble(text, true);
    if (Double.isInfinite(value) && !text.endsWith("Infinity")) {
      throw new NumberFormatException();
    }
    return value;
  }

  private static boolean bool(String text) {
    boolean isTrue = text.equalsIgnoreCase("true") || text.equals("1");
    if (!isTrue && !text.equalsIgnoreCase("false") && !text.equals("0")) {
      throw new IllegalArgumentException();
    }
    return isTrue;
  }

  static LocalDate date(String text) {
    // The general parser is many times slower.
    return text.length() == 10 && ValueShape.hasLayout(text, 0, "0000-00-00")
        ? LocalDate.of(number(text, 0, 4), number(text, 5, 7), number(text, 8, 10))
        : LocalDate.parse(text);
  }

  /** A date alone is its midnight. */
  static LocalDateTime wallClock(String text) {
    int split = Math.max(text.indexOf('T'), text.indexOf(' '));
    return split < 0
        ? date(text).atStartOfDay()
        : date(text.substring(0, split)).atTime(timeOfDay(text.substring(split + 1)));
  }

  private static LocalTime timeOfDay(String text) {
    int length = text.length();
    if ((length != 8 && length < 10)
        || length > 18
        || !ValueShape.hasLayout(text, 0, "00:00:00.000000000".substring(0, length))) {
      return LocalTime.parse(text);
    }
    int nanos = length == 8 ? 0 : number(text, 9, length) * (int) POWERS_OF_TEN[18 - length];
    return LocalTime.of(number(text, 0, 2), number(text, 3, 5), number(text, 6, 8), nanos);
  }

  static Instant instant(String text) {
    int zone =
        Math.max(text.lastIndexOf('Z'), Math.max(text.lastIndexOf('+'), text.lastIndexOf('-')));
    if (text.indexOf(':') < 0 || zone < text.indexOf(':')) {
      throw new DateTimeException("It has no zone");
    }
    return wallClock(text.substring(0, zone)).toInstant(ZoneOffset.of(text.substring(zone)));
  }

  private static int number(String text, int start, int end) {
    return Integer.parseInt(text, start, end, 10);
  }

  private static IllegalArgumentException refusal(String text, Type type, RuntimeException cause) {
    String example =
        switch (type.kind()) {
          case BOOLEAN -> "true";
          case BINARY -> "AP8= (base64)";
          case DATE -> "2024-02-29";
          case TIME -> "13:05:00.250";
          case TIMESTAMP -> "2024-02-29T13:05:00";
          case INSTANT -> "2024-02-29T13:05:00Z";
          default -> null;
        };
    return cause instanceof Timestamps.TooFineException tooFine
        ? tooFine
        : new IllegalArgumentException(
            Printable.quote(text)
                + " is no "
                + type
                + (example == null ? "" : ", such as " + example),
            cause);
  }
}
