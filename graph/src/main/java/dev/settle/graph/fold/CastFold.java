package dev.settle.graph.fold;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Value;
import dev.settle.lattice.Congruence;
import dev.settle.lattice.Interval;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/** See {@link Folds#SIGNED_CAST} and {@link Folds#UNSIGNED_CAST}. */
record CastFold(boolean isUnsigned) implements ElementwiseFold {
  @Override
  public Optional<Attribute> element(Value result, List<Optional<Attribute>> operands) {
    if (operands.size() != 1) {
      return Optional.empty();
    }
    Optional<BigInteger> number = operands.get(0).flatMap(Scalars::integer);
    return Width.ofElements(result.owner().operand(0).type())
        .flatMap(from -> isUnsigned ? number.map(from::unsigned) : number)
        .flatMap(extended -> Scalars.ofInteger(extended, ShapedType.elementOf(result.type())));
  }

  @Override
  public Interval range(Value output, Width width, IntFunction<Interval> operands) {
    Op op = output.owner();
    if (!IntegerRanges.takesIntegers(op, 1)) {
      return Interval.ALL;
    }
    Width from = Width.ofRange(op.operand(0).type()).orElseThrow();
    return IntegerRanges.cast(operands.apply(0), from, width, isUnsigned);
  }

  /** A cast that drops no bits can be undone. */
  @Override
  public Interval operandRange(
      Value result, Interval known, int operand, IntFunction<Interval> operands) {
    Width from = Width.ofRange(result.owner().operand(operand).type()).orElseThrow();
    Width to = Width.ofRange(result.type()).orElseThrow();
    if (from.bits() > to.bits()) {
      return Interval.ALL;
    }
    Interval possible = IntegerRanges.cast(from.range(), from, to, isUnsigned);
    return IntegerRanges.cast(known.intersection(possible), to, from, false);
  }

  @Override
  public Congruence congruence(Value output, Width width, IntFunction<Congruence> operands) {
    Op op = output.owner();
    if (!IntegerRanges.takesIntegers(op, 1)) {
      return Congruence.ANY;
    }
    Width from = Width.ofRange(op.operand(0).type()).orElseThrow();
    return isUnsigned ? Congruences.unsigned(operands.apply(0), from) : operands.apply(0);
  }

  @Override
  public Congruence operandCongruence(
      Value result, Congruence known, int operand, IntFunction<Congruence> operands) {
    return known.lowBits(Width.ofRange(result.type()).orElseThrow().bits());
  }
}
