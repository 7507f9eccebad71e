package io.pixelsdb.pixels.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pixelsdb.pixels.format.internal.aggregate.Aggregate;
import io.pixelsdb.pixels.format.internal.aggregate.Aggregation;
import io.pixelsdb.pixels.format.internal.aggregate.PartialAggregator;
import io.pixelsdb.pixels.format.internal.aggregate.Term;
import io.pixelsdb.pixels.format.read.BatchReader;
import io.pixelsdb.pixels.format.read.PixelsReader;
import io.pixelsdb.pixels.format.read.Scan;
import io.pixelsdb.pixels.format.schema.Column;
import io.pixelsdb.pixels.format.schema.Schema;
import io.pixelsdb.pixels.format.schema.Type;
import io.pixelsdb.pixels.format.vector.Batch;
import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Partial results, once combined, equal the same aggregates computed from plain rows. */
class AggregationTest {
  private static final Schema SCHEMA =
      Schema.parse(
          "b boolean, k tinyint, tag varchar(20), i int, n bigint, d decimal(9,2), x double, s string, day date");
  private static final long MAX_PARTIAL = 1L << 58;

  /** An aggregate, and what one row adds to it: a BigInteger for counts and sums. */
  private record Case(Aggregate aggregate, Function<Function<String, Object>, Object> ofRow) {}

  private static final List<Case> CASES =
      Stream.concat(
              Stream.of(
                  new Case(Aggregate.countRows(), row -> BigInteger.ONE),
                  sum(Term.column("n"), "n", "n", (n, same) -> n),
                  sum(Term.column("d"), "d", "d", (d, same) -> d),
                  sum(
                      Term.of(
                          Term.Operator.MULTIPLY,
                          Term.column("i"),
                          Term.of(Term.Operator.SUBTRACT, Term.constant(100), Term.column("d"), 63),
                          63),
                      "i",
                      "d",
                      (i, d) -> i.multiply(BigInteger.valueOf(100).subtract(d))),
                  sum(
                      Term.of(Term.Operator.ADD, Term.column("n"), Term.column("k"), 63),
                      "n",
                      "k",
                      BigInteger::add),
                  new Case(
                      Aggregate.sum(Term.length("s"), MAX_PARTIAL),
                      row ->
                          row.apply("s") == null
                              ? null
                              : BigInteger.valueOf(
                                  new String((byte[]) row.apply("s"), UTF_8)
                                      .codePoints()
                                      .count()))),
              SCHEMA.columns().stream()
                  .map(Column::name)
                  .flatMap(name ->
                      Stream.of(
                          new Case(
                              Aggregate.count(name),
                              row -> row.apply(name) == null ? BigInteger.ZERO : BigInteger.ONE),
                          new Case(Aggregate.min(name), row -> row.apply(name)),
                          new Case(Aggregate.max(name), row -> row.apply(name)))))
          .toList();

  private static Case sum(Term term, String left, String right, BinaryOperator<BigInteger> value) {
    return new Case(
        Aggregate.sum(term, MAX_PARTIAL),
        row ->
            row.apply(left) == null || row.apply(right) == null
                ? null
                : value.apply(
                    BigInteger.valueOf((long) row.apply(left)),
                    BigInteger.valueOf((long) row.apply(right))));
  }

  @ParameterizedTest
  @MethodSource("io.pixelsdb.pixels.format.RoundTripTest#seeds")
  void anyAggregatesUnderAnyFilterAndGrouping(int seed) throws IOException {
    Random random = new Random(seed * 7919L);
    List<List<Object>> rows = RandomRows.generate(random, SCHEMA, 1 + random.nextInt(1500));
    MemoryFile file = MemoryFile.write(SCHEMA, rows, RandomRows.settings(random));
    for (int i = 0; i < 12; i++) {
      Scan scan =
          i % 3 == 0
              ? Scan.ALL
              : Scan.ALL.where(RandomFilter.generate(random, SCHEMA, rows, 1).filter());
      List<String> keys =
          random
              .ints(i % 2 == 0 ? 0 : random.nextInt(4), 0, 5)
              .distinct()
              .mapToObj(SCHEMA::name)
              .toList();
      check(
          file,
          scan,
          keys,
          random.ints(1 + random.nextInt(8), 0, CASES.size()).mapToObj(CASES::get).toList());
    }
  }

  @Test
  void moreGroupsThanFitInMemoryComeInSeveralRounds() throws IOException {
    List<List<Object>> rows =
        IntStream.range(0, 150_000)
            .mapToObj(i ->
                Arrays.<Object>asList(
                    null, null, "t" + i % 70_000, i % 70_000, i, null, null, null, null))
            .toList();
    check(
        MemoryFile.write(SCHEMA, rows, Map.of()),
        Scan.ALL,
        List.of("tag", "i"),
        CASES.subList(0, 2));
  }

