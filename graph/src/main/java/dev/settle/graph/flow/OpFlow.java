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

  /**
   * Returns whether this flow can describe {@code op}. If not, as with a call through a pointer,
   * the op is treated as one that declares no flow.
   */
  default boolean appliesTo(Op op) {
    return true;
  }

  /** Returns whether the edges also depend on the constants that define the op's operands. */
  default boolean readsConstants() {
    return false;
  }

  /**
   * Returns whether the flow of a later op may look back through ops of this kind, as when a member
   * is traced along a chain of insertions. An edit before such an op is then followed past it.
   */
  default boolean isTracedThrough() {
    return false;
  }
}
