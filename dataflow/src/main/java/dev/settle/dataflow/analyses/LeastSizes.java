package dev.settle.dataflow.analyses;

import static dev.settle.lattice.shape.PartialShape.UNRANKED;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Inputs;
import dev.settle.graph.Op;
import dev.settle.graph.flow.CertainUses;
import dev.settle.graph.shape.ShapeRules;
import dev.settle.lattice.Lattice;
import dev.settle.lattice.shape.PartialShape;
import dev.settle.lattice.shape.ShapeMismatch;
import dev.settle.lattice.shape.TensorFact;

/**
 * The sizes that a tensor must at least have for the slices that are taken of it. They fix the
 * result of a reshape whose elements the slices use up. The facts cross no flow edge.
 */
final class LeastSizes implements Lattice<PartialShape> {
  static final Analysis<PartialShape> ANALYSIS =
      Analysis.backward("least sizes", new LeastSizes(), LeastSizes::ofOperand)
          .boundary(unseen -> UNRANKED)
          .along((link, fact, tested) -> UNRANKED);

  private LeastSizes() {}

  private static PartialShape ofOperand(Op op, int operand, Inputs<PartialShape> in) {
    if (!ShapeRules.isTensor(in.output().type())
        || !CertainUses.of(op.graph()).isReached(op.input(operand))) {
      return UNRANKED;
    }
    try {
      return ShapeRules.relate(op, i -> TensorFact.ANY, i -> UNRANKED, in::get)
          .map(dimensions -> dimensions.least(operand))
          .orElse(UNRANKED);
    } catch (ShapeMismatch contradiction) {
      return PartialShape.NONE;
    }
  }

  @Override
  public PartialShape bottom() {
    return UNRANKED;
  }

  @Override
  public PartialShape top() {
    return PartialShape.NONE;
  }

  @Override
  public PartialShape join(PartialShape a, PartialShape b) {
    return a.largest(b);
  }
}
