package io.pixelsdb.pixels.hive.job;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableUtils;
import org.jspecify.annotations.Nullable;

/**
 * How a value of a {@link PixelsRow} travels from mappers to reducers: its class, then its text. A
 * list or map has its size and its values.
 */
enum ShuffledValue {
  BOOLEAN(Boolean.class, Boolean::valueOf),
  BYTE(Byte.class, Byte::valueOf),
  SHORT(Short.class, Short::valueOf),
  INTEGER(Integer.class, Integer::valueOf),
  LONG(Long.class, Long::valueOf),
  FLOAT(Float.class, Float::valueOf),
  DOUBLE(Double.class, Double::valueOf),
  DECIMAL(BigDecimal.class, BigDecimal::new),
  STRING(String.class, text -> text),
  DATE(LocalDate.class, LocalDate::parse),
  TIME(LocalTime.class, LocalTime::parse),
  TIMESTAMP(LocalDateTime.class, LocalDateTime::parse),
  INSTANT(Instant.class, Instant::parse),
  BINARY(byte[].class, text -> text.getBytes(ISO_8859_1)),
  VECTOR(
      double[].class,
      text -> Pattern.compile(",").splitAsStream(text).mapToDouble(Double::parseDouble).toArray());

  private static final int NULL = -1;
  private static final int LIST = -2;
  private static final int MAP = -3;
  private static final List<ShuffledValue> KINDS = Arrays.asList(values());

  private final Class<?> javaClass;

  @SuppressWarnings("ImmutableEnumChecker") // The functions have no state.
  private final Function<String, Object> parser;

  ShuffledValue(Class<?> javaClass, Function<String, Object> parser) {
    this.javaClass = javaClass;
    this.parser = parser;
  }

  private static void write(@Nullable Object value, DataOutput out) throws IOException {
    if (value == null) {
      out.writeByte(NULL);
      return;
    } else if (value instanceof List) {
      out.writeByte(LIST);
      writeAll((List<?>) value, out);
      return;
    } else if (value instanceof Map) {
      out.writeByte(MAP);
      writeAll(((Map<?, ?>) value).keySet(), out);
      writeAll(((Map<?, ?>) value).values(), out);
      return;
    }
    for (int tag = 0; tag < KINDS.size(); tag++) {
      if (KINDS.get(tag).javaClass == value.getClass()) {
        out.writeByte(tag);
        Text.writeString(out, text(value));
        return;
      }
    }
    throw new IOException("A PixelsRow cannot hold a " + value.getClass().getName());
  }

  static void writeAll(Collection<?> values, DataOutput out) throws IOException {
    WritableUtils.writeVInt(out, values.size());
    for (Object value : values) {
      write(value, out);
    }
  }

  static List<@Nullable Object> readAll(DataInput in) throws IOException {
    List<@Nullable Object> values = new ArrayList<>();
    for (int left = WritableUtils.readVInt(in); left > 0; left--) {
      values.add(read(in));
    }
    return values;
  }

  private static @Nullable Object read(DataInput in) throws IOException {
    int tag = in.readByte();
    if (tag == LIST) {
      return readAll(in);
    } else if (tag == MAP) {
      Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
      List<@Nullable Object> keys = readAll(in);
      Iterator<@Nullable Object> values = readAll(in).iterator();
      keys.forEach(key -> entries.put(key, values.next()));
      return entries;
    }
    return tag == NULL ? null : KINDS.get(tag).parser.apply(Text.readString(in));
  }

  private static String text(Object value) {
    if (value instanceof double[]) {
      return Arrays.stream((double[]) value).mapToObj(Double::toString).collect(joining(","));
    }
    return value instanceof byte[] ? new String((byte[]) value, ISO_8859_1) : value.toString();
  }
}
