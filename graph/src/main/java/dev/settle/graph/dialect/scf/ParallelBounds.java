package dev.settle.graph.dialect.scf;

import static dev.settle.graph.mlir.syntax.DynamicIndexList.DYNAMIC;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.graph.fold.Congruences;
import dev.settle.graph.fold.IntegerRanges;
import dev.settle.graph.mlir.syntax.DynamicIndexList;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.verify.Checks;
import dev.settle.lattice.Congruence;
import dev.settle.lattice.Interval;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import org.eclipse.collections.api.list.primitive.LongList;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;

/** The bounds and steps of an {@code scf.parallel} or an {@code scf.forall}. */
record ParallelBounds(Numbers lower, Numbers upper, Numbers step) {
  static final String LOWER = "staticLowerBound";
  static final String UPPER = "staticUpperBound";
  static final String STEP = "staticStep";
  static final List<String> ATTRIBUTES = List.of(LOWER, UPPER, STEP);

  /** One number for each dimension. The dynamic ones are the operands from {@code start} on. */
  record Numbers(Op loop, LongList values, int start) {
    int operandCount() {
      return values.count(value -> value == DYNAMIC);
    }

    int end() {
      return start + operandCount();
    }

    <T> T fact(int dimension, IntFunction<T> operands, LongFunction<T> ofNumber) {
      int operand = start;
      for (int i = 0; i < dimension; i++) {
        operand += values.get(i) == DYNAMIC ? 1 : 0;
      }
      long value = values.get(dimension);
      return value == DYNAMIC ? operands.apply(operand) : ofNumber.apply(value);
    }

    void print(OpPrinter out) {
      DynamicIndexList.print(out, values, loop.operands().subList(start, end()), '(', ')');
    }
  }

  static ParallelBounds of(Op loop) {
    Numbers lower = numbers(loop, LOWER, 0);
    Numbers upper = numbers(loop, UPPER, lower.end());
    return new ParallelBounds(lower, upper, numbers(loop, STEP, upper.end()));
  }

  private static Numbers numbers(Op loop, String attribute, int start) {
    LongList values =
        loop.is("scf.forall")
            ? Checks.attribute(loop, attribute, Attribute.IntArray.class).values()
            : LongArrayList.newWithNValues(loop.region(0).entry().arguments().size(), DYNAMIC);
    return new Numbers(loop, values, start);
  }

  /** Bounds an output of a loop, if it is an induction variable. */
  static Interval counter(Value output, IntFunction<Interval> operands) {
    ParallelBounds bounds = of(output.owner());
    int dimension = output.index();
    if (!(output instanceof Value.Argument) || dimension >= bounds.rank()) {
      return Interval.ALL;
    }
    return IntegerRanges.risingCounter(
        bounds.lower.fact(dimension, operands, Interval::of),
        bounds.upper.fact(dimension, operands, Interval::of),
        bounds.step.fact(dimension, operands, Interval::of));
  }

  /** Returns the low bits of an output of a loop, if it is an induction variable. */
  static Congruence counterBits(Value output, IntFunction<Congruence> operands) {
    ParallelBounds bounds = of(output.owner());
    int dimension = output.index();
    if (!(output instanceof Value.Argument) || dimension >= bounds.rank()) {
      return Congruence.ANY;
    }
    return Congruences.counter(
        bounds.lower.fact(dimension, operands, Congruence::of),
        bounds.step.fact(dimension, operands, Congruence::of));
  }

  List<Numbers> lists() {
    return List.of(lower, upper, step);
  }

  int rank() {
    return upper.values().size();
  }

  /** Returns whether each induction variable starts at 0 and rises by 1. */
  boolean isNormalized() {
    return lower.values().allSatisfy(n -> n == 0) && step.values().allSatisfy(n -> n == 1);
  }
}
