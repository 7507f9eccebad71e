package io.pixelsdb.pixels.spark.rules;

import io.pixelsdb.pixels.format.settings.Settings;
import io.pixelsdb.pixels.spark.interop.Scalas;
import io.pixelsdb.pixels.spark.scan.Predicates;
import io.pixelsdb.pixels.spark.scan.SourceOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.plans.Inner$;
import org.apache.spark.sql.catalyst.plans.JoinType;
import org.apache.spark.sql.catalyst.plans.LeftAnti$;
import org.apache.spark.sql.catalyst.plans.LeftSemi$;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.JoinHint;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.dynamicpruning.PartitionPruning$;
import scala.Option;

/**
 * Carries a filter along a chain of small Pixels tables to the scan of a large one. Spark passes
 * join keys on only from a table that has a filter of its own. So in {@code sales JOIN stores JOIN
 * regions}, the stores first get a semi-join with the filtered regions.
 */
public final class SpreadJoinFilters extends Rule<LogicalPlan> {
  /** Each semi-join repeats the tables of the chain so far, so a long one would bloat the plan. */
  private static final int MAX_CHAIN_TABLES = 4;

  private final SourceOptions settings;

  public SpreadJoinFilters(SparkSession session) {
    this.settings = new SourceOptions(session, Map.of());
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    if (!plan.exists(JoinSides::isPixels)
        || plan.isStreaming()
        || !settings.sqlConf().dynamicPartitionPruningEnabled()
        || !Settings.FILTER_PUSHDOWN.get(settings)) {
      return plan;
    }
    // From the top down, so that a reduced table can reduce the next one.
    return plan.transformDown(
        Scalas.rule(node ->
            node instanceof Join join && is(join, Inner$.MODULE$) && join.deterministic()
                ? join.withNewChildren(
                    Scalas.toSeq(
                        List.of(
                            reduce(join.left(), join.right(), join),
                            reduce(join.right(), join.left(), join))))
                : node));
  }

  /** Returns one side of a join, with its small tables reduced by the keys of the other. */
  private static LogicalPlan reduce(LogicalPlan side, LogicalPlan other, Join join) {
    if (!isSmallTable(other)
        || other.collectLeaves().size() > MAX_CHAIN_TABLES
        || !other.exists(SpreadJoinFilters::isSelective)
        || !side.exists(SpreadJoinFilters::isLargeTable)) {
      return side;
    }
    LogicalPlan reduced = side;
    for (Expression condition :
        Scalas.toOptional(join.condition()).map(Predicates::conjuncts).orElse(List.of())) {
      if (condition instanceof EqualTo equal
          && equal.left() instanceof Attribute left
          && equal.right() instanceof Attribute right
          && has(other, left) != has(other, right)) {
        reduced = addSemiJoin(reduced, has(other, left) ? right : left, other, equal);
      }
    }
    return reduced;
  }

  /** Follows the key down to its table, through operators for which fewer rows only save work. */
  private static LogicalPlan addSemiJoin(
      LogicalPlan node, Attribute key, LogicalPlan keys, EqualTo condition) {
    if (isSmallTable(node)) {
      return new Join(node, keys, LeftSemi$.MODULE$, Option.apply(condition), JoinHint.NONE());
    }
    boolean passesRowsOn =
        node instanceof Project
            || node instanceof Filter
            || is(node, Inner$.MODULE$, LeftSemi$.MODULE$, LeftAnti$.MODULE$);
    if (!passesRowsOn) {
      return node;
    }
    // The right side of a semi-join or anti-join may have the same columns, but is not their
    // source.
    List<LogicalPlan> children = new ArrayList<>(Scalas.toList(node.children()));
    for (int i = 0; i < children.size(); i++) {
      if (has(children.get(i), key)) {
        children.set(i, addSemiJoin(children.get(i), key, keys, condition));
        break;
      }
    }
    return node.withNewChildren(Scalas.toSeq(children));
  }

  /** Each semi-join makes the scan wait for one more job, which one task's input cannot repay. */
  private static boolean isLargeTable(LogicalPlan node) {
    return JoinSides.isPixels(node)
        && node.stats().sizeInBytes().doubleValue() > (double) node.conf().filesMaxPartitionBytes();
  }

  /** Whether it is cheap to evaluate twice, and gives the same rows each time. */
  private static boolean isSmallTable(LogicalPlan plan) {
    return !plan.exists(node -> !isSimple(node)) && JoinSides.isBroadcast(plan);
  }

  private static boolean isSimple(LogicalPlan node) {
    return (JoinSides.isPixels(node)
            || node instanceof Project
            || node instanceof Filter
            || (is(node, LeftSemi$.MODULE$) && JoinSides.isBroadcast(((Join) node).right())))
        && Scalas.<Expression>toList(node.expressions()).stream()
            .noneMatch(SubqueryExpression::hasSubquery);
  }

  private static boolean isSelective(LogicalPlan node) {
    return node instanceof Filter filter
        && PartitionPruning$.MODULE$.isLikelySelective(filter.condition());
  }

  private static boolean is(LogicalPlan node, JoinType... types) {
    return node instanceof Join join && Stream.of(types).anyMatch(join.joinType()::equals);
  }

  private static boolean has(LogicalPlan plan, Attribute column) {
    return plan.outputSet().contains(column);
  }
}
