package dev.settle.graph.fold;

import dev.settle.graph.Attribute;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.lattice.Congruence;
import dev.settle.lattice.Interval;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/** See {@link Folds#integer(UnaryIntegerOp)}. */
record UnaryIntegerFold(UnaryIntegerOp unaryOp) implements ElementwiseFold {
  @Override
  public Optional<Attribute> element(Value result, List<Optional<Attribute>> operands) {
    if (operands.size() != 1) {
      return Optional.empty();
    }
    Type type = ShapedType.elementOf(result.type());
    return operands
        .get(0)
        .flatMap(Scalars::integer)
        .flatMap(number -> Width.of(type).map(width -> unaryOp.apply(number, width)))
        .flatMap(number -> Scalars.ofInteger(number, type));
  }

  @Override
  public Interval range(Value output, Width width, IntFunction<Interval> operands) {
    if (!IntegerRanges.takesIntegers(output.owner(), 1)) {
      return Interval.ALL;
    }
    return IntegerRanges.bySign(operands.apply(0)).stream()
        .map(piece -> unaryOp.onPiece(piece, width))
        .reduce(Interval.EMPTY, Interval::hull);
  }

  @Override
  public Congruence congruence(Value output, Width width, IntFunction<Congruence> operands) {
    Congruence single = ElementwiseFold.super.congruence(output, width, operands);
    if (single.bits() != 0 || !IntegerRanges.takesIntegers(output.owner(), 1)) {
      return single;
    }
    Congruence numbers = operands.apply(0);
    Congruence negated = Congruences.fold(IntegerOp.SUBTRACT, Congruence.of(0), numbers, width);
    return switch (unaryOp) {
      case NEGATE -> negated;
      case NOT -> Congruences.fold(IntegerOp.XOR, numbers, Congruence.of(-1), width);
      case ABSOLUTE -> numbers.join(negated);
      default -> Congruence.ANY;
    };
  }
}
