package io.pixelsdb.pixels.format.internal.aggregate;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects rows of partial results: the group's key, then one value for each aggregate. */
final class Partials {
  final Deque<@Nullable Object[]> rows = new ArrayDeque<>();
  private final List<Aggregate> aggregates;
  private final int keyCount;

  Partials(Aggregation aggregation) {
    this.aggregates = aggregation.aggregates();
    this.keyCount = aggregation.groupColumns().size();
  }

  /** Adds a row in which every aggregate is neutral. */
  @Nullable Object[] addRow(List<@Nullable Object> key) {
    @Nullable Object[] row = new Object[keyCount + aggregates.size()];
    Arrays.setAll(row, i -> i < keyCount ? key.get(i) : aggregates.get(i - keyCount).neutral());
    rows.add(row);
    return row;
  }

  /** Sets one result. What a sum has beyond its limit goes into further rows. */
  void set(@Nullable Object[] row, int aggregate, @Nullable Object value) {
    long limit = aggregates.get(aggregate).maxPartial();
    if (!(value instanceof Long) || limit == Long.MAX_VALUE) {
      row[keyCount + aggregate] = value;
      return;
    }
    long rest = (Long) value;
    while (rest > limit || rest < -limit) {
      long part = Long.signum(rest) * limit;
      addRow(Arrays.asList(row))[keyCount + aggregate] = part;
      rest -= part;
    }
    row[keyCount + aggregate] = rest;
  }
}
