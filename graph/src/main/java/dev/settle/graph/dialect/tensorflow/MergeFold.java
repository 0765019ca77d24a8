package dev.settle.graph.dialect.tensorflow;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.graph.fold.Fold;
import dev.settle.graph.fold.Scalars;
import dev.settle.graph.fold.Width;
import dev.settle.lattice.Flat;
import dev.settle.lattice.Interval;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;

/** The second result of a merge is the position of the input that arrived. */
record MergeFold() implements Fold {
  @Override
  public Flat<Attribute> constant(Value result, IntFunction<Flat<Attribute>> operands) {
    Interval positions = arrivals(result.owner(), i -> !operands.apply(i).isBottom());
    if (positions.isSingle()) {
      return Flat.of(Scalars.tensor(Attribute.of(positions.min(), Types.I32), Types.I32));
    }
    return positions.isEmpty() ? Flat.bottom() : Flat.top();
  }

  @Override
  public Interval range(Value output, Width width, IntFunction<Interval> operands) {
    return arrivals(output.owner(), i -> !operands.apply(i).isEmpty());
  }

  private static Interval arrivals(Op merge, IntPredicate arrives) {
    Interval positions = Interval.EMPTY;
    for (int i = 0; i < merge.operandCount(); i++) {
      if (arrives.test(i)) {
        positions = positions.hull(Interval.of(i));
      }
    }
    return positions;
  }
}
