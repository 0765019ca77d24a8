package dev.settle.dataflow.analyses;

import dev.settle.graph.Op;
import dev.settle.graph.Trait;
import dev.settle.graph.Value;
import dev.settle.graph.fold.Comparison;
import dev.settle.graph.fold.Folds;
import dev.settle.graph.fold.IntegerRanges;
import dev.settle.lattice.Interval;
import dev.settle.lattice.Lattice;
import dev.settle.lattice.Lattices;
import java.util.List;
import java.util.stream.LongStream;

/** The thresholds at which {@link Ranges} stops a bound that it widens. */
final class RangeWidening {
  /** The lattice of any value whose loop offers no threshold of its own. */
  static final Lattice<Interval> COMMON = Lattices.intervals(shortOfTypes().toArray());

  private RangeWidening() {}

  /**
   * Widening stops a little short of the end of each common type. At the very end, a counter that
   * is stepped before it is tested would seem to wrap around, and narrowing could not undo that.
   */
  private static LongStream shortOfTypes() {
    return LongStream.of(Byte.SIZE, Short.SIZE, Integer.SIZE, Long.SIZE)
        .map(bits -> (1L << (bits - 1)) - (1L << (bits / 2 - 1)))
        .flatMap(threshold -> LongStream.of(threshold, -threshold));
  }

  /**
   * Returns the lattice for the head of a cycle. A test for equality bounds no counter that was
   * widened past its limit, so widening also stops at that limit, and one step to either side.
   */
  static Lattice<Interval> at(Value head) {
    List<Value> compared = equatedAfter(head);
    if (compared.isEmpty()) {
      return COMMON;
    }
    LongStream limits =
        compared.stream()
            .flatMap(value -> Folds.literal(value).stream())
            .mapToLong(constant -> IntegerRanges.of(constant).max())
            .flatMap(limit -> LongStream.of(limit - 1, limit, limit + 1));
    return Lattices.intervals(LongStream.concat(shortOfTypes(), limits).toArray());
  }

  /** Returns the two values whose equality decides where an argument's block goes on, if any do. */
  private static List<Value> equatedAfter(Value head) {
    if (!(head instanceof Value.Argument argument) || argument.function().isPresent()) {
      return List.of();
    }
    return argument
        .block()
        .last()
        .filter(end -> end.has(Trait.CONDITIONAL_BRANCH) || yieldsOneValue(end))
        .flatMap(branch -> branch.operand(0).definingOp())
        .filter(test -> Comparison.of(test).filter(Comparison::isEquality).isPresent())
        .map(Op::operands)
        .orElse(List.of());
  }

  /** The condition of a loop may yield only its predicate. */
  private static boolean yieldsOneValue(Op end) {
    return end.has(Trait.TERMINATOR) && end.operandCount() == 1;
  }
}
