package dev.settle.graph.shape;

/**
 * What holds among the shapes of an op's operands and results whenever it succeeds. Stated once, it
 * serves inference in both directions.
 */
@FunctionalInterface
public interface ShapeRelation {
  /** The relation that says nothing. */
  ShapeRelation NONE = op -> {};

  /** Makes its statements. Knowing more must never make it state less. */
  void state(Dimensions op);
}
