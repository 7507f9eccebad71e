package io.pixelsdb.pixels.format.internal.wire;

import io.pixelsdb.pixels.format.error.CorruptFileException;
import io.pixelsdb.pixels.format.error.UnsupportedFeatureException;
import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.schema.Type.Kind;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.NoSuchElementException;

/** Translates between columns and their messages. */
public final class WireTypes {
  /** The kind for each number. Upstream reserves 10 to 12, but cannot write them. */
  private static final List<Kind> KINDS =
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
          Kind.ARRAY,
          Kind.MAP,
          Kind.STRUCT,
          Kind.BINARY,
          Kind.DECIMAL,
          Kind.DATE,
          Kind.VARCHAR,
          Kind.CHAR,
          Kind.TIME,
          Kind.VECTOR);

  private WireTypes() {}

  /** Takes the nodes of a {@link ColumnTree} in order. */
  public static Schema fromWire(String file, List<Wire.ColumnType> messages, boolean allowsNesting)
      throws IOException {
    // Children follow their parents, so going backwards meets them first, at the end of the list.
    Deque<Column> columns = new ArrayDeque<>();
    for (int node = messages.size() - 1; node >= 0; node--) {
      Wire.ColumnType message = messages.get(node);
      Kind kind = kind(file, message, allowsNesting);
      try {
        List<Column> children = new ArrayList<>();
        while (children.size() != message.getChildCount()) {
          children.add(columns.removeLast());
        }
        Collections.reverse(children);
        columns.addFirst(Column.of(message.getName(), type(kind, message, children)));
      } catch (IllegalArgumentException e) {
        throw new CorruptFileException(
            file, "column '" + message.getName() + "': " + e.getMessage(), e);
      } catch (NoSuchElementException e) {
        throw new CorruptFileException(
            file, "column '" + message.getName() + "' lacks its child types", e);
      }
    }
    return Schema.of(new ArrayList<>(columns));
  }

  private static Kind kind(String file, Wire.ColumnType message, boolean allowsNesting)
      throws UnsupportedFeatureException {
    int number = message.getKind();
    Kind kind = number >= 0 && number < KINDS.size() ? KINDS.get(number) : null;
    if (kind == null || (!allowsNesting && kind.compareTo(Kind.ARRAY) >= 0)) {
      throw new UnsupportedFeatureException(
          file,
          "type kind "
              + Integer.toUnsignedString(number)
              + " for column '"
              + message.getName()
              + "'");
    }
    return kind;
  }

  private static Type type(Kind kind, Wire.ColumnType message, List<Column> children) {
    if (!children.isEmpty() || kind.compareTo(Kind.ARRAY) >= 0) {
      return Type.nested(kind, children);
    }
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
      case ARRAY:
      case MAP:
      case STRUCT:
        return message.setChildCount(type.children().size()).build();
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

  /** Whether version 2 can pack the type's values. */
  public static boolean allowsPacking(Type type) {
    return type.storage().compareTo(Type.Storage.WIDE_DECIMAL) <= 0 && type.kind() != Kind.BOOLEAN;
  }

  public static boolean allowsBloomFilter(Type type) {
    return type.storage() == Type.Storage.LONG || type.storage() == Type.Storage.BYTES;
  }

  /** Whether the format allows run-length coding for the type. */
  public static boolean allowsRuns(Type type) {
    return type.storage() == Type.Storage.LONG
        && type.kind() != Kind.BOOLEAN
        && type.kind() != Kind.DECIMAL;
  }
}
