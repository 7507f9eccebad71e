package io.pixelsdb.pixels.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pixelsdb.pixels.format.filter.Filter;
import io.pixelsdb.pixels.format.read.Scan;
import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.Type;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A filter, and its meaning written out on plain objects. The result is null for SQL's unknown. */
record RandomFilter(Filter filter, Function<List<Object>, Boolean> meaning) {

  static RandomFilter generate(Random random, Schema schema, List<List<Object>> rows, int depth) {
    int shape = depth == 0 ? 0 : random.nextInt(5);
    if (shape < 2) {
      int column = random.nextInt(schema.size());
      return leaf(
          random,
          schema.column(column),
          column,
          () -> rows.get(random.nextInt(rows.size())).get(column));
    }
    RandomFilter left = generate(random, schema, rows, depth - 1);
    if (shape == 2) {
      return left.negate();
    }
    RandomFilter right = generate(random, schema, rows, depth - 1);
    boolean decisive = shape == 3;
    return new RandomFilter(
        decisive ? left.filter.or(right.filter) : left.filter.and(right.filter),
        row -> {
          List<Boolean> results = Arrays.asList(left.meaning.apply(row), right.meaning.apply(row));
          return results.contains(decisive)
              ? Boolean.valueOf(decisive)
              : results.contains(null) ? null : Boolean.valueOf(!decisive);
        });
  }

  private RandomFilter negate() {
    return new RandomFilter(
        Filter.not(filter),
        meaning.andThen(result -> result == null ? null : Boolean.valueOf(!result)));
  }

  private static RandomFilter leaf(
      Random random, Column column, int index, Supplier<Object> samples) {
    String name = column.name();
    Schema fields = column.type().children();
    if (column.type().kind() == Type.Kind.STRUCT && fields.size() > 0 && random.nextInt(5) > 0) {
      int field = random.nextInt(fields.size());
      UnaryOperator<Object> fieldOf =
          struct -> struct == null ? null : ((List<?>) struct).get(field);
      RandomFilter inner =
          leaf(random, fields.column(field), 0, () -> fieldOf.apply(samples.get()));
      return new RandomFilter(
          inner.filter.within(name),
          row -> inner.meaning.apply(Collections.singletonList(fieldOf.apply(row.get(index)))));
    }
    Object constant = samples.get();
    if (constant == null || constant instanceof double[] || column.type().isNested()) {
      return new RandomFilter(Filter.isNull(name), row -> row.get(index) == null);
    }
    BiFunction<Filter, Predicate<Object>, RandomFilter> of =
        (filter, test) ->
            new RandomFilter(
                filter,
                row -> row.get(index) == null ? null : Boolean.valueOf(test.test(row.get(index))));
    int shape = random.nextInt(7);
    if (shape == 6 && constant instanceof String text) {
      String prefix =
          text.substring(
              0,
              text.offsetByCodePoints(
                  0, random.nextInt(1 + text.codePointCount(0, text.length()))));
      return of.apply(
          Filter.startsWith(name, prefix), value -> ((String) value).startsWith(prefix));
    }
    List<Object> list =
        Stream.generate(samples).limit(1 + random.nextInt(6)).filter(Objects::nonNull).toList();
    return switch (shape) {
      case 0 -> of.apply(Filter.less(name, constant), value -> compare(value, constant) < 0);
      case 1 ->
          of.apply(Filter.lessOrEqual(name, constant), value -> compare(value, constant) <= 0);
      case 2 -> of.apply(Filter.greater(name, constant), value -> compare(value, constant) > 0);
      case 3 ->
          of.apply(Filter.greaterOrEqual(name, constant), value -> compare(value, constant) >= 0);
      case 4 ->
          of.apply(
              Filter.in(name, list),
              value -> list.stream().anyMatch(item -> compare(value, item) == 0));
      default -> of.apply(Filter.equal(name, constant), value -> compare(value, constant) == 0);
    };
  }

  @SuppressWarnings("unchecked")
  static int compare(Object left, Object right) {
    return switch (left) {
      case String text ->
          Arrays.compareUnsigned(text.getBytes(UTF_8), ((String) right).getBytes(UTF_8));
      case byte[] bytes -> Arrays.compareUnsigned(bytes, (byte[]) right);
      case Float _, Double _ ->
          Double.compare(((Number) left).doubleValue() + 0.0, ((Number) right).doubleValue() + 0.0);
      default -> ((Comparable<Object>) left).compareTo(right);
    };
  }

  /** Checks that random filters and column lists give the rows that their meaning does. */
  static void checkOn(
      MemoryFile file, Scan scan, Schema schema, List<List<Object>> rows, Random random, int count)
      throws IOException {
    for (int i = 0; i < count && !rows.isEmpty(); i++) {
      RandomFilter filter = generate(random, schema, rows, random.nextInt(4));
      List<Integer> columns = random.ints(random.nextInt(5), 0, schema.size()).boxed().toList();
      List<List<Object>> expected =
          rows.stream()
              .filter(row -> Objects.equals(filter.meaning.apply(row), true))
              .map(row -> columns.stream().map(row::get).toList())
              .toList();
      Scan filtered = scan.select(columns.stream().map(schema::name).toList()).where(filter.filter);
      assertThat(RandomRows.text(file.rows(filtered, 1 + random.nextInt(1500))))
          .as("%s", filtered)
          .isEqualTo(RandomRows.text(expected));
    }
  }
}
