package dev.settle.graph.fold;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Value;
import dev.settle.lattice.Interval;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;

/** See {@link Folds#comparison}. */
record ComparisonFold(Function<Op, Optional<Comparison>> predicate) implements ElementwiseFold {
  @Override
  public Optional<Comparison> comparison(Op op) {
    return op.operandCount() < 2 ? Optional.empty() : predicate.apply(op);
  }

  @Override
  public Optional<Attribute> element(Value result, List<Optional<Attribute>> operands) {
    Op op = result.owner();
    Optional<Comparison> made = comparison(op);
    if (made.isEmpty() || operands.size() != 2) {
      return Optional.empty();
    }
    return Width.ofElements(op.operand(0).type())
        .flatMap(width -> answer(op, made.get(), operands, width))
        .flatMap(
            holds ->
                Scalars.ofInteger(
                    holds ? BigInteger.ONE : BigInteger.ZERO, ShapedType.elementOf(result.type())));
  }

  private static Optional<Boolean> answer(
      Op op, Comparison made, List<Optional<Attribute>> operands, Width width) {
    if (op.operand(0) == op.operand(1)) {
      return Optional.of(made.ifEqual());
    }
    Optional<BigInteger> left = operands.get(0).flatMap(Scalars::integer);
    Optional<BigInteger> right = operands.get(1).flatMap(Scalars::integer);
    return left.flatMap(a -> right.map(b -> made.holds(a, b, width)));
  }

  @Override
  public Interval range(Value output, Width width, IntFunction<Interval> operands) {
    Optional<Comparison> made = comparison(output.owner());
    if (made.isEmpty() || width.bits() != 1 || !IntegerRanges.takesIntegers(output.owner(), 2)) {
      return Interval.ALL;
    }
    Interval left = operands.apply(0);
    Interval right = operands.apply(1);
    if (output.owner().operand(0) == output.owner().operand(1) && !left.isEmpty()) {
      return made.get().ifEqual() ? IntegerRanges.TRUE : IntegerRanges.FALSE;
    }
    boolean mayHold = !made.get().restrict(left, right).isEmpty();
    boolean mayFail = !made.get().negated().restrict(left, right).isEmpty();
    Interval ifHolds = mayHold ? IntegerRanges.TRUE : Interval.EMPTY;
    return mayFail ? ifHolds.hull(IntegerRanges.FALSE) : ifHolds;
  }
}
