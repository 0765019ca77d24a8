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

/** See {@link Folds#integer(IntegerOp)}. */
record IntegerFold(IntegerOp integerOp) implements ElementwiseFold {
  @Override
  public Optional<IntegerOp> operation() {
    return Optional.of(integerOp);
  }

  @Override
  public Optional<Attribute> evaluate(Value result, List<Optional<Attribute>> operands) {
    if (operands.size() != 2) {
      return Optional.empty();
    }
    Optional<Attribute> constant = Identities.cancelled(integerOp, result);
    if (constant.isPresent() || (operands.get(0).isEmpty() && operands.get(1).isEmpty())) {
      return constant;
    }
    constant = ElementwiseFold.super.evaluate(result, operands);
    // Only an idempotent op gives back its right operand.
    boolean mayKeepConstant = operands.get(0).isPresent() || integerOp.isIdempotent();
    return constant.isEmpty() && mayKeepConstant ? kept(result).flatMap(operands::get) : constant;
  }

  @Override
  public Optional<Attribute> element(Value result, List<Optional<Attribute>> operands) {
    Optional<Width> width = Width.ofElements(result.owner().operand(0).type());
    Optional<BigInteger> left = Scalars.integerIn(operands.get(0));
    Optional<BigInteger> right = Scalars.integerIn(operands.get(1));
    if (width.isEmpty() || right.isEmpty()) {
      return Optional.empty();
    }
    Optional<BigInteger> number =
        left.isPresent()
            ? integerOp.apply(left.get(), right.get(), width.get())
            : integerOp.absorbed(right.get(), width.get());
    return number.isPresent()
        ? Scalars.ofInteger(number.get(), ShapedType.elementOf(result.type()))
        : Optional.empty();
  }

  private Optional<Integer> kept(Value result) {
    Op op = result.owner();
    Optional<Integer> kept = Identities.keptOperand(integerOp, op);
    return kept.isPresent() && op.operand(kept.get()).type().equals(result.type())
        ? kept
        : Optional.empty();
  }

  @Override
  public Interval range(Value output, Width width, IntFunction<Interval> operands) {
    Op op = output.owner();
    if (!IntegerRanges.takesIntegers(op, 2)) {
      return Interval.ALL;
    }
    Interval left = operands.apply(0);
    Interval right = operands.apply(1);
    if (left.isEmpty() || right.isEmpty()) {
      return Interval.EMPTY;
    }
    Optional<Attribute> constant = Identities.cancelled(integerOp, output);
    if (constant.isPresent()) {
      return IntegerRanges.of(constant.get());
    }
    Optional<Integer> kept = kept(output);
    if (kept.isPresent()) {
      return operands.apply(kept.get());
    }
    // A carry is narrower than the operands.
    Width given = Width.ofRange(op.operand(0).type()).orElseThrow();
    Interval numbers = IntegerRanges.fold(integerOp, left, right, given, Overflow.of(op));
    return given.bits() == width.bits()
        ? numbers
        : IntegerRanges.cast(numbers, given, width, false);
  }

  /** A sum can be undone even if it wrapped around. */
  @Override
  public Interval operandRange(
      Value result, Interval known, int operand, IntFunction<Interval> operands) {
    boolean isSum = integerOp == IntegerOp.ADD || integerOp == IntegerOp.SUBTRACT;
    if (!isSum || !IntegerRanges.takesIntegers(result.owner(), 2) || operand > 1) {
      return Interval.ALL;
    }
    Width width = Width.ofRange(result.type()).orElseThrow();
    Interval other = operands.apply(1 - operand);
    if (integerOp == IntegerOp.ADD) {
      return IntegerRanges.fold(IntegerOp.SUBTRACT, known, other, width);
    }
    return operand == 0
        ? IntegerRanges.fold(IntegerOp.ADD, known, other, width)
        : IntegerRanges.fold(IntegerOp.SUBTRACT, other, known, width);
  }

  @Override
  public Congruence congruence(Value output, Width width, IntFunction<Congruence> operands) {
    Op op = output.owner();
    if (!IntegerRanges.takesIntegers(op, 2)) {
      return Congruence.ANY;
    }
    Width given = Width.ofRange(op.operand(0).type()).orElseThrow();
    return Congruences.fold(integerOp, operands.apply(0), operands.apply(1), given);
  }

  @Override
  public Congruence operandCongruence(
      Value result, Congruence known, int operand, IntFunction<Congruence> operands) {
    if (!IntegerRanges.takesIntegers(result.owner(), 2) || operand > 1) {
      return Congruence.ANY;
    }
    Width width = Width.ofRange(result.type()).orElseThrow();
    return Congruences.operand(integerOp, known, operand == 0, operands.apply(1 - operand), width);
  }
}
