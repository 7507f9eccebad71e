package io.pixelsdb.pixels.format.internal.condition;

import io.pixelsdb.pixels.format.filter.Filter;
import io.pixelsdb.pixels.format.internal.metadata.Statistics;
import io.pixelsdb.pixels.format.schema.Schema;
import java.io.IOException;
import java.util.BitSet;
import java.util.Set;

/**
 * A filter that is bound to a schema: ANDs and ORs of conditions on one column each, with no NOT.
 */
public abstract class Condition {
  /**
   * Gives the statistics of some rows, by node in the bound schema's {@link
   * io.pixelsdb.pixels.format.schema.ColumnTree}.
   */
  @FunctionalInterface
  public interface StatisticsSource {
    Statistics statistics(int column) throws IOException;
  }

  /** Finds the rows that meet a condition on one column. */
  @FunctionalInterface
  public interface ColumnEvaluator {
    /** Returns those of the candidates that meet it, and leaves the candidates unchanged. */
    BitSet select(ColumnCondition condition, BitSet candidates) throws IOException;
  }

  Condition() {}

  /**
   * Binds a filter.
   *
   * @throws IllegalArgumentException if a column is missing, or a constant does not suit its column
   */
  public static Condition bind(Filter filter, Schema schema) {
    return new Binder(schema).bind(filter, /* negated= */ false);
  }

  /** The positions of the columns that it reads. */
  public abstract Set<Integer> columns();

  /** Those of its columns that it compares with single values, as a Bloom filter can. */
  public abstract Set<Integer> columnsWithPoints();

  /** Judges a file, row group or pixel. */
  public abstract Verdict verdict(StatisticsSource source) throws IOException;

  /** Returns those of the candidate rows that meet it, and leaves the candidates unchanged. */
  public abstract BitSet select(BitSet candidates, ColumnEvaluator evaluator) throws IOException;
}
