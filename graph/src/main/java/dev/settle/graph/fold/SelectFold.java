package dev.settle.graph.fold;

import dev.settle.graph.Attribute;
import dev.settle.graph.FloatFormat;
import dev.settle.graph.Op;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Value;
import dev.settle.lattice.Congruence;
import dev.settle.lattice.Interval;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/** See {@link Folds#SELECT}. */
record SelectFold() implements ElementwiseFold {
  @Override
  public Optional<Attribute> evaluate(Value result, List<Optional<Attribute>> operands) {
    Op op = result.owner();
    if (operands.size() != 3) {
      return Optional.empty();
    }
    if (op.operand(1) == op.operand(2)) {
      return operands.get(1);
    }
    // If the arms are tested for equality, the one chosen where they differ is right either way.
    // That is not so for floats, of which the two zeros are equal.
    Optional<Comparison> equality =
        op.operand(0).definingOp().flatMap(Comparison::of).filter(Comparison::isEquality);
    if (equality.isPresent()
        && FloatFormat.of(ShapedType.elementOf(result.type())).isEmpty()
        && op.operand(0).owner().operands().containsAll(op.operands().subList(1, 3))) {
      return operands.get(equality.get().ifEqual() ? 2 : 1);
    }
    int poisoned = operands.lastIndexOf(Optional.of(Folds.POISON));
    if (poisoned > 0) {
      return operands.get(poisoned == 1 ? 2 : 1);
    }
    return chosen(operands.get(0).flatMap(DenseElements::splatValue), operands)
        .or(() -> ElementwiseFold.super.evaluate(result, operands));
  }

  @Override
  public Optional<Attribute> element(Value result, List<Optional<Attribute>> operands) {
    return chosen(operands.get(0), operands);
  }

  private static Optional<Attribute> chosen(
      Optional<Attribute> test, List<Optional<Attribute>> operands) {
    Optional<BigInteger> condition = test.flatMap(Scalars::integer);
    return condition.flatMap(truth -> operands.get(truth.signum() == 0 ? 2 : 1));
  }

  @Override
  public Interval range(Value output, Width width, IntFunction<Interval> operands) {
    if (output.owner().operandCount() < 3) {
      return Interval.ALL;
    }
    Interval condition = operands.apply(0);
    boolean mayHold = !condition.isEmpty() && !condition.equals(IntegerRanges.FALSE);
    Interval ifTrue = mayHold ? operands.apply(1) : Interval.EMPTY;
    return condition.contains(0) ? ifTrue.hull(operands.apply(2)) : ifTrue;
  }

  @Override
  public Congruence congruence(Value output, Width width, IntFunction<Congruence> operands) {
    if (output.owner().operandCount() < 3) {
      return Congruence.ANY;
    }
    Congruence condition = operands.apply(0);
    boolean mayHold = !condition.isEmpty() && !condition.equals(Congruence.of(0));
    Congruence ifTrue = mayHold ? operands.apply(1) : Congruence.NONE;
    return condition.contains(0) ? ifTrue.join(operands.apply(2)) : ifTrue;
  }
}
