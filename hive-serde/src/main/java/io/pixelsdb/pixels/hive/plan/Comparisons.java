package io.pixelsdb.pixels.hive.plan;

import static java.util.stream.Collectors.toList;

import io.pixelsdb.pixels.format.filter.Filter;
import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Type;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hadoop.hive.common.type.HiveChar;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.HiveVarchar;
import org.jspecify.annotations.Nullable;

/**
 * Builds filters that pass at least the rows that Hive's own test does. Hive filters again, so a
 * filter that is too wide only costs time, and whatever is in doubt becomes {@link Filter#TRUE}.
 */
final class Comparisons {
  private Comparisons() {}

  /**
   * Compares a column with Hive's constants, or negates that.
   *
   * @param comparison makes the filter from the constants as the core takes them
   */
  static Filter of(
      Column column,
      List<? extends @Nullable Object> constants,
      boolean negated,
      Function<List<Object>, Filter> comparison) {
    List<Object> values = new ArrayList<>();
    for (Object constant : constants) {
      Object value = constant == null ? null : convert(column.type(), constant);
      if (value == null) {
        return Filter.TRUE;
      }
      values.add(value);
    }
    Filter filter = negate(comparison.apply(values), negated);
    // Hive's vectorized and row operators disagree about NaN.
    return column.type().storage() == Type.Storage.DOUBLE
        ? filter.or(Filter.equal(column.name(), Double.NaN))
        : filter;
  }

  static Filter negate(Filter filter, boolean negated) {
    return negated ? Filter.not(filter) : filter;
  }

  /** Joins operands that were translated with the same negation, by De Morgan's laws. */
  static Filter join(boolean isAnd, boolean negated, Stream<Filter> operands) {
    List<Filter> filters = operands.collect(toList());
    return isAnd != negated ? Filter.and(filters) : Filter.or(filters);
  }

  /**
   * Returns null unless Hive compares the column with this constant exactly, in the column's order.
   */
  private static @Nullable Object convert(Type type, Object constant) {
    // By name, since Hive 3.1 replaced the classes of java.sql with its own.
    String className = constant.getClass().getSimpleName();
    switch (type.kind()) {
      case BOOLEAN:
        return constant instanceof Boolean ? constant : null;
      case FLOAT:
        return constant instanceof Float ? ordinaryDouble((Number) constant) : null;
      case DOUBLE:
        return constant instanceof Double ? ordinaryDouble((Number) constant) : null;
      case CHAR:
        return constant instanceof HiveChar ? ((HiveChar) constant).getStrippedValue() : null;
      case VARCHAR:
      case STRING:
        return constant instanceof String || constant instanceof HiveVarchar
            ? constant.toString()
            : null;
      case DATE:
        return className.equals("Date") ? parse(constant, LocalDate::parse) : null;
      case TIMESTAMP:
        return className.equals("Timestamp") ? parse(constant, LocalDateTime::parse) : null;
      default:
        return type.isInteger() || type.kind() == Type.Kind.DECIMAL ? exactNumber(constant) : null;
    }
  }

  /** Hive's operators also disagree about whether the two zeros are equal. */
  private static @Nullable Object ordinaryDouble(Number constant) {
    return constant.doubleValue() == 0 || Double.isNaN(constant.doubleValue()) ? null : constant;
  }

  private static @Nullable Object exactNumber(Object constant) {
    if (constant instanceof HiveDecimal) {
      return ((HiveDecimal) constant).bigDecimalValue();
    }
    return constant instanceof Number && !(constant instanceof Double || constant instanceof Float)
        ? constant
        : null;
  }

  private static @Nullable Object parse(Object constant, Function<String, Object> parser) {
    try {
      return parser.apply(constant.toString().replace(' ', 'T'));
    } catch (DateTimeException e) {
      return null;
    }
  }
}
