package dev.settle.graph.fold;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Value;
import dev.settle.lattice.Interval;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;

/** See {@link Folds#comparison}. */
record ComparisonFold(Function<Op, Optional<Comparison>> predicate) implements ElementwiseFold {
  private static final Set<IntegerOp> CLAMPS =
      Set.of(
          IntegerOp.MIN_SIGNED,
          IntegerOp.MAX_SIGNED,
          IntegerOp.MIN_UNSIGNED,
          IntegerOp.MAX_UNSIGNED);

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
    if (Identities.areSame(op.operand(0), op.operand(1))) {
      return Optional.of(made.ifEqual());
    }
    Optional<BigInteger> left = operands.get(0).flatMap(Scalars::integer);
    Optional<BigInteger> right = operands.get(1).flatMap(Scalars::integer);
    if (left.isPresent() || right.isEmpty()) {
      return left.flatMap(a -> right.map(b -> made.holds(a, b, width)));
    }
    return clamped(op.operand(0))
        .flatMap(numbers -> answer(made, numbers, Interval.of(right.get().longValue())));
  }

  private static Optional<Boolean> answer(Comparison made, Interval left, Interval right) {
    boolean mayHold = !made.restrict(left, right).isEmpty();
    boolean mayFail = !made.negated().restrict(left, right).isEmpty();
    return mayHold == mayFail ? Optional.empty() : Optional.of(mayHold);
  }

  /** Bounds the least or the greatest of any number and a literal. */
  private static Optional<Interval> clamped(Value value) {
    Optional<Width> width = Width.ofRange(value.type());
    Optional<IntegerOp> clamp = Identities.operationOf(value).filter(CLAMPS::contains);
    if (width.isEmpty() || clamp.isEmpty()) {
      return Optional.empty();
    }
    return Folds.literal(value.owner().operand(1))
        .map(IntegerRanges::of)
        .map(limit -> IntegerRanges.fold(clamp.get(), width.get().range(), limit, width.get()));
  }

  @Override
  public Interval range(Value output, Width width, IntFunction<Interval> operands) {
    Optional<Comparison> made = comparison(output.owner());
    if (made.isEmpty() || width.bits() != 1 || !IntegerRanges.takesIntegers(output.owner(), 2)) {
      return Interval.ALL;
    }
    Interval left = operands.apply(0);
    Interval right = operands.apply(1);
    if (left.isEmpty() || right.isEmpty()) {
      return Interval.EMPTY;
    }
    boolean isReflexive = Identities.areSame(output.owner().operand(0), output.owner().operand(1));
    Optional<Boolean> holds =
        isReflexive ? Optional.of(made.get().ifEqual()) : answer(made.get(), left, right);
    return holds.map(it -> it ? IntegerRanges.TRUE : IntegerRanges.FALSE).orElse(width.range());
  }
}
