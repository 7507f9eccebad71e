package io.pixelsdb.pixels.hive.plan;

import static java.util.stream.Collectors.toList;

import io.pixelsdb.pixels.format.filter.Filter;
import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Schema;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.hive.ql.io.sarg.ExpressionTree;
import org.apache.hadoop.hive.ql.io.sarg.PredicateLeaf;
import org.apache.hadoop.hive.ql.io.sarg.SearchArgument;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;

/** Translates a SearchArgument, which is how tools other than Hive's own planner pass a filter. */
final class SearchArgumentFilters {
  private final Schema schema;
  private final SearchArgument argument;

  SearchArgumentFilters(Schema schema, SearchArgument argument) {
    this.schema = schema;
    this.argument = argument;
  }

  Filter translate() {
    return translate(argument.getExpression(), false);
  }

  private Filter translate(ExpressionTree tree, boolean negated) {
    switch (tree.getOperator()) {
      case AND:
      case OR:
        return Comparisons.join(
            tree.getOperator() == ExpressionTree.Operator.AND,
            negated,
            tree.getChildren().stream().map(child -> translate(child, negated)));
      case NOT:
        return translate(tree.getChildren().get(0), !negated);
      case LEAF:
        return translate(argument.getLeaves().get(tree.getLeaf()), negated);
      default:
        return Filter.TRUE;
    }
  }

  private Filter translate(PredicateLeaf leaf, boolean negated) {
    List<Integer> found = schema.find(leaf.getColumnName());
    // The zone of a timestamp constant differs between versions of Hive.
    if (found.size() != 1
        || (leaf.getType() == PredicateLeaf.Type.TIMESTAMP
            && leaf.getOperator() != PredicateLeaf.Operator.IS_NULL)) {
      return Filter.TRUE;
    }
    Column column = schema.column(found.get(0));
    String name = column.name();
    List<Object> literals =
        leaf.getLiteralList() != null && !leaf.getLiteralList().isEmpty()
            ? leaf.getLiteralList()
            : Collections.singletonList(leaf.getLiteral());
    List<Object> constants =
        literals.stream()
            .map(literal ->
                literal instanceof HiveDecimalWritable
                    ? ((HiveDecimalWritable) literal).getHiveDecimal()
                    : literal)
            .collect(toList());
    switch (leaf.getOperator()) {
      case IS_NULL:
        return Comparisons.negate(Filter.isNull(name), negated);
      case EQUALS:
      case IN:
        return Comparisons.of(column, constants, negated, values -> Filter.in(name, values));
      case NULL_SAFE_EQUALS:
        return Comparisons.of(
            column,
            constants,
            negated,
            values -> Filter.isNotNull(name).and(Filter.in(name, values)));
      case LESS_THAN:
        return Comparisons.of(
            column, constants, negated, values -> Filter.less(name, values.get(0)));
      case LESS_THAN_EQUALS:
        return Comparisons.of(
            column, constants, negated, values -> Filter.lessOrEqual(name, values.get(0)));
      case BETWEEN:
        return Comparisons.of(
            column,
            constants,
            negated,
            values ->
                Filter.greaterOrEqual(name, values.get(0))
                    .and(Filter.lessOrEqual(name, values.get(1))));
    }
    return Filter.TRUE;
  }
}
