package io.pixelsdb.pixels.format.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;

/**
 * Converts between the Java objects of the row API and what a column stores.
 *
 * <p>The objects are Boolean, Byte, Short, Integer, Long, Float, Double, BigDecimal, String,
 * byte[], LocalDate, LocalTime, LocalDateTime (TIMESTAMP), Instant, double[] (VECTOR), List (ARRAY,
 * and the fields of a STRUCT in order) and Map.
 */
public final class Values {
  private static final long MICROS_PER_SECOND = 1_000_000;

  private Values() {}

  /** Returns the object for a value of a type that is stored as a long. */
  public static Object fromLong(Type type, long stored) {
    switch (type.kind()) {
      case BOOLEAN:
        return stored != 0;
      case TINYINT:
        return (byte) stored;
      case SMALLINT:
        return (short) stored;
      case INT:
        return (int) stored;
      case DECIMAL:
        return BigDecimal.valueOf(stored, type.scale());
      case DATE:
        // Only a damaged file has more bits, and engines drop them too.
        int days = (int) stored;
        return LocalDate.ofEpochDay(days);
      case TIME:
        return LocalTime.MIDNIGHT.plusNanos(stored * 1_000_000);
      case TIMESTAMP:
        return LocalDateTime.ofInstant(instant(stored), ZoneOffset.UTC);
      case INSTANT:
        return instant(stored);
      default:
        return stored;
    }
  }

  /**
   * Returns a value in the unit that the column stores: days, microseconds, unscaled digits. It has
   * a fraction if the value is finer than the column.
   */
  public static BigDecimal toUnits(Column column, Object value) {
    Type.Kind kind = column.type().kind();
    if (column.type().isInteger() || kind == Type.Kind.DECIMAL) {
      return exactNumber(column, value).scaleByPowerOfTen(column.type().scale());
    } else if (kind == Type.Kind.BOOLEAN && value instanceof Boolean) {
      return (Boolean) value ? BigDecimal.ONE : BigDecimal.ZERO;
    } else if (kind == Type.Kind.DATE && value instanceof LocalDate) {
      return BigDecimal.valueOf(((LocalDate) value).toEpochDay());
    } else if (kind == Type.Kind.TIME && value instanceof LocalTime) {
      return BigDecimal.valueOf(((LocalTime) value).toNanoOfDay(), 6);
    } else if (kind == Type.Kind.TIMESTAMP && value instanceof LocalDateTime) {
      return micros(((LocalDateTime) value).toInstant(ZoneOffset.UTC));
    } else if (kind == Type.Kind.INSTANT && value instanceof Instant) {
      return micros((Instant) value);
    }
    throw wrongClass(column, value);
  }

  /** Returns the value for a FLOAT or DOUBLE column. */
  public static double toDouble(Column column, Object value) {
    if (value instanceof Number) {
      return ((Number) value).doubleValue();
    }
    throw wrongClass(column, value);
  }

  /** Returns the value for a text or binary column. */
  public static byte[] toBytes(Column column, Object value) {
    if (value instanceof byte[]) {
      return (byte[]) value;
    } else if (column.type().isText() && value instanceof CharSequence) {
      return value.toString().getBytes(UTF_8);
    }
    throw wrongClass(column, value);
  }

  private static BigDecimal exactNumber(Column column, Object value) {
    if (value instanceof Long
        || value instanceof Integer
        || value instanceof Short
        || value instanceof Byte) {
      return BigDecimal.valueOf(((Number) value).longValue());
    } else if (value instanceof BigDecimal) {
      return (BigDecimal) value;
    } else if (value instanceof Number && Double.isFinite(((Number) value).doubleValue())) {
      return new BigDecimal(value.toString());
    }
    throw wrongClass(column, value);
  }

  private static Instant instant(long micros) {
    return Instant.ofEpochSecond(
        Math.floorDiv(micros, MICROS_PER_SECOND), Math.floorMod(micros, MICROS_PER_SECOND) * 1000);
  }

  private static BigDecimal micros(Instant instant) {
    int nanos = instant.getNano();
    return BigDecimal.valueOf(instant.getEpochSecond(), -6)
        .add(nanos % 1000 == 0 ? BigDecimal.valueOf(nanos / 1000) : BigDecimal.valueOf(nanos, 3));
  }

  /** The error for an object that the column cannot take. */
  public static IllegalArgumentException wrongClass(Column column, Object value) {
    return new IllegalArgumentException(
        "Column '"
            + column.name()
            + "' of type "
            + column.type()
            + " cannot take the "
            + value.getClass().getSimpleName()
            + " "
            + value);
  }
}
