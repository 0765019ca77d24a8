package dev.settle.dataflow.analyses;

import dev.settle.graph.Op;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Guard;
import dev.settle.graph.fold.Comparison;
import dev.settle.graph.fold.Copies;
import dev.settle.graph.fold.Fold;
import dev.settle.graph.fold.Folds;
import dev.settle.graph.fold.IntegerOp;
import dev.settle.graph.fold.Scalars;
import dev.settle.graph.fold.Width;
import dev.settle.lattice.Interval;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** What passing a guard says about signed numbers. */
final class RangeGuards {
  private RangeGuards() {}

  /** Returns whether a value holds just one number, so that a test of it bounds that number. */
  static boolean isTestable(Value value) {
    return Scalars.isScalar(value.type()) && Width.ofRange(value.type()).isPresent();
  }

  /** Returns a bound on those of the tested value's {@code numbers} that pass. */
  static Interval passing(Guard.Test test, Interval numbers) {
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

  /**
   * Returns a test and those that pass whenever it does: both sides of a true "and" are true, and
   * both sides of a false "or" are false.
   */
  static List<Guard.Test> withImplied(Guard.Test test) {
    List<Guard.Test> tests = new ArrayList<>(List.of(test));
    Value condition = Copies.origin(test.value());
    boolean isTruthValue = isTestable(condition) && condition.type().element().equals(Types.I1);
    if (!isTruthValue || Folds.isFed(condition) || test.passes(0) == test.passes(-1)) {
      return tests;
    }
    Optional<IntegerOp> operation =
        condition.definingOp().flatMap(Folds::of).flatMap(Fold::operation);
    if (operation.equals(Optional.of(test.passes(0) ? IntegerOp.OR : IntegerOp.AND))
        && condition.owner().operandCount() == 2) {
      for (Value side : condition.owner().operands()) {
        tests.add(new Guard.Test(side, test.cases(), test.member()));
      }
    }
    return tests;
  }

  /**
   * Returns a bound on those of a value's {@code numbers} that it may be once a test has passed.
   *
   * @param compared gives the numbers of what the value is compared with
   */
  static Interval refine(
      Value value, Interval numbers, Guard.Test test, Function<Value, Interval> compared) {
    if (!isTestable(value)) {
      return numbers;
    }
    Value origin = Copies.origin(value);
    Value truth = Copies.origin(test.value());
    if (origin == truth) {
      return passing(test, numbers);
    }
    Op condition = truth.owner();
    Optional<Comparison> made = truth.definingOp().flatMap(Comparison::of);
    if (made.isEmpty() || Folds.isFed(truth) || test.passes(0) == test.passes(-1)) {
      return numbers;
    }
    int side = condition.operands().stream().map(Copies::origin).toList().indexOf(origin);
    if (side < 0 || side > 1) {
      return numbers;
    }
    Value other = condition.operand(1 - side);
    Comparison known = test.passes(0) ? made.get().negated() : made.get();
    return isTestable(other)
        ? (side == 0 ? known : known.swapped()).restrict(numbers, compared.apply(other))
        : numbers;
  }
}
