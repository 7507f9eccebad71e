package io.pixelsdb.pixels.format.internal.wire;

import io.pixelsdb.pixels.format.error.CorruptFileException;
import io.pixelsdb.pixels.format.error.UnsupportedFeatureException;
import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.schema.Type.Kind;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Translates between columns and their messages. */
public final class WireTypes {
  /** The kind for each number. Upstream reserves 10 to 12 for nested types. */
  private static final List<@Nullable Kind> KINDS =
      Arrays.asList(
          Kind.BOOLEAN,
          Kind.TINYINT,
          Kind.SMALLINT,
          Kind.INT,
          Kind.BIGINT,
          Kind.FLOAT,
          Kind.DOUBLE,
          Kind.STRING,
          Kind.BINARY,
          Kind.TIMESTAMP,
          null,
          null,
          null,
          Kind.BINARY,
          Kind.DECIMAL,
          Kind.DATE,
          Kind.VARCHAR,
          Kind.CHAR,
          Kind.TIME,
          Kind.VECTOR);

  private WireTypes() {}

  public static Column fromWire(String file, Wire.ColumnType message) throws IOException {
    int number = message.getKind();
    Kind kind = number >= 0 && number < KINDS.size() ? KINDS.get(number) : null;
    if (kind == null) {
      throw new UnsupportedFeatureException(
          file,
          "type kind "
              + Integer.toUnsignedString(number)
              + " for column '"
              + message.getName()
              + "'");
    }
    try {
      return Column.of(message.getName(), type(kind, message));
    } catch (IllegalArgumentException e) {
      throw new CorruptFileException(
          file, "column '" + message.getName() + "': " + e.getMessage(), e);
    }
  }

  private static Type type(Kind kind, Wire.ColumnType message) {
    switch (kind) {
      case DECIMAL:
        return Type.decimal(message.getPrecision(), message.getScale());
      case VARCHAR:
        return Type.varchar(message.getMaximumLength());
      case CHAR:
        return Type.character(message.getMaximumLength());
      case VECTOR:
        return Type.vector(message.getDimension());
      case TIMESTAMP:
        return message.getInstant() ? Type.INSTANT : Type.TIMESTAMP;
      default:
        return Type.of(kind);
    }
  }

  public static Wire.ColumnType toWire(Column column) {
    Type type = column.type();
    Wire.ColumnType.Builder message =
        Wire.ColumnType.newBuilder()
            .setName(column.name())
            .setKind(KINDS.lastIndexOf(type.isTimestamp() ? Kind.TIMESTAMP : type.kind()));
    switch (type.kind()) {
      case DECIMAL:
        return message.setPrecision(type.precision()).setScale(type.scale()).build();
      case VARCHAR:
      case CHAR:
        return message.setMaximumLength(type.length()).build();
      case BINARY:
        return message.setMaximumLength(Integer.MAX_VALUE).build();
      case TIME:
        return message.setPrecision(3).build();
      case TIMESTAMP:
        return message.setPrecision(6).build();
      case INSTANT:
        return message.setPrecision(6).setInstant(true).build();
      default:
        return message.build();
    }
  }

  /** The bytes of one plain value of a number, date or time. */
  public static int plainWidth(Type type) {
    switch (type.kind()) {
      case TINYINT:
        return 1;
      case SMALLINT:
        return 2;
      case INT:
      case FLOAT:
      case DATE:
      case TIME:
        return 4;
      case VECTOR:
        return type.length() * 8;
      default:
        return type.storage() == Type.Storage.WIDE_DECIMAL ? 16 : 8;
    }
  }

  /** Whether the format allows run-length coding for the type. */
  public static boolean allowsRuns(Type type) {
    return type.storage() == Type.Storage.LONG
        && type.kind() != Kind.BOOLEAN
        && type.kind() != Kind.DECIMAL;
  }
}
