package dev.settle.graph.shape;

import static dev.settle.graph.shape.Dimensions.RESULT;
import static dev.settle.lattice.shape.PartialShape.UNKNOWN;

import dev.settle.graph.Op;
import dev.settle.lattice.shape.PartialShape;
import dev.settle.lattice.shape.ShapeMismatch;
import dev.settle.lattice.shape.Sizes;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/** The relations that ops of many dialects share. Axes may count from the end. */
public final class Relations {
  private Relations() {}

  /** All operands and results that are tensors have one shape. */
  public static void elementwise(Dimensions op) {
    Op self = op.query().op();
    IntArrayList tensors = new IntArrayList();
    // The ports of the results are the negative numbers.
    for (int port = -op.resultCount(); port < op.operandCount(); port++) {
      if (ShapeRules.isTensor((port < 0 ? self.result(~port) : self.operand(port)).type())) {
        tensors.add(port);
        op.same(tensors.getFirst(), port);
      }
    }
  }

  /** Each result has the shape of the operand at its position. */
  public static void pairwise(Dimensions op) {
    for (int i = 0; i < op.resultCount(); i++) {
      op.same(i, Dimensions.result(i));
    }
  }

  /** Axis {@code i} of {@code to} is axis {@code axes[i]} of {@code from}. */
  public static void transposed(Dimensions op, int from, int to, long[] axes) {
    op.hasRank(from, axes.length);
    op.hasRank(to, axes.length);
    for (int i = 0; i < axes.length; i++) {
      if (axes[i] != UNKNOWN) {
        op.equal(to, i, from, axes[i]);
      }
    }
  }

  /** {@code part} is {@code whole} without some axes, which are distinct. */
  public static void without(Dimensions op, int whole, int part, long... axes) {
    op.ranksDiffer(whole, part, axes.length);
    if (op.rank(whole) >= 0) {
      long[] kept = otherAxes(op.shape(whole), axes);
      for (int i = 0; i < kept.length; i++) {
        op.equal(part, i, whole, kept[i]);
      }
    }
  }

  /** Returns the axes of a ranked shape that are not listed, in order. */
  public static long[] otherAxes(PartialShape shape, long... axes) {
    long[] listed = Arrays.stream(axes).map(shape::axis).toArray();
    return LongStream.range(0, shape.rank())
        .filter(axis -> Arrays.stream(listed).noneMatch(other -> other == axis))
        .toArray();
  }

  /** The result is {@code count} operands, from {@code first} on, laid end to end. */
  public static void concatenated(Dimensions op, int first, int count, long axis) {
    long known = 0;
    int unknownParts = 0;
    for (int part = first; part < first + count; part++) {
      op.sameExcept(part, RESULT, axis);
      long size = op.size(part, axis);
      known = Sizes.add(known, size == UNKNOWN ? 0 : size);
      unknownParts += size == UNKNOWN ? 1 : 0;
    }
    long rest = Sizes.subtract(op.size(RESULT, axis), known);
    if (unknownParts == 0) {
      op.has(RESULT, axis, known);
    } else if (rest != UNKNOWN && (unknownParts == 1 || rest <= 0)) {
      for (int part = first; part < first + count; part++) {
        if (op.size(part, axis) == UNKNOWN) {
          op.has(part, axis, rest);
        }
      }
    }
  }

  /** Two ports have the same number of elements. */
  public static void sameCount(Dimensions op, int a, int b) {
    if (op.rank(a) >= 0 && op.rank(b) >= 0) {
      hasProduct(op, a, otherAxes(op.shape(a)), op.shape(b).elementCount());
      hasProduct(op, b, otherAxes(op.shape(b)), op.shape(a).elementCount());
    }
  }

  /** The sizes of some axes multiply to {@code product}, unless that is unknown. */
  public static void hasProduct(Dimensions op, int port, long[] axes, long product) {
    if (product > 0) {
      fillsProduct(op, port, axes, product);
    }
    long[] open = Arrays.stream(axes).filter(axis -> op.size(port, axis) == UNKNOWN).toArray();
    long[] sizes = Arrays.stream(axes).map(axis -> op.size(port, axis)).toArray();
    long known = Sizes.product(Arrays.stream(sizes).filter(size -> size != UNKNOWN).toArray());
    if (product == UNKNOWN || known == UNKNOWN) {
      return;
    }
    if (open.length == 0 || known == 0) {
      ShapeMismatch.unless(known == product);
      return;
    }
    ShapeMismatch.unless(product % known == 0);
    if (open.length == 1) {
      op.has(port, open[0], product / known);
    }
  }

  /** Sizes that have no room to be more than their least are that. */
  private static void fillsProduct(Dimensions op, int port, long[] axes, long product) {
    long[] least = new long[axes.length];
    for (int i = 0; i < axes.length; i++) {
      long bound = Math.max(1, op.least(port).size(axes[i]));
      long size = op.size(port, axes[i]);
      ShapeMismatch.unless(size == UNKNOWN || size >= bound);
      least[i] = Math.max(size, bound);
    }
    ShapeMismatch.unless(Sizes.product(least) <= product);
    for (int i = 0; Sizes.product(least) == product && i < axes.length; i++) {
      op.has(port, axes[i], least[i]);
    }
  }

  /** Axis {@code i} of {@code from} becomes axis {@code axes[i]} of the result, or is 1. */
  public static void stretched(Dimensions op, int from, long[] axes) {
    op.hasRank(from, axes.length);
    for (int i = 0; i < axes.length; i++) {
      if (op.size(from, i) != 1) {
        op.has(RESULT, axes[i], op.size(from, i));
      }
      if (op.size(RESULT, axes[i]) == 1) {
        op.has(from, i, 1);
      }
    }
  }

  /** The result is all the operands, broadcast by NumPy's rule. */
  public static void broadcast(Dimensions op) {
    PartialShape all = PartialShape.SCALAR;
    for (int operand = 0; operand < op.operandCount(); operand++) {
      all = all.broadcast(op.shape(operand));
    }
    op.has(RESULT, all);
    for (int operand = 0; op.rank(RESULT) >= 0 && operand < op.operandCount(); operand++) {
      PartialShape others = PartialShape.SCALAR;
      for (int other = 0; other < op.operandCount(); other++) {
        others = other == operand ? others : others.broadcast(op.shape(other));
      }
      suppliesTheRest(op, operand, others);
    }
  }

  /** What the result has and the other operands lack must come from this one. */
  private static void suppliesTheRest(Dimensions op, int operand, PartialShape others) {
    int rank = op.rank(RESULT);
    if (rank == 0 || (others.hasRank() && others.rank() < rank)) {
      op.hasRank(operand, rank);
    }
    ShapeMismatch.unless(op.rank(operand) <= rank);
    for (int back = 1; back <= rank; back++) {
      long size = op.size(RESULT, -back);
      boolean othersLackIt = others.hasRank() && (back > others.rank() || others.size(-back) == 1);
      if (back <= op.rank(operand) && (size == 1 || othersLackIt)) {
        op.has(operand, -back, size);
      }
      if (back <= op.rank(operand) && op.size(operand, -back) != 1) {
        op.has(RESULT, -back, op.size(operand, -back));
      }
    }
  }
}
