package dev.settle.graph.dialect.affine;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.memref.GlobalLoad;
import dev.settle.graph.fold.Fold;
import dev.settle.graph.fold.IndexFold;
import dev.settle.graph.fold.IntegerOp;
import dev.settle.graph.verify.Checks;
import dev.settle.lattice.Interval;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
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
          case "affine.apply", "affine.min" -> (result, in) -> AffineRanges.min(map(result), in);
          case "affine.max" -> (result, in) -> AffineRanges.max(map(result), in);
          case "affine.for", "affine.parallel" -> AffineFolds::counter;
          case "affine.linearize_index" -> AffineFolds::linearize;
          case "affine.delinearize_index" -> AffineFolds::delinearize;
          default -> null;
        };
    return Optional.ofNullable(opName.equals("affine.load") ? LOAD : fold);
  }

  private static AppliedMap map(Value result) {
    return AppliedMap.of(result.owner(), AppliedMap.MAP, 0);
  }

  /** Bounds an output of a loop, if it is an induction variable. */
  static Interval counter(Value output, IntFunction<Interval> operands) {
    List<LoopBounds> bounds = LoopBounds.of(output.owner());
    return output instanceof Value.Argument && output.index() < bounds.size()
        ? bounds.get(output.index()).counter(operands)
        : Interval.ALL;
  }

  /** Bounds each size of the op's basis. Those that are operands come last among them. */
  private static List<Interval> basis(Op op, IntFunction<Interval> operands) {
    int next = op.operandCount() - dynamicSizes(op);
    List<Interval> basis = new ArrayList<>();
    for (long size : sizes(op).toArray()) {
      basis.add(size == DYNAMIC ? operands.apply(next++) : Interval.of(size));
    }
    return basis;
  }

  static LongList sizes(Op op) {
    return Checks.attribute(op, BASIS, Attribute.IntArray.class).values();
  }

  static int dynamicSizes(Op op) {
    return sizes(op).count(size -> size == DYNAMIC);
  }

  /** The outermost size is not needed, and a basis may leave it out. */
  private static Interval linearize(Value result, IntFunction<Interval> operands) {
    List<Interval> basis = basis(result.owner(), operands);
    int count = result.owner().operandCount() - dynamicSizes(result.owner());
    Interval total = operands.apply(0);
    for (int i = 1; i < count; i++) {
      Interval scaled =
          AffineRanges.fold(IntegerOp.MULTIPLY, total, basis.get(basis.size() - count + i));
      total = AffineRanges.fold(IntegerOp.ADD, scaled, operands.apply(i));
    }
    return total;
  }

  /** The outermost result takes whatever is left, even if that is past its size. */
  private static Interval delinearize(Value result, IntFunction<Interval> operands) {
    List<Interval> basis = basis(result.owner(), operands);
    int position = basis.size() - result.owner().resultCount() + result.index();
    Interval quotient = operands.apply(0);
    for (Interval inner : basis.subList(position + 1, basis.size())) {
      quotient = AffineRanges.fold(IntegerOp.FLOOR_DIVIDE_SIGNED, quotient, inner);
    }
    return result.index() == 0 ? quotient : AffineRanges.modulo(quotient, basis.get(position));
  }
}
