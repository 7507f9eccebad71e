package io.pixelsdb.pixels.format.internal.condition;

import io.pixelsdb.pixels.format.internal.metadata.Statistics;
import io.pixelsdb.pixels.format.schema.Type;
import java.io.IOException;
import java.util.BitSet;
import java.util.Collections;
import java.util.Set;

/** A condition on one column: a test of its values, and whether null passes. */
public abstract class ColumnCondition extends Condition {
  private final int column;
  private final boolean matchesNull;

  ColumnCondition(int column, boolean matchesNull) {
    this.column = column;
    this.matchesNull = matchesNull;
  }

  public final int column() {
    return column;
  }

  public final boolean matchesNull() {
    return matchesNull;
  }

  /** Returns a matcher for vectors of the column's type. */
  public abstract RowMatcher newMatcher(Type type);

  abstract Verdict verdictOfValues(Statistics statistics);

  @Override
  public final Set<Integer> columns() {
    return Collections.singleton(column);
  }

  @Override
  public Set<Integer> columnsWithPoints() {
    return Collections.emptySet();
  }

  @Override
  public final Verdict verdict(StatisticsSource source) throws IOException {
    Statistics statistics = source.statistics(column);
    Verdict ofNulls = matchesNull ? Verdict.ALL : Verdict.NONE;
    if (!statistics.mayHaveValues()) {
      return ofNulls;
    }
    Verdict ofValues = verdictOfValues(statistics);
    return statistics.mayHaveNulls() && ofValues != ofNulls ? Verdict.SOME : ofValues;
  }

  @Override
  public final BitSet select(BitSet candidates, ColumnEvaluator evaluator) throws IOException {
    return candidates.isEmpty() ? new BitSet() : evaluator.select(this, candidates);
  }
}
