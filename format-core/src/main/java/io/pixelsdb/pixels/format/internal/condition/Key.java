package io.pixelsdb.pixels.format.internal.condition;

import io.pixelsdb.pixels.format.internal.codec.Doubles;
import io.pixelsdb.pixels.format.internal.codec.Slices;
import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A place in the order of a column's values: a whole number, or bytes for text and binary. Each key
 * has a next one, so "above x" is "at least next(x)", and one comparison serves every operator.
 */
final class Key implements Comparable<Key> {
  private static final byte[] NO_BYTES = {};

  /** Beyond every stored number. Clamping to it keeps a constant like 1e999999 cheap. */
  private static final BigDecimal LIMIT = BigDecimal.TEN.pow(40);

  final BigInteger number;
  final byte[] bytes;

  private Key(BigInteger number, byte[] bytes) {
    this.number = number;
    this.bytes = bytes;
  }

  /** The key of a bound in {@link Statistics}. */
  static Key ofStored(Object value) {
    if (value instanceof byte[]) {
      return new Key(BigInteger.ZERO, (byte[]) value);
    } else if (value instanceof BigInteger) {
      return new Key((BigInteger) value, NO_BYTES);
    }
    return ofStored(
        BigInteger.valueOf(value instanceof Double ? Doubles.rank((Double) value) : (Long) value));
  }

  /** The lowest key that is not below the constant. */
  static Key atLeast(Column column, Object constant) {
    switch (column.type().storage()) {
      case BYTES:
        return ofStored(Values.toBytes(column, constant));
      case DOUBLE:
        return ofStored(Values.toDouble(column, constant));
      default:
        return ofStored(round(column, constant, RoundingMode.CEILING));
    }
  }

  /** The lowest key that is above the constant. */
  static Key above(Column column, Object constant) {
    switch (column.type().storage()) {
      case BYTES:
        byte[] bytes = Values.toBytes(column, constant);
        return ofStored(Arrays.copyOf(bytes, bytes.length + 1));
      case DOUBLE:
        return ofStored(Doubles.rank(Values.toDouble(column, constant)) + 1);
      default:
        return ofStored(round(column, constant, RoundingMode.FLOOR).add(BigInteger.ONE));
    }
  }

  /** The lowest key above all that start with the prefix, or null if there is none. */
  static @Nullable Key abovePrefix(byte[] prefix) {
    for (int length = prefix.length; length > 0; length--) {
      if (prefix[length - 1] != (byte) 0xFF) {
        byte[] next = Arrays.copyOf(prefix, length);
        next[length - 1]++;
        return ofStored(next);
      }
    }
    return null;
  }

  /** The value itself, as a Long or byte[], if {@code next} is the key right after this one. */
  @Nullable Object asPointBefore(Key next) {
    if (bytes.length + 1 == next.bytes.length) {
      return Arrays.equals(Arrays.copyOf(bytes, next.bytes.length), next.bytes) ? bytes : null;
    }
    return number.add(BigInteger.ONE).equals(next.number) && number.bitLength() < Long.SIZE
        ? (Object) number.longValue()
        : null;
  }

  private static BigInteger round(Column column, Object constant, RoundingMode mode) {
    return Values.toUnits(column, constant)
        .min(LIMIT)
        .max(LIMIT.negate())
        .setScale(0, mode)
        .toBigInteger();
  }

  @Override
  public int compareTo(Key other) {
    int order = number.compareTo(other.number);
    return order != 0 ? order : Slices.compare(bytes, other.bytes);
  }
}
