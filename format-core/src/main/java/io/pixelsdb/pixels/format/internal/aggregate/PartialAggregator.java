package io.pixelsdb.pixels.format.internal.aggregate;

import static java.util.stream.Collectors.toList;

import io.pixelsdb.pixels.format.internal.metadata.RowGroup;
import io.pixelsdb.pixels.format.internal.metadata.Summary;
import io.pixelsdb.pixels.format.read.BatchReader;
import io.pixelsdb.pixels.format.read.PixelsReader;
import io.pixelsdb.pixels.format.read.Scan;
import io.pixelsdb.pixels.format.read.ScanPlan;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Computes partial results for one scan of one file, in bounded memory. A group may come in any
 * number of rows, which the engine combines: it adds counts and sums, and takes the extremes.
 *
 * <p>Where all rows of a row group pass the filter and nothing is grouped, exact statistics answer
 * what they can, and those columns are not read.
 */
public final class PartialAggregator {
  /** The engine's own arithmetic, for rows whose values are too large for longs. */
  @FunctionalInterface
  public interface RowEvaluator {
    /** Returns an aggregate's term for a row of stored values. The result is passed on as it is. */
    @Nullable Object evaluate(int aggregate, Function<String, @Nullable Object> row);
  }

  private final Partials partials;
  private final Deque<BatchAggregator> scans = new ArrayDeque<>();

  public PartialAggregator(
      PixelsReader file, Scan scan, Aggregation aggregation, RowEvaluator evaluator)
      throws IOException {
    this.partials = new Partials(aggregation);
    ScanPlan plan = new ScanPlan(file.metadata(), scan.select(aggregation.columns()));
    List<RowGroup> whole = new ArrayList<>();
    List<RowGroup> others = new ArrayList<>();
    List<RowGroup> groups = file.rowGroups(plan);
    for (RowGroup group : groups) {
      (aggregation.groupColumns().isEmpty() && plan.allRowsPass(group) ? whole : others).add(group);
    }

    List<Integer> all =
        IntStream.range(0, aggregation.aggregates().size()).boxed().collect(toList());
    List<Integer> unanswered =
        whole.isEmpty() ? all : answerFromStatistics(plan, aggregation, whole);
    if (unanswered.size() == all.size()) {
      others = groups;
    } else if (!unanswered.isEmpty()) {
      List<Aggregate> rest =
          unanswered.stream().map(aggregation.aggregates()::get).collect(toList());
      Scan narrower = scan.select(Aggregation.of(Collections.emptyList(), rest).columns());
      BatchReader batches = file.batches(new ScanPlan(file.metadata(), narrower), whole);
      scans.add(new BatchAggregator(batches, aggregation, unanswered, evaluator, partials));
    }
    if (!others.isEmpty()) {
      scans.add(
          new BatchAggregator(file.batches(plan, others), aggregation, all, evaluator, partials));
    }
  }

  /** Returns the positions of the aggregates that still need these row groups read. */
  private List<Integer> answerFromStatistics(
      ScanPlan plan, Aggregation aggregation, List<RowGroup> groups) throws IOException {
    List<Integer> unanswered = new ArrayList<>();
    List<@Nullable Object[]> rows =
        groups.stream().map(group -> partials.addRow(Collections.emptyList())).collect(toList());
    for (int i = 0; i < aggregation.aggregates().size(); i++) {
      List<Optional<Object>> answers = new ArrayList<>();
      boolean answered = true;
      for (int group = 0; answered && group < groups.size(); group++) {
        answered = addAnswer(aggregation.aggregates().get(i), plan, groups.get(group), answers);
      }
      for (int group = 0; answered && group < groups.size(); group++) {
        partials.set(rows.get(group), i, answers.get(group).orElse(null));
      }
      if (!answered) {
        unanswered.add(i);
      }
    }
    return unanswered;
  }

  /** Adds the row group's result, which is empty for null, or returns false if it is not known. */
  private static boolean addAnswer(
      Aggregate aggregate, ScanPlan plan, RowGroup group, List<Optional<Object>> answers)
      throws IOException {
    Term term = aggregate.term();
    if (term.operator() != Term.Operator.COLUMN) {
      return aggregate.kind() == Aggregate.Kind.COUNT
          && answers.add(Optional.of((long) group.rowCount()));
    }
    Summary summary = plan.summary(group, term.name());
    Object answer;
    switch (aggregate.kind()) {
      case COUNT:
        answer = summary.valueCount();
        break;
      case MIN:
        answer = summary.minimum();
        break;
      case MAX:
        answer = summary.maximum();
        break;
      default:
        answer = summary.sum();
    }
    if (aggregate.kind() != Aggregate.Kind.COUNT && Objects.equals(summary.valueCount(), 0L)) {
      return answers.add(Optional.empty());
    }
    return answer != null && answers.add(Optional.of(answer));
  }

  /**
   * Returns the next row, or null at the end: the group's key, then a result for each aggregate.
   * The values are those of {@link io.pixelsdb.pixels.format.vector.Vector#stored}, counts are
   * Longs, and the caller owns the array.
   */
  public @Nullable Object @Nullable [] next() throws IOException {
    while (partials.rows.isEmpty() && !scans.isEmpty()) {
      if (!scans.getFirst().advance()) {
        scans.removeFirst();
      }
    }
    return partials.rows.poll();
  }
}
