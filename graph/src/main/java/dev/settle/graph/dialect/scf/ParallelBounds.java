package dev.settle.graph.dialect.scf;

import static dev.settle.graph.mlir.syntax.DynamicIndexList.DYNAMIC;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.graph.fold.IntegerRanges;
import dev.settle.graph.mlir.syntax.DynamicIndexList;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.verify.Checks;
import dev.settle.lattice.Interval;
import java.util.List;
import java.util.function.IntFunction;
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

    Interval range(int dimension, IntFunction<Interval> operands) {
      int operand = start;
      for (int i = 0; i < dimension; i++) {
        operand += values.get(i) == DYNAMIC ? 1 : 0;
      }
      long value = values.get(dimension);
      return value == DYNAMIC ? operands.apply(operand) : Interval.of(value);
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
        bounds.lower.range(dimension, operands),
        bounds.upper.range(dimension, operands),
        bounds.step.range(dimension, operands));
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
