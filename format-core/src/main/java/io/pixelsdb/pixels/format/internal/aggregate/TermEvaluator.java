package io.pixelsdb.pixels.format.internal.aggregate;

import static java.util.stream.Collectors.toList;

import io.pixelsdb.pixels.format.internal.codec.Slices;
import io.pixelsdb.pixels.format.vector.BytesVector;
import io.pixelsdb.pixels.format.vector.LongVector;
import io.pixelsdb.pixels.format.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Computes a term for a batch, together with a bound on the size of its values. */
final class TermEvaluator {
  /** The bound of a term whose values must not be used. */
  static final int UNSAFE = Long.SIZE;

  private final Term term;
  private final @Nullable Vector column;
  private final List<TermEvaluator> operands;
  private final long[] own;
  private final boolean[] ownNulls;
  private long batchNumber = -1;

  /** The values; 0 at null rows. */
  long[] values;

  /** Null if no row is. */
  boolean @Nullable [] nulls;

  /** No value's magnitude is above 2^bits. */
  int bits;

  /** Equal terms share the evaluator in {@code known}, and so are computed once for a batch. */
  static TermEvaluator of(
      Term term, Function<String, Vector> columns, int capacity, Map<Term, TermEvaluator> known) {
    TermEvaluator evaluator = known.get(term);
    if (evaluator == null) {
      List<TermEvaluator> operands =
          term.operands().stream()
              .map(operand -> of(operand, columns, capacity, known))
              .collect(toList());
      evaluator =
          new TermEvaluator(
              term, term.name().isEmpty() ? null : columns.apply(term.name()), operands, capacity);
      known.put(term, evaluator);
    }
    return evaluator;
  }

  private TermEvaluator(
      Term term, @Nullable Vector column, List<TermEvaluator> operands, int capacity) {
    this.term = term;
    this.column = column;
    this.operands = operands;
    this.own = new long[capacity];
    this.ownNulls = new boolean[capacity];
    this.values = own;
    if (term.operator() == Term.Operator.CONSTANT) {
      Arrays.fill(own, term.value());
      bits = magnitudeBits(own, 1);
    }
  }

  void evaluate(long number, int count) {
    if (batchNumber == number || term.operator() == Term.Operator.CONSTANT) {
      return;
    }
    batchNumber = number;
    if (column == null) {
      operands.forEach(operand -> operand.evaluate(number, count));
      combine(operands.get(0), operands.get(1), count);
      return;
    }
    nulls = column.mayHaveNulls() ? column.nulls() : null;
    values = column instanceof LongVector ? ((LongVector) column).values() : own;
    boolean known = column instanceof LongVector || countCharacters((BytesVector) column, count);
    zeroNulls(count);
    bits = known ? magnitudeBits(values, count) : UNSAFE;
  }

  private void combine(TermEvaluator left, TermEvaluator right, int count) {
    bits =
        term.operator() == Term.Operator.MULTIPLY
            ? left.bits + right.bits
            : Math.max(left.bits, right.bits) + 1;
    if (bits >= Math.min(term.safeBits(), Long.SIZE - 1)) {
      bits = UNSAFE;
      return;
    }
    long[] x = left.values;
    long[] y = right.values;
    if (term.operator() == Term.Operator.MULTIPLY) {
      for (int i = 0; i < count; i++) {
        own[i] = x[i] * y[i];
      }
    } else if (term.operator() == Term.Operator.ADD) {
      for (int i = 0; i < count; i++) {
        own[i] = x[i] + y[i];
      }
    } else {
      for (int i = 0; i < count; i++) {
        own[i] = x[i] - y[i];
      }
    }
    nulls = either(left.nulls, right.nulls, count);
    zeroNulls(count);
  }

  private boolean @Nullable [] either(
      boolean @Nullable [] left, boolean @Nullable [] right, int count) {
    if (left == null || right == null) {
      return left == null ? right : left;
    }
    for (int i = 0; i < count; i++) {
      ownNulls[i] = left[i] || right[i];
    }
    return ownNulls;
  }

  private void zeroNulls(int count) {
    boolean[] flags = nulls;
    for (int i = 0; flags != null && i < count; i++) {
      values[i] = flags[i] ? 0 : values[i];
    }
  }

  /** Returns false for malformed text, whose characters engines count in different ways. */
  private boolean countCharacters(BytesVector text, int count) {
    int[] lengths = text.lengths();
    BytesVector dictionary = text.dictionary();
    BytesVector fewest = dictionary != null && dictionary.capacity() <= count ? dictionary : text;
    if (fewest.isAscii(Math.min(count, fewest.capacity()))) {
      for (int i = 0; i < count; i++) {
        own[i] = lengths[i];
      }
      return true;
    }
    for (int i = 0; i < count; i++) {
      own[i] = Slices.characterCountIfWellFormed(text.data(), text.starts()[i], lengths[i]);
      if (own[i] < 0) {
        return false;
      }
    }
    return true;
  }

  private static int magnitudeBits(long[] values, int count) {
    long all = 0;
    for (int i = 0; i < count; i++) {
      all |= values[i] ^ (values[i] >> 63);
    }
    return Long.SIZE - Long.numberOfLeadingZeros(all);
  }
}
