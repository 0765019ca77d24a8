package dev.settle.graph.shape;

import java.util.Optional;

/**
 * What shape inference asks of a dialect, about the ops that it defines. Implement {@code
 * dev.settle.graph.dialect.Dialect}, of which this is one part.
 */
public interface DialectShapes {
  /** Returns how the results of the ops of that name follow from their operands. */
  default Optional<ShapeRule> shapeRule(String opName) {
    return Optional.empty();
  }

  /** Returns what the flow edges into the regions and results of those ops do to shapes. */
  default ShapeFlow shapeFlow(String opName) {
    return ShapeFlow.Plain.COPIES;
  }
}