  @Test
  void exactStatisticsAnswerWithoutReadingData() throws IOException {
    List<List<Object>> rows =
        IntStream.range(0, 100_000)
            .mapToObj(i ->
                Arrays.<Object>asList(
                    null,
                    null,
                    null,
                    i,
                    i % 9 == 0 ? null : i * 31L % 1000,
                    1.25,
                    null,
                    "s" + i,
                    null))
            .toList();
    MemoryFile file = MemoryFile.write(SCHEMA, rows, Map.of());
    List<Aggregate> aggregates =
        List.of(
            Aggregate.countRows(),
            Aggregate.count("n"),
            Aggregate.max("s"),
            Aggregate.min("x"),
            Aggregate.sum(Term.column("d"), 9_000_000));
    assertThat(
            partials(
                file, Scan.ALL, Aggregation.of(List.of(), aggregates), (aggregate, row) -> null))
        .containsExactly(
            new Object[] {100_000L, 88_888L, "s99999".getBytes(UTF_8), null, 3_500_000L},
            new Object[] {0L, 0L, null, null, 9_000_000L});
    assertThat(file.requests).isEqualTo(1);
  }

  static List<Object[]> partials(
      MemoryFile file, Scan scan, Aggregation aggregation, PartialAggregator.RowEvaluator evaluator)
      throws IOException {
    try (PixelsReader reader = PixelsReader.open(file)) {
      PartialAggregator aggregator = new PartialAggregator(reader, scan, aggregation, evaluator);
      List<Object[]> partials = new ArrayList<>();
      for (Object[] row = aggregator.next(); row != null; row = aggregator.next()) {
        partials.add(row);
      }
      return partials;
    }
  }

  /** Checks the extremes and the count of each column that has such aggregates. */
  static void checkExtremes(MemoryFile file) throws IOException {
    for (Column column : file.metadata().schema().columns()) {
      if (column.type().storage() != Type.Storage.WIDE_DECIMAL
          && column.type().storage() != Type.Storage.DOUBLE_ARRAY) {
        String name = column.name();
        check(
            file,
            Scan.ALL,
            List.of(),
            List.of(
                new Case(
                    Aggregate.count(name),
                    row -> row.apply(name) == null ? BigInteger.ZERO : BigInteger.ONE),
                new Case(Aggregate.min(name), row -> row.apply(name)),
                new Case(Aggregate.max(name), row -> row.apply(name))));
      }
    }
  }

  private static void check(MemoryFile file, Scan scan, List<String> keys, List<Case> cases)
      throws IOException {
    Aggregation aggregation = Aggregation.of(keys, cases.stream().map(Case::aggregate).toList());
    Map<String, Object[]> expected = new TreeMap<>();
    try (PixelsReader reader = PixelsReader.open(file)) {
      BatchReader batches = reader.batches(scan.select(aggregation.columns()));
      for (Batch batch = batches.newBatch(); batches.next(batch); ) {
        for (int i = 0; i < batch.size(); i++) {
          Batch current = batch;
          int index = i;
          Function<String, Object> row =
              name -> current.vector(batches.schema().indexOf(name)).stored(index);
          combine(
              expected,
              Stream.concat(
                      keys.stream().map(row), cases.stream().map(each -> each.ofRow.apply(row)))
                  .toArray(),
              aggregation);
        }
      }
    }
    Map<String, Object[]> actual = new TreeMap<>();
    partials(file, scan, aggregation, (aggregate, row) -> cases.get(aggregate).ofRow.apply(row))
        .forEach(partial -> combine(actual, partial, aggregation));
    assertThat(Arrays.deepToString(actual.values().toArray()))
        .as("%s of %s", aggregation, scan)
        .isEqualTo(Arrays.deepToString(expected.values().toArray()));
  }

  /** Does the engine's part. Of equal extremes, the first stays. */
  private static void combine(
      Map<String, Object[]> groups, Object[] partial, Aggregation aggregation) {
    int keyCount = aggregation.groupColumns().size();
    Object[] total =
        groups.computeIfAbsent(
            Arrays.deepToString(Arrays.copyOf(partial, keyCount)),
            key -> Arrays.copyOf(Arrays.copyOf(partial, keyCount), partial.length));
    for (int i = keyCount; i < partial.length; i++) {
      Aggregate.Kind kind = aggregation.aggregates().get(i - keyCount).kind();
      if (partial[i] == null) {
        continue;
      }
      if (kind == Aggregate.Kind.COUNT || kind == Aggregate.Kind.SUM) {
        assertThat(partial[i] instanceof Long value ? Math.abs(value) : 0)
            .isLessThanOrEqualTo(MAX_PARTIAL);
        total[i] =
            new BigInteger(partial[i].toString())
                .add(total[i] == null ? BigInteger.ZERO : (BigInteger) total[i]);
      } else if (total[i] == null
          || RandomFilter.compare(partial[i], total[i]) * (kind == Aggregate.Kind.MAX ? 1 : -1)
              > 0) {
        total[i] = partial[i];
      }
    }
  }
}
