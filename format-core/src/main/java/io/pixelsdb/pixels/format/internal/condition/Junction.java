package io.pixelsdb.pixels.format.internal.condition;

import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** AND or OR. With no operands they are true and false. */
final class Junction extends Condition {
  final boolean isAnd;
  final List<Condition> operands;

  Junction(boolean isAnd, List<Condition> operands) {
    this.isAnd = isAnd;
    this.operands = operands;
  }

  @Override
  public Set<Integer> columns() {
    return operands.stream()
        .flatMap(operand -> operand.columns().stream())
        .collect(Collectors.toSet());
  }

  @Override
  public Set<Integer> columnsWithPoints() {
    return operands.stream()
        .flatMap(operand -> operand.columnsWithPoints().stream())
        .collect(Collectors.toSet());
  }

  @Override
  public Verdict verdict(StatisticsSource source) throws IOException {
    Verdict decisive = isAnd ? Verdict.NONE : Verdict.ALL;
    Verdict result = isAnd ? Verdict.ALL : Verdict.NONE;
    for (Condition operand : operands) {
      Verdict verdict = operand.verdict(source);
      if (verdict == decisive) {
        return decisive;
      } else if (verdict == Verdict.SOME) {
        result = Verdict.SOME;
      }
    }
    return result;
  }

  @Override
  public BitSet select(BitSet candidates, ColumnEvaluator evaluator) throws IOException {
    // Each operand sees only the rows that those before it left open.
    BitSet open = (BitSet) candidates.clone();
    for (Condition operand : operands) {
      BitSet selected = operand.select(open, evaluator);
      if (isAnd) {
        open = selected;
      } else {
        open.andNot(selected);
      }
    }
    if (!isAnd) {
      open.xor(candidates);
    }
    return open;
  }
}
