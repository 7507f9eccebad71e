package io.pixelsdb.pixels.format.internal.condition;

import io.pixelsdb.pixels.format.internal.codec.LikePattern;
import io.pixelsdb.pixels.format.internal.metadata.Statistics;
import io.pixelsdb.pixels.format.schema.Type;

/** LIKE or NOT LIKE on one column. */
final class PatternCondition extends ColumnCondition {
  private final LikePattern pattern;
  private final boolean negated;

  PatternCondition(int column, LikePattern pattern, boolean negated) {
    super(column, /* matchesNull= */ false);
    this.pattern = pattern;
    this.negated = negated;
  }

  @Override
  public RowMatcher newMatcher(Type type) {
    return new LikeMatcher(pattern, negated);
  }

  @Override
  Verdict verdictOfValues(Statistics statistics) {
    return Verdict.SOME;
  }
}
