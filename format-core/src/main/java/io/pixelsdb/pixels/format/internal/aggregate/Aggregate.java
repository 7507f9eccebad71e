package io.pixelsdb.pixels.format.internal.aggregate;

import com.google.auto.value.AutoValue;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** One aggregate function. Nulls count for nothing, as in SQL. */
@AutoValue
public abstract class Aggregate implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Which function. */
  public enum Kind {
    COUNT,
    MIN,
    MAX,
    SUM
  }

  Aggregate() {}

  public static Aggregate countRows() {
    return count(Term.constant(1));
  }

  /** Counts the values of a column. */
  public static Aggregate count(String column) {
    return count(Term.column(column));
  }

  private static Aggregate count(Term term) {
    return new AutoValue_Aggregate(Kind.COUNT, term, Long.MAX_VALUE);
  }

  /** For a column that is stored as longs, doubles or bytes. */
  public static Aggregate min(String column) {
    return new AutoValue_Aggregate(Kind.MIN, Term.column(column), Long.MAX_VALUE);
  }

  /** For a column that is stored as longs, doubles or bytes. */
  public static Aggregate max(String column) {
    return new AutoValue_Aggregate(Kind.MAX, Term.column(column), Long.MAX_VALUE);
  }

  /** Sums a term, or a column of doubles. An exact sum above {@code maxPartial} comes in parts. */
  public static Aggregate sum(Term term, long maxPartial) {
    return new AutoValue_Aggregate(Kind.SUM, term, maxPartial);
  }

  public abstract Kind kind();

  public abstract Term term();

  abstract long maxPartial();

  /** The result for no rows. */
  public final @Nullable Object neutral() {
    return kind() == Kind.COUNT ? 0L : null;
  }
}
