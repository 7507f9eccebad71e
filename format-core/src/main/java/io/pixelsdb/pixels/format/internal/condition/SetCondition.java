package io.pixelsdb.pixels.format.internal.condition;

import io.pixelsdb.pixels.format.internal.metadata.Statistics;
import io.pixelsdb.pixels.format.schema.Type;
import java.util.Collections;
import java.util.Set;
import java.util.function.Predicate;

/** Membership of one column in a set of values. */
final class SetCondition extends ColumnCondition {
  final ValueSet values;

  SetCondition(int column, ValueSet values, boolean matchesNull) {
    super(column, matchesNull);
    this.values = values;
  }

  @Override
  public RowMatcher newMatcher(Type type) {
    return ValueMatchers.of(values, type, matchesNull());
  }

  @Override
  Verdict verdictOfValues(Statistics statistics) {
    Verdict byBounds = values.verdict(statistics.minimum(), statistics.maximum());
    Predicate<Object> mayContain = statistics.membership();
    return byBounds == Verdict.SOME && mayContain != null && values.isRuledOutBy(mayContain)
        ? Verdict.NONE
        : byBounds;
  }

  @Override
  public Set<Integer> columnsWithPoints() {
    return values.points() == null ? Collections.emptySet() : columns();
  }
}
