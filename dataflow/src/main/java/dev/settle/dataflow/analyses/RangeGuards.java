package dev.settle.dataflow.analyses;

import dev.settle.dataflow.GuardInputs;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Guard;
import dev.settle.graph.fold.Comparison;
import dev.settle.graph.fold.Fold;
import dev.settle.graph.fold.Scalars;
import dev.settle.lattice.Interval;
import java.util.function.IntFunction;

/** What passing a guard says about the bounds of an integer. */
final class RangeGuards extends Narrowing<Interval> {
  private RangeGuards(Value wanted, GuardInputs<Interval> guard) {
    super(wanted, guard);
  }

  static Interval refine(Value value, Interval fact, GuardInputs<Interval> guard) {
    if (!Scalars.isOneInteger(value.type())) {
      return fact;
    }
    Interval numbers = new RangeGuards(value, guard).narrow(RangeTypes.numbers(fact, value.type()));
    return RangeTypes.fact(numbers, value.type());
  }

  static boolean mayPass(Interval fact, Guard.Test test) {
    Interval numbers = RangeTypes.numbers(fact, test.value().type());
    boolean isOneInteger = Scalars.isOneInteger(test.value().type());
    return !(isOneInteger ? passingNumbers(test, numbers) : numbers).isEmpty();
  }

  /** Returns a bound on those of the tested value's {@code numbers} that pass. */
  private static Interval passingNumbers(Guard.Test test, Interval numbers) {
    if (test.member()) {
      return test.cases()
          .select(numbers::contains)
          .injectInto(Interval.EMPTY, (found, number) -> found.hull(Interval.of(number)));
    }
    long[] refused = test.cases().toSortedArray();
    Interval left = numbers;
    for (int i = 0; i < refused.length; i++) {
      if (left.min() == refused[i]) {
        left = left.intersection(Interval.above(left.min()));
      }
      if (left.max() == refused[refused.length - 1 - i]) {
        left = left.intersection(Interval.below(left.max()));
      }
    }
    return left;
  }

  @Override
  Interval numbersOf(Value value, Interval fact) {
    return RangeTypes.numbers(fact, value.type());
  }

  @Override
  Interval passing(Guard.Test test, Interval numbers) {
    return passingNumbers(test, numbers);
  }

  @Override
  Interval restrict(Interval left, Comparison comparison, Interval right) {
    return comparison.restrict(left, right);
  }

  @Override
  Interval ofOperand(
      Fold fold, Value result, Interval known, int operand, IntFunction<Interval> operands) {
    return fold.operandRange(result, known, operand, operands);
  }

  @Override
  Interval meet(Interval a, Interval b) {
    return a.intersection(b);
  }
}
