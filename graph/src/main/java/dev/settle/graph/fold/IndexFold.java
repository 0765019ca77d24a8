package dev.settle.graph.fold;

import dev.settle.graph.Attribute;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.lattice.Congruence;
import dev.settle.lattice.Flat;
import dev.settle.lattice.Interval;
import java.util.function.BiFunction;
import java.util.function.IntFunction;

/** A fold on {@code index} values that gives ranges, and has a constant where a range is single. */
@FunctionalInterface
public interface IndexFold extends Fold {
  /** Bounds an output of type {@code index}, as {@link #range} does. */
  Interval bound(Value output, IntFunction<Interval> operands);

  @Override
  default Interval range(Value output, Width width, IntFunction<Interval> operands) {
    return output.type().equals(Types.INDEX) ? bound(output, operands) : Interval.ALL;
  }

  @Override
  default Flat<Attribute> constant(Value result, IntFunction<Flat<Attribute>> operands) {
    Interval range = range(result, new Width(Long.SIZE), index -> rangeOf(operands.apply(index)));
    if (range.isEmpty()) {
      return Flat.bottom();
    }
    return range.isSingle() ? Flat.of(Attribute.of(range.min(), Types.INDEX)) : Flat.top();
  }

  /** Returns a fold that also knows the low bits of its outputs, as {@link #congruence} does. */
  static IndexFold of(
      IndexFold ranges, BiFunction<Value, IntFunction<Congruence>, Congruence> lowBits) {
    return new IndexFold() {
      @Override
      public Interval bound(Value output, IntFunction<Interval> operands) {
        return ranges.bound(output, operands);
      }

      @Override
      public Congruence congruence(Value output, Width width, IntFunction<Congruence> operands) {
        return output.type().equals(Types.INDEX) ? lowBits.apply(output, operands) : Congruence.ANY;
      }
    };
  }

  /** Returns the numbers that a value may be, given whether it is constant. */
  static Interval rangeOf(Flat<Attribute> constant) {
    return constant.isBottom()
        ? Interval.EMPTY
        : constant.value().map(IntegerRanges::of).orElse(Interval.ALL);
  }
}
