package dev.settle.graph.algo;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Function;

/** A breadth-first search over objects, for a graph that is given only by a function. */
public final class BreadthFirst {
  private BreadthFirst() {}

  /** Returns the starts and all that they lead to, in the order found. */
  public static <T> Set<T> reachable(
      Collection<? extends T> starts, Function<T, ? extends Iterable<? extends T>> successors) {
    Set<T> reached = new LinkedHashSet<>(starts);
    Deque<T> pending = new ArrayDeque<>(reached);
    while (!pending.isEmpty()) {
      for (T next : successors.apply(pending.remove())) {
        if (reached.add(next)) {
          pending.add(next);
        }
      }
    }
    return reached;
  }
}
