package dev.settle.graph.shape;

import dev.settle.lattice.shape.PartialShape;
import dev.settle.lattice.shape.ShapeMismatch;
import dev.settle.lattice.shape.TensorFact;
import java.util.function.Function;
import java.util.function.LongBinaryOperator;

/**
 * How the results of one kind of op follow from its operands. Prefer {@link Equalities} where they
 * can say it, or else a {@link ShapeRelation}, since those also work backward.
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

  /** Returns what the results say of the operands, and these of each other. By default, nothing. */
  default ShapeRelation relation() {
    return ShapeRelation.NONE;
  }

  /** Returns this rule with a {@link #relation}. */
  default ShapeRule with(ShapeRelation relation) {
    return new RelatedRule(this, relation);
  }

  /** Returns the rule that a relation makes in both directions. */
  static ShapeRule of(ShapeRelation relation) {
    return shape(
            op ->
                Dimensions.under(
                        relation,
                        op,
                        i -> ShapeRules.declared(op.op().result(i).type()),
                        i -> PartialShape.UNRANKED)
                    .shape(Dimensions.result(op.output())))
        .with(relation);
  }

  /** Returns the rule of an op whose attributes choose among several. */
  static ShapeRule choosing(Function<ShapeQuery, ShapeRule> choice) {
    ShapeRule forward = op -> choice.apply(op).infer(op);
    return forward.with(op -> choice.apply(op.query()).relation().state(op));
  }

  /** Returns the rule of an elementwise op of two operands with which programs compute sizes. */
  static ShapeRule arithmetic(LongBinaryOperator operator) {
    ShapeRule forward =
        op -> {
          TensorFact common = TensorFact.of(op.shape(0).unify(op.shape(1)));
          return Elements.combined(op.fact(0).meet(common), op.fact(1).meet(common), operator);
        };
    return forward.with(Relations::elementwise);
  }

  /** Returns a rule that gives only a shape. */
  static ShapeRule shape(Function<ShapeQuery, PartialShape> rule) {
    return op -> TensorFact.of(rule.apply(op));
  }
}
