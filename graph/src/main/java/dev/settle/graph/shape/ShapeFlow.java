package dev.settle.graph.shape;

import dev.settle.graph.Value;
import dev.settle.lattice.shape.PartialShape;
import dev.settle.lattice.shape.Sizes;
import java.util.Arrays;
import java.util.function.LongBinaryOperator;

/** What the flow edges into an op's regions and results do to shapes. */
public interface ShapeFlow {
  /** The kinds of flow that need no more than a name. */
  enum Plain implements ShapeFlow {
    /** The edges hand tensors on whole, and a run takes one of those that meet. The default. */
    COPIES,
    /** The same, and the op requires all that meet to have one shape, as a loop of XLA does. */
    KEEPS_SHAPES,
    /** The edges carry elements. They say nothing of shapes, which the op's rule gives. */
    ELEMENTS,
    /** The regions get whole tensors, and give back slices of results whose shapes a rule gives. */
    GATHERS_SLICES
  }

  /** A region that runs once, on parts of the op's operands, and gives parts of its results. */
  interface Parts extends ShapeFlow {
    /**
     * Returns how many parts each axis is cut into, with sizes that may be unknown.
     *
     * @param target an argument of the region, or a result
     */
    PartialShape cuts(Value target);

    /** Returns the shape of {@code target}, given that of the value that is carried to it. */
    default PartialShape ofTarget(Value target, PartialShape source) {
      return scaled(source, cuts(target), target instanceof Value.Result);
    }

    /** Returns the shape of the value that is carried to {@code target}, given the target's. */
    default PartialShape ofSource(Value target, PartialShape shape) {
      return scaled(shape, cuts(target), target instanceof Value.Argument);
    }

    private static PartialShape scaled(PartialShape shape, PartialShape cuts, boolean toWhole) {
      PartialShape ranked = shape.meet(PartialShape.ofRank(cuts.rank()));
      if (!ranked.hasRank() || !cuts.hasRank()) {
        return ranked.isNone() ? ranked : PartialShape.UNRANKED;
      }
      LongBinaryOperator scale = toWhole ? Sizes::multiply : Sizes::divide;
      long[] sizes = ranked.sizes();
      Arrays.setAll(sizes, axis -> scale.applyAsLong(sizes[axis], cuts.size(axis)));
      return PartialShape.of(sizes);
    }
  }
}
