package io.pixelsdb.pixels.format;

import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.schema.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rows of every writable type, in the shapes that choose between encodings. */
final class RandomRows {
  static final Schema ALL_TYPES =
      Schema.parse(
          "b boolean, i8 tinyint, i16 smallint, i32 int, i64 bigint, f float, d double, d9 decimal(9,2), "
              + "d18 decimal(18,0), d19 decimal(19,0), d38 decimal(38,10), s string, v varchar(20), c char(20), "
              + "bin binary, day date, t time, ts timestamp, at instant");

  private static final double[] ODD_DOUBLES = {
    0.0,
    -0.0,
    Double.NaN,
    Double.POSITIVE_INFINITY,
    Double.NEGATIVE_INFINITY,
    Double.MIN_VALUE,
    Double.MAX_VALUE
  };
  private static final String[] ODD_TEXT = {
    "", "a", "a\0", "a b", "é", "～", "🚀", "\\N", "abcdefgh", "abcdefghi"
  };
  private static final long[] ODD_LONGS = {
    Long.MIN_VALUE, Long.MAX_VALUE, 0, -1, 1, -(1L << 56), 1L << 56, 1L << 40
  };

  private RandomRows() {}

  static List<List<Object>> generate(Random random, Schema schema, int count) {
    List<List<Object>> rows = Stream.<List<Object>>generate(ArrayList::new).limit(count).toList();
    for (Column column : schema.columns()) {
      Iterator<Object> values = values(random, column.type(), count).iterator();
      rows.forEach(row -> row.add(values.next()));
    }
    return rows;
  }

  private static List<Object> values(Random random, Type type, int count) {
    List<Object> values = new ArrayList<>();
    LongSupplier numbers = () -> 0;
    double nullShare = 0;
    int stretchEnd = 0;
    for (int row = 0; row < count; row++) {
      if (row == stretchEnd) {
        numbers = shape(random);
        nullShare = new double[] {0, 0, 0, 0.02, 0.5, 0.95, 1}[random.nextInt(7)];
        stretchEnd += random.nextBoolean() ? count : 1 + random.nextInt(count);
      }
      values.add(
          random.nextDouble() < nullShare
              ? null
              : value(type.isNested() ? Type.BIGINT : type, numbers.getAsLong()));
    }
    return type.isNested() ? nest(random, type, values) : values;
  }

  /** Turns each number into a nested value whose length follows from it. */
  private static List<Object> nest(Random random, Type type, List<Object> numbers) {
    int[] lengths =
        numbers.stream()
            .mapToInt(number ->
                number == null ? 0 : type.isCollection() ? Math.floorMod((Long) number, 5) : 1)
            .toArray();
    Iterator<List<Object>> children =
        generate(random, type.children(), IntStream.of(lengths).sum()).iterator();
    List<Object> values = new ArrayList<>();
    for (int row = 0; row < lengths.length; row++) {
      List<List<Object>> parts = Stream.generate(children::next).limit(lengths[row]).toList();
      values.add(numbers.get(row) == null ? null : assemble(type, parts));
    }
    return values;
  }

  private static Object assemble(Type type, List<List<Object>> parts) {
    if (type.kind() == Type.Kind.MAP) {
      Map<Object, Object> entries = new LinkedHashMap<>();
      parts.stream()
          .filter(entry -> entry.get(0) != null)
          .forEach(entry -> entries.put(entry.get(0), entry.get(1)));
      return entries;
    }
    return type.isCollection() ? parts.stream().map(part -> part.get(0)).toList() : parts.get(0);
  }

  static LongSupplier shape(Random random) {
    long base = random.nextLong() >> random.nextInt(64);
    int bits = 1 + random.nextInt(64);
    long step = random.nextInt(7) - 3L;
    long[] last = {base};
    return switch (random.nextInt(8)) {
      case 0 -> () -> base;
      case 1 -> () -> last[0] += step;
      case 2 -> () -> last[0] += step * (random.nextLong() >>> Math.max(bits, 20));
      case 3 -> () -> base + (random.nextLong() >>> (64 - bits));
      case 4 -> () -> random.nextInt(5);
      case 5 -> () -> last[0] += random.nextInt(40) == 0 ? random.nextInt(1000) - 500 : 0;
      case 6 -> () -> ODD_LONGS[random.nextInt(ODD_LONGS.length)];
      default -> () -> random.nextLong() >> (64 - bits);
    };
  }

  /** A value of the type that mostly keeps the order and spacing of the numbers. */
  static Object value(Type type, long number) {
    boolean odd = Math.floorMod(number, 11) < 2;
    int pick = Math.floorMod(number / 11 + number, 1 << 20);
    return switch (type.kind()) {
      case BOOLEAN -> (number & 1) == 1;
      case FLOAT -> odd ? (float) ODD_DOUBLES[pick % ODD_DOUBLES.length] : (float) number / 8;
      case DOUBLE -> odd ? ODD_DOUBLES[pick % ODD_DOUBLES.length] : (double) number / 10;
      case DECIMAL -> decimal(type, number);
      case STRING ->
          odd ? ODD_TEXT[pick % ODD_TEXT.length].repeat(1 + pick % 3 * 20) : "text " + number;
      case CHAR, VARCHAR -> odd ? ODD_TEXT[pick % ODD_TEXT.length] : Long.toString(number, 36);
      case BINARY -> number == 0 ? new byte[0] : BigInteger.valueOf(number).toByteArray();
      case DATE -> Values.fromLong(type, number << 32 >> 32);
      case TIME -> Values.fromLong(type, Math.floorMod(number, 86_400_000));
      default -> Values.fromLong(type, number);
    };
  }

  private static BigDecimal decimal(Type type, long number) {
    BigInteger limit = BigInteger.TEN.pow(type.precision());
    BigInteger unscaled =
        BigInteger.valueOf(number).pow(type.precision() > 18 ? 3 : 1).remainder(limit);
    if (number == Long.MAX_VALUE || number == Long.MIN_VALUE) {
      unscaled = limit.subtract(BigInteger.ONE).multiply(BigInteger.valueOf(Long.signum(number)));
    }
    return new BigDecimal(unscaled, type.scale());
  }

  static Map<String, String> settings(Random random) {
    Map<String, String> settings = new HashMap<>();
    settings.put(
        "pixels.row.index.stride",
        List.of("1", "7", "64", "300", "1000", "10000").get(random.nextInt(6)));
    if (random.nextBoolean()) {
      settings.put("pixels.stripe.size", String.valueOf(2000 << random.nextInt(8)));
    }
    if (random.nextBoolean()) {
      settings.put("pixels.encoding.level", "EL" + random.nextInt(3));
    }
    return settings;
  }

  static Map<String, String> settingsOfAnyVersion(Random random) {
    Map<String, String> settings = settings(random);
    settings.put("pixels.compression", List.of("none", "lz4", "zstd").get(random.nextInt(3)));
    return settings;
  }

  /** Rows as text that tells all values apart, arrays and signed zeros included. */
  static List<String> text(List<List<Object>> rows) {
    return rows.stream().map(row -> Arrays.deepToString((Object[]) asArrays(row))).toList();
  }

  private static Object asArrays(Object value) {
    if (value instanceof Map<?, ?> entries) {
      return entries.entrySet().stream()
          .map(entry -> asArrays(Arrays.asList(entry.getKey(), entry.getValue())))
          .toArray();
    }
    return value instanceof List<?> list
        ? list.stream().map(RandomRows::asArrays).toArray()
        : value;
  }
}
