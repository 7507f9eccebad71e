package io.pixelsdb.pixels.hive.plan;

import static java.util.stream.Collectors.toList;

import io.pixelsdb.pixels.format.filter.Filter;
import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.Type;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.hadoop.hive.ql.plan.ExprNodeColumnDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeFieldDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.UDFLike;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBridge;
import org.jspecify.annotations.Nullable;

/**
 * Translates a table scan's filter expression. This is what Hive makes a SearchArgument from, but
 * that cuts constants to the column's type, so {@code id < 2.5} would lose the row 2.
 */
final class ExpressionFilters {
  private final Schema schema;

  ExpressionFilters(Schema schema) {
    this.schema = schema;
  }

  Filter translate(ExprNodeDesc expression) {
    return translate(expression, false);
  }

  private Filter translate(ExprNodeDesc expression, boolean negated) {
    GenericUDF function =
        expression instanceof ExprNodeGenericFuncDesc
            ? ((ExprNodeGenericFuncDesc) expression).getGenericUDF()
            : null;
    String name =
        function == null
            ? ""
            : function
                .getClass()
                .getName()
                .replace("org.apache.hadoop.hive.ql.udf.generic.GenericUDF", "");
    List<ExprNodeDesc> operands =
        function == null ? Collections.singletonList(expression) : expression.getChildren();
    if (name.equals("OPAnd") || name.equals("OPOr")) {
      return Comparisons.join(
          name.equals("OPAnd"),
          negated,
          operands.stream().map(operand -> translate(operand, negated)));
    } else if (name.equals("OPNot")) {
      return translate(operands.get(0), !negated);
    }
    Filter filter = leaf(function != null && isLike(function) ? "Like" : name, operands, negated);
    // A leaf tests one column or field, which it knows by its own name.
    for (ExprNodeDesc operand : operands) {
      for (ExprNodeDesc inner = operand; inner instanceof ExprNodeFieldDesc; ) {
        inner = ((ExprNodeFieldDesc) inner).getDesc();
        Column struct = column(inner);
        filter = struct == null ? Filter.TRUE : filter.within(struct.name());
      }
    }
    return filter;
  }

  private Filter leaf(String function, List<ExprNodeDesc> operands, boolean negated) {
    if (function.isEmpty()) {
      Column column = column(operands.get(0));
      return column == null
          ? Filter.TRUE
          : Comparisons.of(
              column,
              Collections.singletonList(true),
              negated,
              values -> Filter.in(column.name(), values));
    }
    switch (function) {
      case "OPNull":
      case "OPNotNull":
        Column column = column(operands.get(0));
        return column == null
            ? Filter.TRUE
            : Comparisons.negate(
                Filter.isNull(column.name()), function.equals("OPNotNull") != negated);
      case "In":
        return compare(operands, negated, Filter::in);
      case "Between":
        Object inverted = constant(operands.get(0));
        return inverted instanceof Boolean
            ? compare(
                operands.subList(1, 4),
                negated != (Boolean) inverted,
                (name, values) ->
                    Filter.greaterOrEqual(name, values.get(0))
                        .and(Filter.lessOrEqual(name, values.get(1))))
            : Filter.TRUE;
      case "OPEqual":
        return compareTwo(operands, negated, Filter::equal, Filter::equal);
      case "OPNotEqual":
        return compareTwo(operands, !negated, Filter::equal, Filter::equal);
      case "OPLessThan":
        return compareTwo(operands, negated, Filter::less, Filter::greater);
      case "OPEqualOrLessThan":
        return compareTwo(operands, negated, Filter::lessOrEqual, Filter::greaterOrEqual);
      case "OPGreaterThan":
        return compareTwo(operands, negated, Filter::greater, Filter::less);
      case "OPEqualOrGreaterThan":
        return compareTwo(operands, negated, Filter::greaterOrEqual, Filter::lessOrEqual);
      case "Like":
        return like(operands, negated);
      default:
        return Filter.TRUE;
    }
  }

  private static boolean isLike(GenericUDF function) {
    return function instanceof GenericUDFBridge
        && ((GenericUDFBridge) function).getUdfClassName().equals(UDFLike.class.getName());
  }

  private Filter like(List<ExprNodeDesc> operands, boolean negated) {
    Column column = column(operands.get(0));
    Object constant = constant(operands.get(1));
    if (column == null
        || !column.type().isText()
        || column.type().kind() == Type.Kind.CHAR
        || !(constant instanceof String)) {
      return Filter.TRUE;
    }
    // Hive has rules of its own for escapes, and its wildcards may miss line breaks unless the
    // pattern is one piece of text.
    String pattern = (String) constant;
    boolean agrees = !pattern.contains("\\") && (!negated || pattern.matches("%?[^%_]*%?"));
    if (!agrees) {
      return Filter.TRUE;
    }
    boolean isPrefix = pattern.matches("[^%_]*%");
    return Comparisons.negate(
        isPrefix
            ? Filter.startsWith(column.name(), pattern.substring(0, pattern.length() - 1))
            : Filter.like(column.name(), pattern),
        negated);
  }

  /**
   * Takes the column on either side; {@code mirrored} is the comparison with the column on the
   * right.
   */
  private Filter compareTwo(
      List<ExprNodeDesc> operands,
      boolean negated,
      BiFunction<String, Object, Filter> plain,
      BiFunction<String, Object, Filter> mirrored) {
    return column(operands.get(0)) != null
        ? compare(operands, negated, (name, values) -> plain.apply(name, values.get(0)))
        : compare(
            Arrays.asList(operands.get(1), operands.get(0)),
            negated,
            (name, values) -> mirrored.apply(name, values.get(0)));
  }

  /** Translates a column that is followed by constants. */
  private Filter compare(
      List<ExprNodeDesc> operands,
      boolean negated,
      BiFunction<String, List<Object>, Filter> comparison) {
    Column column = column(operands.get(0));
    if (column == null) {
      return Filter.TRUE;
    }
    List<@Nullable Object> constants =
        operands.stream().skip(1).map(ExpressionFilters::constant).collect(toList());
    return Comparisons.of(
        column, constants, negated, values -> comparison.apply(column.name(), values));
  }

  /** The column or struct field that the expression names, if it does. */
  private @Nullable Column column(ExprNodeDesc expression) {
    if (expression instanceof ExprNodeFieldDesc) {
      Column struct = column(((ExprNodeFieldDesc) expression).getDesc());
      return struct == null || struct.type().kind() != Type.Kind.STRUCT
          ? null
          : find(struct.type().children(), ((ExprNodeFieldDesc) expression).getFieldName());
    }
    return expression instanceof ExprNodeColumnDesc
        ? find(schema, ((ExprNodeColumnDesc) expression).getColumn())
        : null;
  }

  private static @Nullable Column find(Schema columns, String name) {
    List<Integer> found = columns.find(name);
    return found.size() == 1 ? columns.column(found.get(0)) : null;
  }

  private static @Nullable Object constant(ExprNodeDesc expression) {
    return expression instanceof ExprNodeConstantDesc
        ? ((ExprNodeConstantDesc) expression).getValue()
        : null;
  }
}
