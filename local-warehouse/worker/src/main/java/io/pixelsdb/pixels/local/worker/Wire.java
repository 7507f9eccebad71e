package io.pixelsdb.pixels.local.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.StreamCorruptedException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Encodes values for the pipes. A value is null, a string, a boolean, a boxed number, a {@link
 * BigDecimal}, a byte array, or a list or map of values. Integers of any width arrive as longs.
 *
 * <p>Values travel typed and become text in the parent, because JDKs differ in how they print
 * floating-point numbers.
 */
public final class Wire {
  private static final int NULL = 0;
  private static final int STRING = 1;
  private static final int BOOLEAN = 2;
  private static final int INTEGER = 3;
  private static final int FLOAT = 4;
  private static final int DOUBLE = 5;
  private static final int DECIMAL = 6;
  private static final int BYTES = 7;
  private static final int LIST = 8;
  private static final int MAP = 9;

  private Wire() {}

  public static void write(DataOutput out, @Nullable Object value) throws IOException {
    if (value == null) {
      out.writeByte(NULL);
    } else if (value instanceof String) {
      writeBytes(out, STRING, ((String) value).getBytes(UTF_8));
    } else if (value instanceof Boolean) {
      out.writeByte(BOOLEAN);
      out.writeBoolean((Boolean) value);
    } else if (value instanceof Float) {
      out.writeByte(FLOAT);
      out.writeFloat((Float) value);
    } else if (value instanceof Double) {
      out.writeByte(DOUBLE);
      out.writeDouble((Double) value);
    } else if (value instanceof BigDecimal) {
      out.writeByte(DECIMAL);
      out.writeUTF(value.toString());
    } else if (value instanceof Number) {
      out.writeByte(INTEGER);
      out.writeLong(((Number) value).longValue());
    } else if (value instanceof byte[]) {
      writeBytes(out, BYTES, (byte[]) value);
    } else if (value instanceof List) {
      out.writeByte(LIST);
      out.writeInt(((List<?>) value).size());
      for (Object element : (List<?>) value) {
        write(out, element);
      }
    } else {
      Map<?, ?> map = (Map<?, ?>) value;
      out.writeByte(MAP);
      out.writeInt(map.size());
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        write(out, entry.getKey());
        write(out, entry.getValue());
      }
    }
  }

  public static @Nullable Object read(DataInput in) throws IOException {
    int tag = in.readUnsignedByte();
    switch (tag) {
      case NULL:
        return null;
      case STRING:
        return new String(readBytes(in), UTF_8);
      case BOOLEAN:
        return in.readBoolean();
      case INTEGER:
        return in.readLong();
      case FLOAT:
        return in.readFloat();
      case DOUBLE:
        return in.readDouble();
      case DECIMAL:
        return new BigDecimal(in.readUTF());
      case BYTES:
        return readBytes(in);
      case LIST:
        List<@Nullable Object> list = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
          list.add(read(in));
        }
        return list;
      case MAP:
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        for (int left = in.readInt(); left > 0; left--) {
          map.put(read(in), read(in));
        }
        return map;
      default:
        throw new StreamCorruptedException("Unknown value tag " + tag);
    }
  }

  private static void writeBytes(DataOutput out, int tag, byte[] bytes) throws IOException {
    out.writeByte(tag);
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  private static byte[] readBytes(DataInput in) throws IOException {
    byte[] bytes = new byte[in.readInt()];
    in.readFully(bytes);
    return bytes;
  }
}
