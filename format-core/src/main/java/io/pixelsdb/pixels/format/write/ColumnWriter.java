package io.pixelsdb.pixels.format.write;

import io.pixelsdb.pixels.format.internal.codec.Int128;
import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.schema.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * Takes the values of one column, each by the method that suits its {@link Type#storage}. A value
 * that does not fit the type fails the write, at the latest when the file is committed.
 */
public abstract class ColumnWriter {
  final Column column;

  ColumnWriter(Column column) {
    this.column = column;
  }

  public abstract void addNull();

  /** Adds an integer, a boolean as 0 or 1, a date, a time, or an unscaled decimal. */
  public void addLong(long value) {
    throw wrongStorage("a long");
  }

  public void addDouble(double value) {
    throw wrongStorage("a double");
  }

  /** Adds an unscaled decimal as the words of a 128-bit integer. */
  public void addWideDecimal(long high, long low) {
    throw wrongStorage("a wide decimal");
  }

  /** Adds UTF-8 text or a binary value. The bytes are copied. */
  public void addBytes(byte[] source, int start, int length) {
    throw wrongStorage("bytes");
  }

  /** Adds a struct. Each {@link #child} must then get one value. */
  public void addStruct() {
    throw wrongStorage("a struct");
  }

  /** Adds an array or map. Each {@link #child} must then get this many values. */
  public void addCollection(int length) {
    throw wrongStorage("an array or map");
  }

  /** The writer of one of the type's {@link Type#children}. */
  public ColumnWriter child(int position) {
    throw wrongStorage("nested values");
  }

  /** Adds null, or one of the objects that {@link Values} lists. */
  public final void addObject(@Nullable Object value) {
    if (value == null) {
      addNull();
    } else {
      addNonNull(value);
    }
  }

  void addNonNull(Object value) {
    Type.Storage storage = column.type().storage();
    if (storage == Type.Storage.BYTES) {
      byte[] bytes = Values.toBytes(column, value);
      addBytes(bytes, 0, bytes.length);
    } else if (storage == Type.Storage.DOUBLE) {
      addDouble(Values.toDouble(column, value));
    } else {
      addUnits(Values.toUnits(column, value), value);
    }
  }

  private void addUnits(BigDecimal units, Object value) {
    boolean wide = column.type().storage() == Type.Storage.WIDE_DECIMAL;
    if (units.signum() != 0 && units.precision() - units.scale() > 38) {
      throw doesNotFit(value);
    }
    try {
      if (wide) {
        BigInteger unscaled = units.toBigIntegerExact();
        addWideDecimal(Int128.high(unscaled), unscaled.longValue());
      } else {
        addLong(units.longValueExact());
      }
    } catch (ArithmeticException e) {
      throw doesNotFit(value);
    }
  }

  Type declaredType() {
    return column.type();
  }

  final IllegalArgumentException doesNotFit(Object value) {
    return new IllegalArgumentException(
        "Column '" + column.name() + "' of type " + column.type() + " cannot hold " + value);
  }

  final IllegalArgumentException wrongStorage(String given) {
    return new IllegalArgumentException(
        "Column '" + column.name() + "' of type " + declaredType() + " cannot take " + given);
  }
}
