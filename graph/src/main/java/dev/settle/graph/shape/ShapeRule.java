package dev.settle.graph.shape;

import dev.settle.lattice.shape.PartialShape;
import dev.settle.lattice.shape.ShapeMismatch;
import dev.settle.lattice.shape.TensorFact;
import java.util.function.Function;

/**
 * How the results of one kind of op follow from its operands. Prefer {@link Equalities} where they
 * can say it.
 *
 * <p>An answer must hold in every run in which the op succeeds, and must be monotone: operands of
 * which less is known give a result of which no more is known.
 */
@FunctionalInterface
public interface ShapeRule {
  /**
   * Returns the fact of the result that {@code op} asks for.
   *
   * @throws ShapeMismatch if the op cannot succeed on such operands
   */
  TensorFact infer(ShapeQuery op);

  /** Returns a rule that gives only a shape. */
  static ShapeRule shape(Function<ShapeQuery, PartialShape> rule) {
    return op -> TensorFact.of(rule.apply(op));
  }
}
