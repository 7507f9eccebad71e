package io.pixelsdb.pixels.spark.rules;

import io.pixelsdb.pixels.spark.interop.Scalas;
import io.pixelsdb.pixels.spark.scan.Predicates;
import java.util.List;
import org.apache.spark.sql.catalyst.catalog.HiveTableRelation;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.dynamicpruning.PartitionPruning$;

/**
 * Lets a filtered Pixels table prune the partitions, or rows, of a table that it is joined to.
 * Spark plans that only where it sees a selective filter, and the scan would take the whole filter
 * over. So one predicate is repeated in a form that stays with Spark.
 */
public final class KeepJoinFilters extends Rule<LogicalPlan> {
  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    return plan.transformDown(
        Scalas.rule(node ->
            node instanceof Join join
                ? join.withNewChildren(
                    Scalas.toSeq(
                        List.of(
                            toPrune(join.left(), join.right()),
                            toPrune(join.right(), join.left()))))
                : node));
  }

  private static LogicalPlan toPrune(LogicalPlan side, LogicalPlan other) {
    boolean canPrune =
        other.exists(KeepJoinFilters::isPartitioned)
            || (other.exists(JoinSides::isPixels) && JoinSides.isBroadcast(side));
    return canPrune ? side.transformUp(Scalas.rule(KeepJoinFilters::keepFilter)) : side;
  }

  private static boolean isPartitioned(LogicalPlan node) {
    return (node instanceof HiveTableRelation hive && hive.isPartitioned())
        || (node instanceof LogicalRelation relation
            && relation.relation() instanceof HadoopFsRelation files
            && !files.partitionSchema().isEmpty());
  }

  private static LogicalPlan keepFilter(LogicalPlan node) {
    if (!(node instanceof Filter filter && JoinSides.isPixels(filter.child()))) {
      return node;
    }
    // The repetition comes first, so that a further join finds it and adds no other.
    return Predicates.conjuncts(filter.condition()).stream()
        .filter(PartitionPruning$.MODULE$::isLikelySelective)
        .filter(
            predicate -> predicate.deterministic() && !SubqueryExpression.hasSubquery(predicate))
        .findFirst()
        .filter(predicate ->
            !(predicate instanceof EqualNullSafe test
                && test.right().equals(Literal.TrueLiteral())))
        .<LogicalPlan>map(predicate ->
            new Filter(
                new And(new EqualNullSafe(predicate, Literal.TrueLiteral()), filter.condition()),
                filter.child()))
        .orElse(node);
  }
}
