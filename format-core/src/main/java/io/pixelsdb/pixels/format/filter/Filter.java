package io.pixelsdb.pixels.format.filter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.pixelsdb.pixels.format.internal.Internal;
import io.pixelsdb.pixels.format.internal.codec.LikePattern;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A condition on rows, with SQL's logic: a comparison with null is neither true nor false, so
 * neither it nor its negation lets the row pass.
 *
 * <p>Constants are the objects that {@link io.pixelsdb.pixels.format.schema.Values} lists; any
 * Number serves a numeric column. Text is ordered by UTF-8 bytes. NaN equals itself and is above
 * all other doubles, and -0.0 equals 0.0.
 */
public final class Filter implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Lets every row pass. */
  public static final Filter TRUE = and(Collections.emptyList());

  /** Lets no row pass. */
  public static final Filter FALSE = or(Collections.emptyList());

  @Internal
  public enum Operator {
    LESS("<"),
    LESS_OR_EQUAL("<="),
    GREATER(">"),
    GREATER_OR_EQUAL(">="),
    IN("IN"),
    STARTS_WITH("STARTS WITH"),
    LIKE("LIKE"),
    IS_NULL("IS NULL"),
    NOT("NOT"),
    AND("AND"),
    OR("OR");

    final String symbol;

    Operator(String symbol) {
      this.symbol = symbol;
    }
  }

  private final Operator operator;
  private final List<String> path;
  private final List<Object> constants;
  private final List<Filter> operands;

  private Filter(
      Operator operator, List<String> path, Collection<?> constants, Collection<Filter> operands) {
    this.operator = operator;
    this.path = path;
    this.constants = new ArrayList<>(constants);
    this.operands = new ArrayList<>(operands);
    if (this.constants.contains(null)) {
      throw new IllegalArgumentException(
          "Column '" + column() + "' is compared with null; use Filter.isNull");
    }
  }

  public static Filter equal(String column, Object value) {
    return compare(column, Operator.IN, value);
  }

  public static Filter less(String column, Object value) {
    return compare(column, Operator.LESS, value);
  }

  public static Filter lessOrEqual(String column, Object value) {
    return compare(column, Operator.LESS_OR_EQUAL, value);
  }

  public static Filter greater(String column, Object value) {
    return compare(column, Operator.GREATER, value);
  }

  public static Filter greaterOrEqual(String column, Object value) {
    return compare(column, Operator.GREATER_OR_EQUAL, value);
  }

  public static Filter startsWith(String column, Object prefix) {
    return compare(column, Operator.STARTS_WITH, prefix);
  }

  public static Filter endsWith(String column, String suffix) {
    return like(column, "%" + LikePattern.escape(suffix));
  }

  public static Filter contains(String column, String part) {
    return like(column, "%" + LikePattern.escape(part) + "%");
  }

  /**
   * SQL's LIKE: "%" stands for any text and "_" for one character, unless a backslash precedes
   * them.
   *
   * @throws IllegalArgumentException if a backslash precedes anything but these two or itself
   */
  public static Filter like(String column, String pattern) {
    LikePattern unused = new LikePattern(pattern);
    return compare(column, Operator.LIKE, pattern);
  }

  public static Filter in(String column, Collection<?> values) {
    return new Filter(
        Operator.IN, Collections.singletonList(column), values, Collections.emptyList());
  }

  public static Filter isNull(String column) {
    return new Filter(
        Operator.IS_NULL,
        Collections.singletonList(column),
        Collections.emptyList(),
        Collections.emptyList());
  }

  public static Filter isNotNull(String column) {
    return not(isNull(column));
  }

  public static Filter not(Filter filter) {
    return combine(Operator.NOT, Collections.singleton(filter));
  }

  public static Filter and(Collection<Filter> filters) {
    return combine(Operator.AND, filters);
  }

  public Filter and(Filter other) {
    return and(Stream.of(this, other).filter(operand -> !operand.equals(TRUE)).collect(toList()));
  }

  public static Filter or(Collection<Filter> filters) {
    return combine(Operator.OR, filters);
  }

  public Filter or(Filter other) {
    return or(Arrays.asList(this, other));
  }

  /**
   * Returns this filter for the fields of a struct in place of columns: {@code equal("city",
   * "Oslo").within("address")}. The fields of a null struct are null.
   */
  public Filter within(String struct) {
    List<String> longer = new ArrayList<>(path);
    if (!path.isEmpty()) {
      longer.add(0, struct);
    }
    return new Filter(
        operator,
        longer,
        constants,
        operands.stream().map(operand -> operand.within(struct)).collect(toList()));
  }

  @Internal
  public Operator operator() {
    return operator;
  }

  /** A column's name, and then those of the struct fields that lead to the value. */
  @Internal
  public List<String> path() {
    return Collections.unmodifiableList(path);
  }

  @Internal
  public List<Object> constants() {
    return Collections.unmodifiableList(constants);
  }

  @Internal
  public List<Filter> operands() {
    return Collections.unmodifiableList(operands);
  }

  private String column() {
    return String.join(".", path);
  }

  private static Filter compare(String column, Operator operator, Object value) {
    return new Filter(
        operator,
        Collections.singletonList(column),
        Collections.singleton(value),
        Collections.emptyList());
  }

  private static Filter combine(Operator operator, Collection<Filter> filters) {
    return operator != Operator.NOT && filters.size() == 1
        ? filters.iterator().next()
        : new Filter(operator, Collections.emptyList(), Collections.emptyList(), filters);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Filter && Arrays.deepEquals(parts(), ((Filter) other).parts());
  }

  @Override
  public int hashCode() {
    return Arrays.deepHashCode(parts());
  }

  private Object[] parts() {
    // The order of operands means nothing.
    return new Object[] {operator.symbol, path, constants.toArray(), new HashSet<>(operands)};
  }

  @Override
  public String toString() {
    String column = column();
    switch (operator) {
      case AND:
      case OR:
        return operands.isEmpty()
            ? String.valueOf(operator == Operator.AND)
            : operands.stream()
                .map(Filter::toString)
                .collect(joining(" " + operator.symbol + " ", "(", ")"));
      case NOT:
        return "NOT " + operands.get(0);
      case IS_NULL:
        return column + " " + operator.symbol;
      default:
        String values = constants.stream().map(Filter::describe).collect(joining(", "));
        if (operator == Operator.IN) {
          return constants.size() == 1 ? column + " = " + values : column + " IN (" + values + ")";
        }
        return column + " " + operator.symbol + " " + values;
    }
  }

  private static String describe(Object constant) {
    if (constant instanceof byte[]) {
      return describe(new String((byte[]) constant, UTF_8));
    }
    return constant instanceof CharSequence ? "'" + constant + "'" : constant.toString();
  }
}
