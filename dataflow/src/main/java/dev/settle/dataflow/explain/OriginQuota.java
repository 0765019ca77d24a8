package dev.settle.dataflow.explain;

import dev.settle.lattice.Lattice;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Decides which origins one node keeps, as they come by distance. An origin is needed if it adds to
 * the facts of those before it, and is otherwise spare.
 *
 * @param <T> the type of a fact
 */
final class OriginQuota<T> {
  /**
   * How many origins of each kind a node keeps.
   *
   * @param allAreNeeded whether an origin is needed even if it adds nothing
   */
  record Limits(int needed, int spare, boolean allAreNeeded) {}

  private final Lattice<T> lattice;
  private final Limits limits;
  private final BitSet spare = new BitSet(0);
  private T covered;
  private int taken;

  OriginQuota(Lattice<T> lattice, Limits limits) {
    this.lattice = lattice;
    this.limits = limits;
    this.covered = lattice.bottom();
  }

  private boolean isNeeded(T fact) {
    return limits.allAreNeeded() || !lattice.leq(fact, covered);
  }

  /** Returns whether an origin with this fact is needed, or there is room for a spare one. */
  boolean wants(T fact) {
    return isNeeded(fact) || spare.cardinality() < limits.spare();
  }

  /** Counts an origin that it {@link #wants}. Returns false if it is needed but finds no room. */
  boolean take(T fact) {
    if (!isNeeded(fact)) {
      spare.set(taken);
    } else if (taken - spare.cardinality() == limits.needed()) {
      return false;
    } else if (!limits.allAreNeeded()) {
      covered = lattice.join(covered, fact);
    }
    taken++;
    return true;
  }

  /**
   * Puts what was taken in order: the needed, and then the spare unless needed ones are missing.
   */
  <A> List<A> listed(List<A> inOrderTaken, boolean isCut) {
    List<A> needed = new ArrayList<>();
    List<A> further = new ArrayList<>();
    for (int i = 0; i < inOrderTaken.size(); i++) {
      (spare.get(i) ? further : needed).add(inOrderTaken.get(i));
    }
    if (!isCut) {
      needed.addAll(further);
    }
    return needed;
  }
}
