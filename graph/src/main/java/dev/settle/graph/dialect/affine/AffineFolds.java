package dev.settle.graph.dialect.affine;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.memref.GlobalLoad;
import dev.settle.graph.fold.Congruences;
import dev.settle.graph.fold.Fold;
import dev.settle.graph.fold.IndexFold;
import dev.settle.graph.fold.IntegerOp;
import dev.settle.graph.verify.Checks;
import dev.settle.lattice.Congruence;
import dev.settle.lattice.Interval;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import org.eclipse.collections.api.list.primitive.LongList;

/** What the ops of {@code affine} compute. */
final class AffineFolds {
  static final String BASIS = "static_basis";

  /** Stands in a basis for a size that is an operand. */
  static final long DYNAMIC = Long.MIN_VALUE;

  private static final Fold LOAD =
      new GlobalLoad((op, operands) -> AffineRanges.of(AppliedMap.subscripts(op), operands));

  private AffineFolds() {}

  static Optional<Fold> of(String opName) {
    IndexFold fold =
        switch (opName) {
          case "affine.apply", "affine.min" -> new MapFold(false);
          case "affine.max" -> new MapFold(true);
          case "affine.for", "affine.parallel" ->
              IndexFold.of(AffineFolds::counter, AffineFolds::counterBits);
          case "affine.linearize_index" ->
              IndexFold.of(AffineFolds::linearizedRange, AffineFolds::linearizedBits);
          case "affine.delinearize_index" -> AffineFolds::delinearize;
          default -> null;
        };
    return Optional.ofNullable(opName.equals("affine.load") ? LOAD : fold);
  }

  /** Bounds an output of a loop, if it is an induction variable. */
  static Interval counter(Value output, IntFunction<Interval> operands) {
    List<LoopBounds> bounds = LoopBounds.of(output.owner());
    return output instanceof Value.Argument && output.index() < bounds.size()
        ? bounds.get(output.index()).counter(operands)
        : Interval.ALL;
  }

  private static Congruence counterBits(Value output, IntFunction<Congruence> operands) {
    List<LoopBounds> all = LoopBounds.of(output.owner());
    if (!(output instanceof Value.Argument) || output.index() >= all.size()) {
      return Congruence.ANY;
    }
    LoopBounds bounds = all.get(output.index());
    Congruence start = new AffineCongruences(bounds.lower(), operands).ofAnyResult();
    return Congruences.counter(start, Congruence.of(bounds.step()));
  }

  /** Gives a fact for each size of the op's basis. Those that are operands come last among them. */
  private static <T> List<T> basis(Op op, IntFunction<T> operands, LongFunction<T> ofNumber) {
    int next = op.operandCount() - dynamicSizes(op);
    List<T> basis = new ArrayList<>();
    for (long size : sizes(op).toArray()) {
      basis.add(size == DYNAMIC ? operands.apply(next++) : ofNumber.apply(size));
    }
    return basis;
  }

  static LongList sizes(Op op) {
    return Checks.attribute(op, BASIS, Attribute.IntArray.class).values();
  }

  static int dynamicSizes(Op op) {
    return sizes(op).count(size -> size == DYNAMIC);
  }

  private static Interval linearizedRange(Value result, IntFunction<Interval> operands) {
    return linearize(result.owner(), operands, Interval::of, AffineRanges::fold);
  }

  private static Congruence linearizedBits(Value result, IntFunction<Congruence> operands) {
    return linearize(result.owner(), operands, Congruence::of, AffineCongruences::fold);
  }

  private interface Arithmetic<T> {
    T fold(IntegerOp operation, T left, T right);
  }

  /** The outermost size is not needed, and a basis may leave it out. */
  private static <T> T linearize(
      Op op, IntFunction<T> operands, LongFunction<T> ofNumber, Arithmetic<T> arithmetic) {
    List<T> basis = basis(op, operands, ofNumber);
    int count = op.operandCount() - dynamicSizes(op);
    T total = operands.apply(0);
    for (int i = 1; i < count; i++) {
      T scaled = arithmetic.fold(IntegerOp.MULTIPLY, total, basis.get(basis.size() - count + i));
      total = arithmetic.fold(IntegerOp.ADD, scaled, operands.apply(i));
    }
    return total;
  }

  /** The outermost result takes whatever is left, even if that is past its size. */
  private static Interval delinearize(Value result, IntFunction<Interval> operands) {
    List<Interval> basis = basis(result.owner(), operands, Interval::of);
    int position = basis.size() - result.owner().resultCount() + result.index();
    Interval quotient = operands.apply(0);
    for (Interval inner : basis.subList(position + 1, basis.size())) {
      quotient = AffineRanges.fold(IntegerOp.FLOOR_DIVIDE_SIGNED, quotient, inner);
    }
    return result.index() == 0 ? quotient : AffineRanges.modulo(quotient, basis.get(position));
  }
}
