package dev.settle.properties;

import dev.settle.graph.Op;
import java.util.List;

/**
 * A value, op or block in one calling context.
 *
 * @param context the latest calls that lead to it, innermost last
 */
record At<X>(List<Op> context, X item) {
  /** Returns something else in the same context. */
  <Y> At<Y> beside(Y other) {
    return new At<>(context, other);
  }

  @Override
  public String toString() {
    return context.isEmpty() ? item.toString() : item + " (called through " + context + ")";
  }
}
