package dev.settle.graph.cost;

import dev.settle.graph.Op;
import java.util.Optional;

/**
 * What planning asks of a dialect. Implement {@code dev.settle.graph.dialect.Dialect}, of which
 * this is one part, and ask through {@link OpCost#find}.
 */
public interface DialectCosts {
  /**
   * Returns the work of an op of this dialect whose shapes are static. It includes a reducer or a
   * comparator. Calls, loops and branches cost what their bodies do, and are not asked about.
   */
  default Optional<OpCost> cost(Op op) {
    return Optional.empty();
  }

  /** Returns the work of a custom call. This is asked about the ops of other dialects too. */
  default Optional<OpCost> customCallCost(String target, Op call) {
    return Optional.empty();
  }

  /** Returns whether a constant lists its elements, so that a device must store them. */
  default boolean storesElements(Op constant) {
    return false;
  }
}
