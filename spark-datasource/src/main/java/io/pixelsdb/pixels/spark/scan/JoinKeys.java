package io.pixelsdb.pixels.spark.scan;

import io.pixelsdb.pixels.format.filter.Filter;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.spark.values.SparkTypes;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.spark.sql.connector.expressions.Literal;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.types.DataType;

/** The values, in Catalyst's form, that the other side of a join has for a column. */
record JoinKeys(String column, List<Object> values) {
  /** A list of up to this many is always worth binding to a file. */
  private static final int FEW_KEYS = 5000;

  /** Binding a key costs about as much as handing this many rows to a join. */
  private static final int ROWS_PER_KEY = 50;

  /** Takes {@code column IN (values)}. */
  static Optional<JoinKeys> of(Predicate predicate) {
    List<?> operands = Arrays.asList(predicate.children());
    if (!predicate.name().equals("IN")
        || !(operands.get(0) instanceof NamedReference column)
        || !operands.stream().skip(1).allMatch(Literal.class::isInstance)) {
      return Optional.empty();
    }
    return Optional.of(
        new JoinKeys(
            column.fieldNames()[0],
            operands.stream().skip(1).<Object>map(key -> ((Literal<?>) key).value()).toList()));
  }

  static boolean canFilter(DataType type) {
    return SparkTypes.toComparable(type)
        .filter(own -> own.storage() == Type.Storage.LONG || own.isText())
        .isPresent();
  }

  /**
   * A filter that passes at least the rows that can join. Each task binds it to each of its slices
   * of files, so a list that is long beside their rows is reduced to its range.
   */
  @SuppressWarnings("unchecked") // Catalyst's values of one type are comparable.
  Filter toFilter(DataType sparkType, double rowsPerSlice) {
    Type type = SparkTypes.toComparable(sparkType).orElseThrow();
    List<Comparable<Object>> keys =
        values.stream().filter(Objects::nonNull).map(value -> (Comparable<Object>) value).toList();
    Filter found;
    if (keys.size() <= Math.max(FEW_KEYS, rowsPerSlice / ROWS_PER_KEY)) {
      found =
          Filter.in(column, keys.stream().map(key -> CatalystFilters.value(type, key)).toList());
    } else if (type.isText()) {
      return Filter.TRUE;
    } else {
      found =
          Filter.greaterOrEqual(column, CatalystFilters.value(type, Collections.min(keys)))
              .and(Filter.lessOrEqual(column, CatalystFilters.value(type, Collections.max(keys))));
    }
    return keys.size() < values.size() ? found.or(Filter.isNull(column)) : found;
  }
}
