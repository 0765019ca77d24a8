package dev.settle.graph.flow;

import dev.settle.graph.Op;
import java.util.List;
import java.util.Optional;

/**
 * What the tables of flow and effects ask of a dialect, about the ops that it defines. Implement
 * {@code dev.settle.graph.dialect.Dialect}, of which this is one part.
 */
public interface DialectFlow {
  /** Returns how control and values pass through an op that does more than compute its results. */
  default Optional<OpFlow> flow(String opName) {
    return Optional.empty();
  }

  /**
   * Returns what {@code op} itself does besides computing its results, leaving out the ops in its
   * regions. With no answer, the graph's {@link EffectTable} decides.
   */
  default Optional<Effects> effects(Op op) {
    return Optional.empty();
  }

  /** Returns all that {@code op} itself does to memory, if that is known value by value. */
  default Optional<List<MemoryAccess>> accesses(Op op) {
    return Optional.empty();
  }
}
