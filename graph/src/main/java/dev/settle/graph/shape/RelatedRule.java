package dev.settle.graph.shape;

import dev.settle.lattice.shape.TensorFact;

/** A forward rule with a relation. */
record RelatedRule(ShapeRule forward, ShapeRelation relation) implements ShapeRule {
  @Override
  public TensorFact infer(ShapeQuery op) {
    return forward.infer(op);
  }
}
