package dev.settle.graph.dialect.stablehlo.shape;

import static dev.settle.graph.shape.Dimensions.RESULT;

import dev.settle.graph.shape.Dimensions;
import dev.settle.graph.shape.Relations;

/** Matrix products and their inverse. */
final class Contractions {
  private static final String LEFT_BATCH = "lhs_batching_dimensions";
  private static final String RIGHT_BATCH = "rhs_batching_dimensions";
  private static final String LEFT_SUMMED = "lhs_contracting_dimensions";
  private static final String RIGHT_SUMMED = "rhs_contracting_dimensions";

  private Contractions() {}

  /** Each operand is a vector or a matrix. */
  static void dot(Dimensions op) {
    op.equal(0, -1, 1, 0);
    if (op.rank(0) > 0 && op.rank(1) > 0) {
      op.hasRank(RESULT, op.rank(0) + op.rank(1) - 2L);
      if (op.rank(0) == 2) {
        op.equal(RESULT, 0, 0, 0);
      }
      if (op.rank(1) == 2) {
        op.equal(RESULT, -1, 1, 1);
      }
    }
  }

  /** The result has the batch axes, the free axes of the left, and then those of the right. */
  static void dotGeneral(Dimensions op) {
    DimensionNumbers numbers = DimensionNumbers.of(op, "dot_dimension_numbers");
    numbers.equate(op, 0, LEFT_BATCH, 1, RIGHT_BATCH);
    numbers.equate(op, 0, LEFT_SUMMED, 1, RIGHT_SUMMED);
    long[] batch = numbers.axes(LEFT_BATCH);
    // The ranks of the operands add up to that of the result, and this.
    long shared = batch.length + 2L * numbers.axes(LEFT_SUMMED).length;
    for (int operand = 0; operand < 2; operand++) {
      if (op.rank(RESULT) >= 0 && op.rank(operand) >= 0) {
        op.hasRank(1 - operand, op.rank(RESULT) + shared - op.rank(operand));
      }
    }
    if (op.rank(0) < 0 || op.rank(1) < 0) {
      return;
    }
    op.hasRank(RESULT, op.rank(0) + op.rank(1) - shared);
    int next = 0;
    for (long axis : batch) {
      op.equal(RESULT, next++, 0, axis);
    }
    for (long axis : Relations.otherAxes(op.shape(0), numbers.axes(LEFT_BATCH, LEFT_SUMMED))) {
      op.equal(RESULT, next++, 0, axis);
    }
    for (long axis : Relations.otherAxes(op.shape(1), numbers.axes(RIGHT_BATCH, RIGHT_SUMMED))) {
      op.equal(RESULT, next++, 1, axis);
    }
  }

  static void triangularSolve(Dimensions op) {
    op.same(1, RESULT);
    op.sameExcept(0, 1, -1, -2);
    op.equal(0, -1, 0, -2);
    op.equal(0, -1, 1, op.query().isTrue("left_side") ? -2 : -1);
  }
}
