package dev.settle.dataflow;

import dev.settle.graph.Op;

/**
 * Says what a branch adds to all that it controls. See {@link Analysis#withControlDependence}.
 *
 * @param <T> the type of a fact
 */
@FunctionalInterface
public interface ControlTransfer<T> {
  /**
   * Returns the fact of a branch's decision. It must be pure, and monotone in {@code conditions}.
   *
   * @param branch the op that decides: a branch, a choice, a loop or the terminator that tests its
   *     condition, a switch, or an op of unknown flow
   * @param conditions the join of the facts of its conditions, selectors and bounds. For an op of
   *     unknown flow, that is all that goes into it.
   */
  T apply(Op branch, T conditions);
}
