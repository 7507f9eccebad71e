package io.pixelsdb.pixels.spark.aggregate;

import io.pixelsdb.pixels.format.internal.aggregate.Term;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.spark.values.SparkTypes;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Add;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Length;
import org.apache.spark.sql.catalyst.expressions.Multiply;
import org.apache.spark.sql.catalyst.expressions.Subtract;
import org.apache.spark.sql.connector.expressions.GeneralScalarExpression;
import org.apache.spark.sql.connector.expressions.Literal;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/**
 * Translates the arithmetic under a SUM. Spark offers it without types, so each step is rebuilt in
 * Catalyst: that gives its type, and Spark's own way to evaluate it where a long is too small.
 */
final class Terms {
  /** A term, and the same as a Catalyst expression over the data columns. */
  record Typed(Term term, Expression expression) {
    int scale() {
      return expression.dataType() instanceof DecimalType decimal ? decimal.scale() : 0;
    }
  }

  /** The data columns, and after them the fields of their structs. */
  private final StructType columns;

  private final Map<String, Integer> positions = new HashMap<>();
  private final int columnCount;
  private final boolean isAnsi;

  Terms(StructType dataSchema, boolean isAnsi) {
    this.columns = withFields(dataSchema);
    for (int i = 0; i < columns.size(); i++) {
      positions.putIfAbsent(columns.fields()[i].name(), i);
    }
    this.columnCount = dataSchema.size();
    this.isAnsi = isAnsi;
  }

  /**
   * Adds the fields of structs under their paths, which the core takes in place of a column's name.
   */
  static StructType withFields(StructType dataSchema) {
    List<StructField> all = new ArrayList<>(List.of(dataSchema.fields()));
    Set<String> taken =
        all.stream()
            .map(column -> column.name().toLowerCase(Locale.ROOT))
            .collect(Collectors.toCollection(HashSet::new));
    for (int i = 0; i < all.size(); i++) {
      StructField parent = all.get(i);
      if (parent.dataType() instanceof StructType struct
          && (i >= dataSchema.size() || !parent.name().contains("."))) {
        for (StructField field : struct.fields()) {
          String path = parent.name() + "." + field.name();
          if (!field.name().contains(".") && taken.add(path.toLowerCase(Locale.ROOT))) {
            all.add(DataTypes.createStructField(path, field.dataType(), true));
          }
        }
      }
    }
    return new StructType(all.toArray(StructField[]::new));
  }

  /** Returns a data column or a struct's field, of any type. */
  Optional<Typed> column(Object offered) {
    if (!(offered instanceof NamedReference reference)) {
      return Optional.empty();
    }
    String[] names = reference.fieldNames();
    String path = String.join(".", names);
    int index = positions.getOrDefault(path, -1);
    boolean isMeant =
        names.length == 1
            ? index < columnCount
            : index >= columnCount && Stream.of(names).noneMatch(name -> name.contains("."));
    return index < 0 || !isMeant
        ? Optional.empty()
        : Optional.of(
            new Typed(
                Term.column(path),
                new BoundReference(index, columns.fields()[index].dataType(), true)));
  }

  /** Returns a term of integers and decimals, if no step of it rounds. */
  Optional<Typed> exact(Object offered) {
    if (offered instanceof Literal<?> literal) {
      return constant(literal);
    } else if (offered instanceof org.apache.spark.sql.connector.expressions.Cast cast) {
      return exact(cast.expression()).flatMap(operand -> widen(operand, cast.dataType()));
    } else if (offered instanceof GeneralScalarExpression function
        && function.children().length == 2
        && isAnsi) {
      return exact(function.children()[0])
          .flatMap(left ->
              exact(function.children()[1])
                  .flatMap(right -> combine(function.name(), left, right)));
    } else if (offered instanceof GeneralScalarExpression function
        && function.name().equals("CHAR_LENGTH")) {
      return column(function.children()[0])
          .filter(text -> text.expression().dataType().equals(DataTypes.StringType))
          .map(text ->
              new Typed(
                  Term.length(text.term().columns().findFirst().orElseThrow()),
                  new Length(text.expression())));
    }
    return column(offered)
        .filter(column ->
            isExact(column.expression().dataType()) && fitsLong(column.expression().dataType()));
  }

