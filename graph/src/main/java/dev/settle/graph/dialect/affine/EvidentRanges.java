package dev.settle.graph.dialect.affine;

import dev.settle.graph.Op;
import dev.settle.graph.Trait;
import dev.settle.graph.Value;
import dev.settle.graph.fold.Folds;
import dev.settle.graph.fold.IntegerRanges;
import dev.settle.lattice.Interval;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;

/**
 * The bounds that hold with no analysis, and so can decide a flow: those of constants, and of the
 * induction variables of affine loops.
 */
final class EvidentRanges {
  /** How many loops deep a bound is followed to the induction variables that it uses. */
  private static final int DEPTH = 16;

  private final Map<Value, Interval> known = new HashMap<>();

  private EvidentRanges() {}

  /** Returns the bound on the operand at each index. */
  static IntFunction<Interval> ofOperands(Op op) {
    return new EvidentRanges().ofOperands(op, 0);
  }

  private IntFunction<Interval> ofOperands(Op op, int depth) {
    return index -> {
      Value operand = op.operand(index);
      Interval range = known.get(operand);
      if (range == null) {
        range = of(operand, depth);
        known.put(operand, range);
      }
      return range;
    };
  }

  private Interval of(Value value, int depth) {
    Op owner = value.owner();
    if (owner.has(Trait.CONSTANT)) {
      return Folds.literal(value).map(IntegerRanges::of).orElse(Interval.ALL);
    }
    boolean isLoop = owner.is("affine.for") || owner.is("affine.parallel");
    return isLoop && owner.isRegistered() && depth < DEPTH
        ? AffineFolds.counter(value, ofOperands(owner, depth + 1))
        : Interval.ALL;
  }
}
