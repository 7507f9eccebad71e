package io.pixelsdb.pixels.spark.scan;

import io.pixelsdb.pixels.format.filter.Filter;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.schema.Values;
import io.pixelsdb.pixels.spark.interop.Scalas;
import io.pixelsdb.pixels.spark.values.SparkTypes;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.BinaryExpression;
import org.apache.spark.sql.catalyst.expressions.Contains;
import org.apache.spark.sql.catalyst.expressions.EndsWith;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.GreaterThan;
import org.apache.spark.sql.catalyst.expressions.GreaterThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.InSet;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.LessThan;
import org.apache.spark.sql.catalyst.expressions.LessThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.Like;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.expressions.StartsWith;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * Translates Catalyst predicates into filters that pass exactly the same rows. Whatever the core
 * would not evaluate as Spark does has no translation, and stays with Spark.
 */
final class CatalystFilters {
  private final Predicate<String> isDataColumn;

  CatalystFilters(Predicate<String> isDataColumn) {
    this.isDataColumn = isDataColumn;
  }

  Optional<Filter> translate(Expression predicate) {
    return translate(predicate, false);
  }

  /** Returns a filter for the rows where the predicate is true or, if negated, false. */
  private Optional<Filter> translate(Expression predicate, boolean negated) {
    if (predicate instanceof Not not) {
      return translate(not.child(), !negated);
    } else if (predicate instanceof And || predicate instanceof Or) {
      BinaryExpression junction = (BinaryExpression) predicate;
      boolean isAnd = (predicate instanceof And) != negated;
      return translate(junction.left(), negated)
          .flatMap(left ->
              translate(junction.right(), negated)
                  .map(right -> isAnd ? left.and(right) : left.or(right)));
    } else if (predicate instanceof In in) {
      List<Expression> items = Scalas.toList(in.list());
      return items.stream()
              .allMatch(
                  item -> item instanceof Literal && item.dataType().equals(in.value().dataType()))
          ? in(in.value(), items.stream().map(item -> ((Literal) item).value()).toList(), negated)
          : Optional.empty();
    } else if (predicate instanceof InSet in) {
      return in(in.child(), Scalas.toList(in.hset()), negated);
    }
    return leaf(predicate).map(filter -> negated ? Filter.not(filter) : filter);
  }

  private Optional<Filter> leaf(Expression predicate) {
    if (predicate instanceof IsNull test) {
      return on(test.child(), Filter::isNull);
    } else if (predicate instanceof IsNotNull test) {
      return on(test.child(), Filter::isNotNull);
    } else if (predicate instanceof AttributeReference || predicate instanceof GetStructField) {
      return on(predicate, name -> Filter.equal(name, true));
    } else if (predicate instanceof StartsWith test) {
      return compare(test.left(), test.right(), Filter::startsWith);
    } else if (predicate instanceof EndsWith test) {
      return match(test, Filter::endsWith);
    } else if (predicate instanceof Contains test) {
      return match(test, Filter::contains);
    } else if (predicate instanceof Like test && test.escapeChar() == '\\') {
      return match(test, Filter::like);
    } else if (predicate instanceof BinaryComparison comparison) {
      return comparison.left() instanceof Literal
          ? comparison(comparison, comparison.right(), comparison.left(), /* mirrored= */ true)
          : comparison(comparison, comparison.left(), comparison.right(), /* mirrored= */ false);
    }
    return Optional.empty();
  }

  private Optional<Filter> comparison(
      BinaryComparison operator, Expression column, Expression constant, boolean mirrored) {
    if (operator instanceof EqualTo) {
      return compare(column, constant, Filter::equal);
    } else if (operator instanceof EqualNullSafe) {
      return compare(
          column, constant, (name, value) -> Filter.isNotNull(name).and(Filter.equal(name, value)));
    } else if (operator instanceof LessThan || operator instanceof GreaterThan) {
      return compare(
          column,
          constant,
          (operator instanceof LessThan) != mirrored ? Filter::less : Filter::greater);
    } else if (operator instanceof LessThanOrEqual || operator instanceof GreaterThanOrEqual) {
      return compare(
          column,
          constant,
          (operator instanceof LessThanOrEqual) != mirrored
              ? Filter::lessOrEqual
              : Filter::greaterOrEqual);
    }
    return Optional.empty();
  }

  private Optional<Filter> match(
      BinaryExpression test, BiFunction<String, String, Filter> matcher) {
    // U+FFFD may stand for malformed bytes, which Spark compares in one way here and another there.
    if (!(test.right() instanceof Literal literal && literal.value() instanceof UTF8String text)
        || text.toString().indexOf(0xFFFD) >= 0) {
      return Optional.empty();
    }
    try {
      return compare(test.left(), literal, (name, bytes) -> matcher.apply(name, text.toString()));
    } catch (IllegalArgumentException badEscape) {
      // Spark has its own error for that.
      return Optional.empty();
    }
  }

  private Optional<Filter> compare(
      Expression column, Expression constant, BiFunction<String, Object, Filter> comparison) {
    if (!(constant instanceof Literal literal)
        || literal.value() == null
        || !literal.dataType().equals(column.dataType())) {
      return Optional.empty();
    }
    return SparkTypes.toComparable(column.dataType())
        .flatMap(type -> on(column, name -> comparison.apply(name, value(type, literal.value()))));
  }

  /** Values are in Catalyst's form. A null among them makes a miss unknown rather than false. */
  private Optional<Filter> in(Expression column, List<?> values, boolean negated) {
    // Spark's sets tell the two zeros apart where its comparisons do not.
    return SparkTypes.toComparable(column.dataType())
        .filter(type -> !values.isEmpty() && type.storage() != Type.Storage.DOUBLE)
        .map(type ->
            values.stream().filter(Objects::nonNull).map(value -> value(type, value)).toList())
        .flatMap(constants ->
            on(
                column,
                name -> {
                  Filter found = Filter.in(name, constants);
                  if (!negated) {
                    return found;
                  }
                  return constants.size() < values.size() ? Filter.FALSE : Filter.not(found);
                }));
  }

  /** Makes a filter from the name of a data column or struct field, if the expression is one. */
  private Optional<Filter> on(Expression expression, Function<String, Filter> test) {
    if (expression instanceof GetStructField field) {
      String name = field.childSchema().fields()[field.ordinal()].name();
      return on(field.child(), struct -> test.apply(name).within(struct));
    }
    return expression instanceof AttributeReference attribute && isDataColumn.test(attribute.name())
        ? Optional.of(test.apply(attribute.name()))
        : Optional.empty();
  }

  static Object value(Type type, Object catalystValue) {
    if (catalystValue instanceof UTF8String text) {
      return text.getBytes();
    } else if (catalystValue instanceof Decimal decimal) {
      return decimal.toJavaBigDecimal();
    }
    return type.kind() == Type.Kind.DATE || type.isTimestamp()
        ? Values.fromLong(type, ((Number) catalystValue).longValue())
        : catalystValue;
  }
}
