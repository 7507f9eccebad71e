package io.pixelsdb.pixels.format.internal.metadata;

import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What is known for certain about a column's values in some rows. */
public final class Statistics {
  public static final Statistics UNKNOWN = new Statistics(true, true, null, null);
  public static final Statistics ALL_NULL = new Statistics(true, false, null, null);

  private final boolean mayHaveNulls;
  private final boolean mayHaveValues;
  private final @Nullable Object minimum;
  private final @Nullable Object maximum;
  private final @Nullable Predicate<Object> membership;

  Statistics(
      boolean mayHaveNulls,
      boolean mayHaveValues,
      @Nullable Object minimum,
      @Nullable Object maximum) {
    this(mayHaveNulls, mayHaveValues, minimum, maximum, null);
  }

  private Statistics(
      boolean mayHaveNulls,
      boolean mayHaveValues,
      @Nullable Object minimum,
      @Nullable Object maximum,
      @Nullable Predicate<Object> membership) {
    this.membership = membership;
    this.mayHaveNulls = mayHaveNulls;
    this.mayHaveValues = mayHaveValues;
    this.minimum = minimum;
    this.maximum = maximum;
  }

  public boolean mayHaveNulls() {
    return mayHaveNulls;
  }

  /** Returns false only if every row is null. */
  public boolean mayHaveValues() {
    return mayHaveValues;
  }

  /**
   * A lower bound, perhaps a loose one, or null if none is known. By the type's storage it is a
   * Long, a Double, an unscaled BigInteger, or a byte[] in unsigned order. NaN is the largest
   * double, and the two zeros are equal.
   */
  public @Nullable Object minimum() {
    return minimum;
  }

  /** An upper bound, in the manner of {@link #minimum}. */
  public @Nullable Object maximum() {
    return maximum;
  }

  /**
   * A test, of a Long or byte[], that is false only for values that no row has; null if there is
   * none.
   */
  public @Nullable Predicate<Object> membership() {
    return membership;
  }

  Statistics with(Predicate<Object> membership) {
    return new Statistics(mayHaveNulls, mayHaveValues, minimum, maximum, membership);
  }

  /**
   * Returns these statistics for converted values: with each known bound replaced, and no
   * membership test.
   */
  public Statistics mapBounds(
      Function<Object, @Nullable Object> lower, Function<Object, @Nullable Object> upper) {
    return new Statistics(
        mayHaveNulls,
        mayHaveValues,
        minimum == null ? null : lower.apply(minimum),
        maximum == null ? null : upper.apply(maximum));
  }
}