  private static Optional<Typed> constant(Literal<?> literal) {
    if (literal.value() == null || !isExact(literal.dataType()) || !fitsLong(literal.dataType())) {
      return Optional.empty();
    }
    long value =
        literal.value() instanceof Decimal decimal
            ? decimal.toUnscaledLong()
            : ((Number) literal.value()).longValue();
    return Optional.of(
        new Typed(
            Term.constant(value),
            new org.apache.spark.sql.catalyst.expressions.Literal(
                literal.value(), literal.dataType())));
  }

  private static Optional<Typed> widen(Typed operand, DataType type) {
    if (!isExact(type) || !Cast.canUpCast(operand.expression().dataType(), type)) {
      return Optional.empty();
    }
    Typed cast = new Typed(operand.term(), new Cast(operand.expression(), type, Option.empty()));
    return rescale(operand, cast.scale()).map(term -> new Typed(term, cast.expression()));
  }

  private static Optional<Typed> combine(String operator, Typed left, Typed right) {
    DataType leftType = left.expression().dataType();
    if (!leftType.equals(right.expression().dataType())
        && !(leftType instanceof DecimalType
            && right.expression().dataType() instanceof DecimalType)) {
      return Optional.empty();
    }
    if (operator.equals("*")) {
      return result(
          Term.Operator.MULTIPLY,
          left.term(),
          right.term(),
          new Multiply(left.expression(), right.expression()),
          left.scale() + right.scale());
    } else if (!operator.equals("+") && !operator.equals("-")) {
      return Optional.empty();
    }
    boolean adds = operator.equals("+");
    int scale = Math.max(left.scale(), right.scale());
    Expression expression =
        adds
            ? new Add(left.expression(), right.expression())
            : new Subtract(left.expression(), right.expression());
    return rescale(left, scale)
        .flatMap(x ->
            rescale(right, scale)
                .flatMap(y ->
                    result(
                        adds ? Term.Operator.ADD : Term.Operator.SUBTRACT,
                        x,
                        y,
                        expression,
                        scale)));
  }

  private static Optional<Typed> result(
      Term.Operator operator, Term left, Term right, Expression expression, int exactScale) {
    int safeBits = Long.SIZE - 1 - Long.numberOfLeadingZeros(largest(expression.dataType()));
    return Optional.of(new Typed(Term.of(operator, left, right, safeBits), expression))
        .filter(typed -> typed.scale() == exactScale);
  }

  private static Optional<Term> rescale(Typed operand, int scale) {
    int digits = scale - operand.scale();
    if (digits == 0 || digits > Type.MAX_LONG_PRECISION) {
      return Optional.of(operand.term()).filter(term -> digits == 0);
    }
    return Optional.of(
        Term.of(
            Term.Operator.MULTIPLY,
            operand.term(),
            Term.constant(BigInteger.TEN.pow(digits).longValue()),
            Long.SIZE));
  }

  /** The largest unscaled value of an exact type, or of a long if that is smaller. */
  static long largest(DataType type) {
    if (type instanceof DecimalType decimal) {
      return fitsLong(type)
          ? BigInteger.TEN.pow(decimal.precision()).longValue() - 1
          : Long.MAX_VALUE;
    }
    return Long.MAX_VALUE >>> (Long.SIZE - Byte.SIZE * type.defaultSize());
  }

  private static boolean isExact(DataType type) {
    return SparkTypes.toPixels(type)
        .filter(own -> own.isInteger() || own.kind() == Type.Kind.DECIMAL)
        .isPresent();
  }

  private static boolean fitsLong(DataType type) {
    return !(type instanceof DecimalType decimal) || decimal.precision() <= Type.MAX_LONG_PRECISION;
  }
}
