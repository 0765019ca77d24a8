package dev.settle.graph.dialect.scf;

import dev.settle.graph.Value;
import dev.settle.graph.fold.Congruences;
import dev.settle.graph.fold.Fold;
import dev.settle.graph.fold.IntegerRanges;
import dev.settle.graph.fold.Width;
import dev.settle.lattice.Congruence;
import dev.settle.lattice.Interval;
import java.util.function.IntFunction;

/** What the bounds and the step of an {@code scf.for} say of its induction variable. */
record ScfCounter() implements Fold {
  @Override
  public Interval range(Value output, Width width, IntFunction<Interval> operands) {
    return isCounter(output) && !output.owner().attributes().has("unsignedCmp")
        ? IntegerRanges.counter(operands.apply(0), operands.apply(1), operands.apply(2), width)
        : Interval.ALL;
  }

  @Override
  public Congruence congruence(Value output, Width width, IntFunction<Congruence> operands) {
    return isCounter(output)
        ? Congruences.counter(operands.apply(0), operands.apply(2))
        : Congruence.ANY;
  }

  private static boolean isCounter(Value output) {
    return output instanceof Value.Argument && output.index() == 0;
  }
}
