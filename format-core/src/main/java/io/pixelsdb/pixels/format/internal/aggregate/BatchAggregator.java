package io.pixelsdb.pixels.format.internal.aggregate;

import static java.util.stream.Collectors.toList;

import io.pixelsdb.pixels.format.read.BatchReader;
import io.pixelsdb.pixels.format.vector.Batch;
import io.pixelsdb.pixels.format.vector.Vector;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Aggregates the batches of one scan, and hands over its results whenever its memory is full. */
final class BatchAggregator {
  private final BatchReader batches;
  private final Batch batch;
  private final Aggregation aggregation;
  private final List<Integer> computed;
  private final PartialAggregator.RowEvaluator exactly;
  private final Partials out;
  private final Map<Term, TermEvaluator> terms = new HashMap<>();
  private Groups groups;
  private List<Accumulator> accumulators;
  private long batchNumber;

  /** Computes those aggregates whose positions are in {@code computed}. */
  BatchAggregator(
      BatchReader batches,
      Aggregation aggregation,
      List<Integer> computed,
      PartialAggregator.RowEvaluator exactly,
      Partials out) {
    this.batches = batches;
    this.batch = batches.newBatch();
    this.aggregation = aggregation;
    this.computed = computed;
    this.exactly = exactly;
    this.out = out;
    this.groups = newGroups();
    this.accumulators = newAccumulators(groups);
  }

  /** Takes in one batch. Returns false at the end, when all results have been handed over. */
  boolean advance() throws IOException {
    boolean more = batches.next(batch);
    if (more) {
      add();
    }
    if (!more || groups.isFull() || accumulators.stream().anyMatch(Accumulator::isNearlyFull)) {
      flush();
      groups = newGroups();
      accumulators = newAccumulators(groups);
    }
    return more;
  }

  private void add() {
    batchNumber++;
    groups.assign(batch.size());
    for (int i = 0; i < accumulators.size(); i++) {
      if (!accumulators.get(i).add(batchNumber, batch.size())) {
        accumulators.get(i).skip(null, batch.size());
        addRowByRow(computed.get(i));
      }
    }
  }

  /** Makes each row a partial result of its own, so that the engine does the arithmetic. */
  private void addRowByRow(int aggregate) {
    for (int row = 0; row < batch.size(); row++) {
      int current = row;
      out.addRow(groups.key(groups.ofRow[row]))[aggregation.groupColumns().size() + aggregate] =
          exactly.evaluate(aggregate, column -> vector(column).stored(current));
    }
  }

  private void flush() {
    for (int group = 0; group < groups.size() && groups.rowCounts[group] > 0; group++) {
      @Nullable Object[] row = out.addRow(groups.key(group));
      for (int i = 0; i < accumulators.size(); i++) {
        out.set(row, computed.get(i), accumulators.get(i).result(group));
      }
    }
  }

  private Groups newGroups() {
    return new Groups(
        aggregation.groupColumns().stream().map(this::vector).collect(toList()), batch.capacity());
  }

  private List<Accumulator> newAccumulators(Groups target) {
    return computed.stream()
        .map(i ->
            Accumulators.of(
                aggregation.aggregates().get(i),
                target,
                this::vector,
                term -> TermEvaluator.of(term, this::vector, batch.capacity(), terms)))
        .collect(toList());
  }

  private Vector vector(String column) {
    return batch.vector(batches.schema().indexOf(column));
  }
}
