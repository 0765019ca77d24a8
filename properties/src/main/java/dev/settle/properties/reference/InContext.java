package dev.settle.properties.reference;

import dev.settle.graph.Op;
import java.util.List;

/**
 * A value, op or block in one calling context.
 *
 * @param context the latest calls that lead to it, innermost last
 */
public record InContext<X>(List<Op> context, X item) {
  /** Returns something else in the same context. */
  public <Y> InContext<Y> with(Y other) {
    return new InContext<>(context, other);
  }

  @Override
  public String toString() {
    return context.isEmpty() ? item.toString() : item + " (called through " + context + ")";
  }
}
