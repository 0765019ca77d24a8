package dev.settle.graph.fold;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.lattice.Interval;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/** See {@link Folds#integer}. */
record IntegerFold(IntegerOp integerOp) implements StrictFold {
  @Override
  public Optional<IntegerOp> operation() {
    return Optional.of(integerOp);
  }

  @Override
  public Optional<Attribute> evaluate(Value result, List<Optional<Attribute>> operands) {
    if (operands.size() != 2) {
      return Optional.empty();
    }
    Op op = result.owner();
    return Width.of(op.operand(0).type())
        .flatMap(width -> number(op, operands, width))
        .flatMap(number -> Scalars.ofInteger(number, result.type()));
  }

  private Optional<BigInteger> number(Op op, List<Optional<Attribute>> operands, Width width) {
    boolean cancels = integerOp == IntegerOp.SUBTRACT || integerOp == IntegerOp.XOR;
    if (cancels && op.operand(0) == op.operand(1)) {
      return Optional.of(BigInteger.ZERO);
    }
    Optional<BigInteger> left = operands.get(0).flatMap(Scalars::integer);
    Optional<BigInteger> right = operands.get(1).flatMap(Scalars::integer);
    if (right.isEmpty()) {
      return Optional.empty();
    }
    return left.isPresent()
        ? integerOp.apply(left.get(), right.get(), width)
        : integerOp.absorbed(right.get(), width);
  }

  @Override
  public Interval range(Value output, Width width, IntFunction<Interval> operands) {
    return IntegerRanges.takesIntegers(output.owner(), 2)
        ? IntegerRanges.fold(integerOp, operands.apply(0), operands.apply(1), width)
        : Interval.ALL;
  }
}
