package dev.settle.graph.dialect.affine;

import dev.settle.graph.Value;
import dev.settle.graph.fold.IndexFold;
import dev.settle.graph.fold.Width;
import dev.settle.lattice.Congruence;
import dev.settle.lattice.Interval;
import java.util.function.IntFunction;

/** The fold of an op that gives the greatest or the least result of its map, or its only one. */
record MapFold(boolean givesGreatest) implements IndexFold {
  private static AppliedMap map(Value result) {
    return AppliedMap.of(result.owner(), AppliedMap.MAP, 0);
  }

  @Override
  public Interval bound(Value output, IntFunction<Interval> operands) {
    return givesGreatest
        ? AffineRanges.max(map(output), operands)
        : AffineRanges.min(map(output), operands);
  }

  @Override
  public Congruence congruence(Value output, Width width, IntFunction<Congruence> operands) {
    Congruence shared = new AffineCongruences(map(output), operands).ofAnyResult();
    return shared.meet(IndexFold.super.congruence(output, width, operands));
  }

  @Override
  public Congruence operandCongruence(
      Value result, Congruence known, int operand, IntFunction<Congruence> operands) {
    return new AffineCongruences(map(result), operands).ofOperand(operand, known);
  }
}
