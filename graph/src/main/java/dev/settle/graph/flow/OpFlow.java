package dev.settle.graph.flow;

import dev.settle.graph.Op;

/**
 * How control and values pass through one kind of op. It is written once: a forward analysis
 * follows the edges, and a backward analysis reverses them.
 */
@FunctionalInterface
public interface OpFlow {
  /**
   * Declares the edges of {@code op}. They may depend on its operands, regions, successors and
   * attributes, but not on its device.
   */
  void describe(Op op, Edges edges);
}
