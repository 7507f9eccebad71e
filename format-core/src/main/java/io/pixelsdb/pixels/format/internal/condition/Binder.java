package io.pixelsdb.pixels.format.internal.condition;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.pixelsdb.pixels.format.filter.Filter;
import io.pixelsdb.pixels.format.filter.Filter.Operator;
import io.pixelsdb.pixels.format.internal.codec.LikePattern;
import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.ColumnTree;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Turns a filter into a condition: pushes NOT down to the leaves, and merges leaves of one column.
 */
final class Binder {
  private final Schema schema;
  private final ColumnTree tree;

  Binder(Schema schema) {
    this.schema = schema;
    this.tree = schema.tree();
  }

  Condition bind(Filter filter, boolean negated) {
    switch (filter.operator()) {
      case NOT:
        return bind(filter.operands().get(0), !negated);
      case AND:
      case OR:
        List<Condition> operands =
            filter.operands().stream().map(operand -> bind(operand, negated)).collect(toList());
        return join((filter.operator() == Operator.AND) != negated, operands);
      case LIKE:
        LikePattern pattern = new LikePattern((String) filter.constants().get(0));
        return new PatternCondition(textColumn(filter.path()), pattern, negated);
      default:
        int column =
            filter.operator() == Operator.STARTS_WITH
                ? textColumn(filter.path())
                : schema.nodeOf(filter.path());
        ValueSet values = values(filter, Column.of(tree.path(column), tree.type(column)));
        return new SetCondition(
            column,
            negated ? values.complement() : values,
            filter.operator() == Operator.IS_NULL && !negated);
    }
  }

  private int textColumn(List<String> path) {
    int column = schema.nodeOf(path);
    if (tree.type(column).storage() != Type.Storage.BYTES) {
      throw new IllegalArgumentException(
          "Column '"
              + tree.path(column)
              + "' of type "
              + tree.type(column)
              + " cannot match a prefix or pattern");
    }
    return column;
  }

  private static ValueSet values(Filter leaf, Column column) {
    switch (leaf.operator()) {
      case GREATER_OR_EQUAL:
        return ValueSet.atLeast(Key.atLeast(column, leaf.constants().get(0)));
      case GREATER:
        return ValueSet.atLeast(Key.above(column, leaf.constants().get(0)));
      case LESS:
        return ValueSet.atLeast(Key.atLeast(column, leaf.constants().get(0))).complement();
      case LESS_OR_EQUAL:
        return ValueSet.atLeast(Key.above(column, leaf.constants().get(0))).complement();
      case IN:
        return ValueSet.union(
            leaf.constants().stream()
                .map(value -> ValueSet.range(Key.atLeast(column, value), Key.above(column, value)))
                .collect(toList()));
      case STARTS_WITH:
        return withPrefix(column, leaf.constants().get(0));
      default:
        return ValueSet.EMPTY;
    }
  }

  private static ValueSet withPrefix(Column column, Object prefix) {

    Key low = Key.atLeast(column, prefix);
    Key high = Key.abovePrefix(low.bytes);
    return high == null ? ValueSet.atLeast(low) : ValueSet.range(low, high);
  }

  private Condition join(boolean isAnd, List<Condition> operands) {
    Map<Integer, List<SetCondition>> leaves = new LinkedHashMap<>();
    List<Condition> nested = new ArrayList<>();
    for (Condition operand : operands) {
      boolean sameKind = operand instanceof Junction && ((Junction) operand).isAnd == isAnd;
      for (Condition part :
          sameKind ? ((Junction) operand).operands : Collections.singletonList(operand)) {
        if (part instanceof SetCondition) {
          SetCondition leaf = (SetCondition) part;
          leaves.computeIfAbsent(leaf.column(), column -> new ArrayList<>()).add(leaf);
        } else {
          nested.add(part);
        }
      }
    }
    List<Condition> joined = new ArrayList<>();
    // Numbers are cheaper to test than text, so they go first.
    leaves.keySet().stream()
        .sorted(Comparator.comparing(column -> tree.type(column).storage()))
        .forEach(column -> joined.add(merge(isAnd, requireNonNull(leaves.get(column)))));
    joined.addAll(nested);
    return joined.size() == 1 ? joined.get(0) : new Junction(isAnd, joined);
  }

  private static SetCondition merge(boolean isAnd, List<SetCondition> leaves) {
    int column = leaves.get(0).column();
    if (isAnd) {
      ValueSet excluded =
          ValueSet.union(leaves.stream().map(leaf -> leaf.values.complement()).collect(toList()));
      return new SetCondition(
          column, excluded.complement(), leaves.stream().allMatch(SetCondition::matchesNull));
    }
    ValueSet included = ValueSet.union(leaves.stream().map(leaf -> leaf.values).collect(toList()));
    return new SetCondition(column, included, leaves.stream().anyMatch(SetCondition::matchesNull));
  }
}
