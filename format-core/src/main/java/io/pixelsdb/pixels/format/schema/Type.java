package io.pixelsdb.pixels.format.schema;

import com.google.auto.value.AutoValue;
import java.io.Serializable;
import java.util.Locale;

/** The type of a column. Any column may hold nulls. */
@AutoValue
public abstract class Type implements Serializable {
  private static final long serialVersionUID = 1L;

  /** The most digits of a decimal that is held in a long. */
  public static final int MAX_LONG_PRECISION = 18;

  public static final Type BOOLEAN = of(Kind.BOOLEAN);
  public static final Type TINYINT = of(Kind.TINYINT);
  public static final Type SMALLINT = of(Kind.SMALLINT);
  public static final Type INT = of(Kind.INT);
  public static final Type BIGINT = of(Kind.BIGINT);
  public static final Type FLOAT = of(Kind.FLOAT);
  public static final Type DOUBLE = of(Kind.DOUBLE);
  public static final Type STRING = of(Kind.STRING);
  public static final Type BINARY = of(Kind.BINARY);
  public static final Type DATE = of(Kind.DATE);
  public static final Type TIME = of(Kind.TIME);
  public static final Type TIMESTAMP = of(Kind.TIMESTAMP);
  public static final Type INSTANT = of(Kind.INSTANT);

  /** SQL's {@code array<double>}, as which a vector of any dimension can be read. */
  public static final Type DOUBLE_ARRAY = of(Kind.VECTOR);

  /** A type without its parameters. */
  public enum Kind {
    BOOLEAN,
    TINYINT,
    SMALLINT,
    INT,
    BIGINT,
    FLOAT,
    DOUBLE,
    DECIMAL,
    CHAR,
    VARCHAR,
    STRING,
    BINARY,
    /** Days since 1970-01-01, in the proleptic Gregorian calendar. */
    DATE,
    /** Milliseconds since midnight. */
    TIME,
    /** A wall-clock value, in microseconds since 1970-01-01 00:00. */
    TIMESTAMP,
    /** A point in time, in microseconds since 1970-01-01 00:00 UTC. */
    INSTANT,
    /** A fixed number of doubles. It can be read but not written. */
    VECTOR
  }

  /** How values are held in memory; each has a class of vector. */
  public enum Storage {
    LONG,
    DOUBLE,
    WIDE_DECIMAL,
    BYTES,
    DOUBLE_ARRAY
  }

  Type() {}

  public static Type decimal(int precision, int scale) {
    require(
        precision >= 1 && precision <= 38 && scale >= 0 && scale <= precision,
        "decimal("
            + precision
            + ","
            + scale
            + ") needs a precision of 1 to 38 and a scale of 0 to the precision");
    return new AutoValue_Type(Kind.DECIMAL, 0, precision, scale);
  }

  public static Type varchar(int maxCharacters) {
    return sized(Kind.VARCHAR, maxCharacters, Integer.MAX_VALUE);
  }

  /** SQL's CHAR. Values are stored without trailing spaces. */
  public static Type character(int characters) {
    return sized(Kind.CHAR, characters, Integer.MAX_VALUE);
  }

  public static Type vector(int dimension) {
    return sized(Kind.VECTOR, dimension, 4096);
  }

  public abstract Kind kind();

  /** The characters of a CHAR or VARCHAR, or the dimension of a VECTOR; otherwise 0. */
  public abstract int length();

  /** The digits of a DECIMAL; otherwise 0. */
  public abstract int precision();

  /** The digits after the point of a DECIMAL; otherwise 0. */
  public abstract int scale();

  public final Storage storage() {
    switch (kind()) {
      case FLOAT:
      case DOUBLE:
        return Storage.DOUBLE;
      case DECIMAL:
        return precision() <= MAX_LONG_PRECISION ? Storage.LONG : Storage.WIDE_DECIMAL;
      case CHAR:
      case VARCHAR:
      case STRING:
      case BINARY:
        return Storage.BYTES;
      case VECTOR:
        return Storage.DOUBLE_ARRAY;
      default:
        return Storage.LONG;
    }
  }

  public final boolean isInteger() {
    return kind().compareTo(Kind.TINYINT) >= 0 && kind().compareTo(Kind.BIGINT) <= 0;
  }

  public final boolean isText() {
    return storage() == Storage.BYTES && kind() != Kind.BINARY;
  }

  public final boolean isTimestamp() {
    return kind() == Kind.TIMESTAMP || kind() == Kind.INSTANT;
  }

  /** Whether a column stored as this type can be read as {@code target} without loss. */
  public final boolean isReadableAs(Type target) {
    boolean notNarrower = target.kind().compareTo(kind()) >= 0;
    if (isInteger()) {
      return target.isInteger() && notNarrower;
    }
    if (isText()) {
      return target.isText()
          && notNarrower
          && (target.kind() == Kind.STRING || target.length() >= length());
    }
    switch (kind()) {
      case FLOAT:
        return target.storage() == Storage.DOUBLE;
      case DECIMAL:
        return target.kind() == Kind.DECIMAL
            && target.scale() >= scale()
            && target.precision() - target.scale() >= precision() - scale();
      case TIMESTAMP:
      case INSTANT:
        return target.isTimestamp();
      case TIME:
        return equals(target) || target.equals(STRING);
      case VECTOR:
        return equals(target) || target.equals(DOUBLE_ARRAY);
      default:
        return equals(target);
    }
  }

  /** Returns the type as {@link Schema#parse} takes it. */
  @Override
  public final String toString() {
    String name = kind().name().toLowerCase(Locale.ROOT);
    if (kind() == Kind.DECIMAL) {
      return name + "(" + precision() + "," + scale() + ")";
    }
    if (length() > 0) {
      return name + "(" + length() + ")";
    }
    return kind() == Kind.VECTOR ? "array<double>" : name;
  }

  /** Returns the type of a kind that has no parameters. */
  public static Type of(Kind kind) {
    require(
        kind != Kind.DECIMAL && kind != Kind.CHAR && kind != Kind.VARCHAR,
        kind + " needs parameters");
    return new AutoValue_Type(kind, 0, 0, 0);
  }

  private static Type sized(Kind kind, int length, int maximum) {
    require(
        length >= 1 && length <= maximum,
        kind.name().toLowerCase(Locale.ROOT)
            + "("
            + length
            + ") needs a length of 1 to "
            + maximum);
    return new AutoValue_Type(kind, length, 0, 0);
  }

  private static void require(boolean condition, String problem) {
    if (!condition) {
      throw new IllegalArgumentException(problem);
    }
  }
}
