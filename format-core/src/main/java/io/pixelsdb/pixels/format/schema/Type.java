package io.pixelsdb.pixels.format.schema;

import static java.util.stream.Collectors.joining;

import com.google.auto.value.AutoValue;
import java.io.Serializable;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The type of a column. Any column may hold nulls. */
@AutoValue
public abstract class Type implements Serializable {
  private static final long serialVersionUID = 1L;

  /** The most digits of a decimal that is held in a long. */
  public static final int MAX_LONG_PRECISION = 18;

  /** One instance for each kind without parameters, which all columns share. */
  private static final Map<Kind, Type> PLAIN = plainTypes();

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
  public static final Type DOUBLE_ARRAY = array(DOUBLE);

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
    VECTOR,
    ARRAY,
    MAP,
    STRUCT
  }

  /** How values are held in memory; each has a class of vector. */
  public enum Storage {
    LONG,
    DOUBLE,
    WIDE_DECIMAL,
    BYTES,
    DOUBLE_ARRAY,
    NESTED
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
    return new AutoValue_Type(Kind.DECIMAL, 0, precision, scale, Schema.of());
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

  public static Type array(Type element) {
    return new AutoValue_Type(Kind.ARRAY, 0, 0, 0, Schema.of(Column.of("element", element)));
  }

  /** Its keys cannot be null. */
  public static Type map(Type key, Type value) {
    return new AutoValue_Type(
        Kind.MAP, 0, 0, 0, Schema.of(Column.of("key", key), Column.of("value", value)));
  }

  public static Type struct(Schema fields) {
    return new AutoValue_Type(Kind.STRUCT, 0, 0, 0, fields);
  }

  /** Returns an array, map or struct of these children. Only a struct keeps their names. */
  public static Type nested(Kind kind, List<Column> children) {
    if (kind == Kind.STRUCT) {
      return struct(Schema.of(children));
    } else if (kind == Kind.ARRAY && children.size() == 1) {
      return array(children.get(0).type());
    }
    require(
        kind == Kind.MAP && children.size() == 2,
        kind + " cannot have " + children.size() + " child types");
    return map(children.get(0).type(), children.get(1).type());
  }

  public abstract Kind kind();

  /** The characters of a CHAR or VARCHAR, or the dimension of a VECTOR; otherwise 0. */
  public abstract int length();

  /** The digits of a DECIMAL; otherwise 0. */
  public abstract int precision();

  /** The digits after the point of a DECIMAL; otherwise 0. */
  public abstract int scale();

  /** The element of an ARRAY, the key and value of a MAP, or the fields of a STRUCT; else none. */
  public abstract Schema children();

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
      case ARRAY:
      case MAP:
      case STRUCT:
        return Storage.NESTED;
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

  public final boolean isNested() {
    return storage() == Storage.NESTED;
  }

  /** Whether it is an array or a map. */
  public final boolean isCollection() {
    return kind() == Kind.ARRAY || kind() == Kind.MAP;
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
      case ARRAY:
      case MAP:
      case STRUCT:
        return kind() == target.kind()
            && children().columns().stream()
                .allMatch(child ->
                    target.children().find(child.name()).stream()
                        .allMatch(i -> child.type().isReadableAs(target.children().type(i))));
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
    return !isNested()
        ? name
        : children().columns().stream()
            .map(child -> (isCollection() ? "" : child.quotedName() + ":") + child.type())
            .collect(joining(",", name + "<", ">"));
  }

  /** Returns the type of a kind that has no parameters. */
  public static Type of(Kind kind) {
    Type type = PLAIN.get(kind);
    if (type == null) {
      throw new IllegalArgumentException(kind + " needs parameters");
    }
    return type;
  }

  private static Map<Kind, Type> plainTypes() {
    Map<Kind, Type> types = new EnumMap<>(Kind.class);
    for (Kind kind : Kind.values()) {
      if (kind != Kind.DECIMAL
          && kind != Kind.CHAR
          && kind != Kind.VARCHAR
          && kind.compareTo(Kind.VECTOR) < 0) {
        types.put(kind, new AutoValue_Type(kind, 0, 0, 0, Schema.of()));
      }
    }
    return types;
  }

  private static Type sized(Kind kind, int length, int maximum) {
    require(
        length >= 1 && length <= maximum,
        kind.name().toLowerCase(Locale.ROOT)
            + "("
            + length
            + ") needs a length of 1 to "
            + maximum);
    return new AutoValue_Type(kind, length, 0, 0, Schema.of());
  }

  private static void require(boolean condition, String problem) {
    if (!condition) {
      throw new IllegalArgumentException(problem);
    }
  }
}
