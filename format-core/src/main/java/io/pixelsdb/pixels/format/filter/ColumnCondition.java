package io.pixelsdb.pixels.format.filter;

import io.pixelsdb.pixels.format.metadata.Statistics;
import io.pixelsdb.pixels.format.schema.Type;
import java.io.IOException;
import java.util.BitSet;
import java.util.Collections;
import java.util.Set;

/** A condition on one column: a set of values, and whether null passes. */
public final class ColumnCondition extends Condition {
  private final int column;
  final ValueSet values;
  final boolean matchesNull;

  ColumnCondition(int column, ValueSet values, boolean matchesNull) {
    this.column = column;
    this.values = values;
    this.matchesNull = matchesNull;
  }

  public int column() {
    return column;
  }

  public boolean matchesNull() {
    return matchesNull;
  }

  /** Returns a matcher for vectors of the column's type. */
  public RowMatcher newMatcher(Type type) {
    return ValueMatchers.of(values, type, matchesNull);
  }

  @Override
  public Set<Integer> columns() {
    return Collections.singleton(column);
  }

  @Override
  public Verdict verdict(StatisticsSource source) throws IOException {
    Statistics statistics = source.statistics(column);
    Verdict ofNulls = matchesNull ? Verdict.ALL : Verdict.NONE;
    if (!statistics.mayHaveValues()) {
      return ofNulls;
    }
    Verdict ofValues = values.verdict(statistics.minimum(), statistics.maximum());
    return statistics.mayHaveNulls() && ofValues != ofNulls ? Verdict.SOME : ofValues;
  }

  @Override
  public BitSet select(BitSet candidates, ColumnEvaluator evaluator) throws IOException {
    return candidates.isEmpty() ? new BitSet() : evaluator.select(this, candidates);
  }
}
