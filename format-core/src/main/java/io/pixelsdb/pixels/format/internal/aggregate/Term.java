package io.pixelsdb.pixels.format.internal.aggregate;

import com.google.auto.value.AutoValue;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * Exact arithmetic on integers and unscaled decimals. It is computed in longs where the sizes of a
 * batch's values prove that safe; the caller evaluates the rest by its own rules.
 */
@AutoValue
public abstract class Term implements Serializable {
  private static final long serialVersionUID = 1L;

  /** What a term computes. */
  public enum Operator {
    COLUMN,
    /** The number of characters of a text column. */
    LENGTH,
    CONSTANT,
    ADD,
    SUBTRACT,
    MULTIPLY
  }

  Term() {}

  public static Term column(String name) {
    return new AutoValue_Term(Operator.COLUMN, name, 0, Collections.emptyList(), Long.SIZE);
  }

  public static Term length(String column) {
    return new AutoValue_Term(Operator.LENGTH, column, 0, Collections.emptyList(), Long.SIZE);
  }

  public static Term constant(long value) {
    return new AutoValue_Term(Operator.CONSTANT, "", value, Collections.emptyList(), Long.SIZE);
  }

  /** Applies an operator whose result is valid at least while its magnitude is below 2^safeBits. */
  public static Term of(Operator operator, Term left, Term right, int safeBits) {
    return new AutoValue_Term(
        operator, "", 0, Collections.unmodifiableList(Arrays.asList(left, right)), safeBits);
  }

  abstract Operator operator();

  abstract String name();

  abstract long value();

  abstract List<Term> operands();

  abstract int safeBits();

  /** The columns that it reads. */
  public final Stream<String> columns() {
    return operator() == Operator.COLUMN || operator() == Operator.LENGTH
        ? Stream.of(name())
        : operands().stream().flatMap(Term::columns);
  }
}
