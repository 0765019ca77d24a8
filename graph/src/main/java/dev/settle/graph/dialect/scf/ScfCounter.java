package dev.settle.graph.dialect.scf;

import dev.settle.graph.Value;
import dev.settle.graph.fold.Fold;
import dev.settle.graph.fold.IntegerRanges;
import dev.settle.graph.fold.Width;
import dev.settle.lattice.Interval;
import java.util.function.IntFunction;

/** Bounds the induction variable of an {@code scf.for}. */
record ScfCounter() implements Fold {
  @Override
  public Interval range(Value output, Width width, IntFunction<Interval> operands) {
    boolean isCounter = output instanceof Value.Argument && output.index() == 0;
    return isCounter && !output.owner().attributes().has("unsignedCmp")
        ? IntegerRanges.counter(operands.apply(0), operands.apply(1), operands.apply(2), width)
        : Interval.ALL;
  }
}
