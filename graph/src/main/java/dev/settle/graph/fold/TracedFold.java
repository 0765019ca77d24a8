package dev.settle.graph.fold;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.lattice.Flat;
import dev.settle.lattice.Interval;
import java.util.Optional;
import java.util.function.IntFunction;

/**
 * The fold of an op that asks for one part of operand 0, such as a size or an element, by the
 * indices that its other operands are. It also knows a part that the op which made operand 0 got as
 * a literal, even if the rest of that operand varies.
 *
 * @param plain what is known from the operands alone
 */
public record TracedFold(Fold plain, Origin origin) implements Fold {
  /** Says where a part came from. */
  @FunctionalInterface
  public interface Origin {
    /** Returns what {@code asker} gives at these indices, if {@code maker} spells it out. */
    Optional<Attribute> of(Op asker, Op maker, long[] indices);
  }

  /** Returns the literal at some indices of an op that lists its elements in row-major order. */
  public static Optional<Attribute> listedElement(Op maker, long[] indices) {
    int position = DenseElements.position(maker.result(0).type(), indices);
    boolean isListed = position >= 0 && position < maker.operandCount();
    return isListed ? Folds.literal(maker.operand(position)) : Optional.empty();
  }

  @Override
  public Flat<Attribute> constant(Value result, IntFunction<Flat<Attribute>> operands) {
    Flat<Attribute> known = plain.constant(result, operands);
    if (!known.isTop()) {
      return known;
    }
    IntFunction<Optional<Long>> index =
        i -> operands.apply(i).value().flatMap(Scalars::integer).map(Number::longValue);
    return literal(result, index).map(Flat::of).orElse(known);
  }

  @Override
  public Interval range(Value output, Width width, IntFunction<Interval> operands) {
    Interval known = plain.range(output, width, operands);
    for (int i = 1; i < output.owner().operandCount(); i++) {
      if (operands.apply(i).isEmpty()) {
        return Interval.EMPTY;
      }
    }
    IntFunction<Optional<Long>> index =
        i -> Optional.of(operands.apply(i)).filter(Interval::isSingle).map(Interval::min);
    return literal(output, index).map(IntegerRanges::of).map(known::intersection).orElse(known);
  }

  private Optional<Attribute> literal(Value result, IntFunction<Optional<Long>> index) {
    Op asker = result.owner();
    if (asker.operandCount() == 0) {
      return Optional.empty();
    }
    long[] indices = new long[asker.operandCount() - 1];
    for (int i = 0; i < indices.length; i++) {
      Optional<Long> number = index.apply(i + 1);
      if (number.isEmpty()) {
        return Optional.empty();
      }
      indices[i] = number.get();
    }
    return asker
        .operand(0)
        .definingOp()
        .filter(Op::isRegistered)
        .flatMap(maker -> origin.of(asker, maker, indices))
        .filter(part -> part.valueType().equals(Optional.of(result.type())));
  }
}
