package dev.settle.graph;

import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * What one run of {@link OpGraph#track} changed, so that something computed from the graph can
 * catch up. Each set is in the order of the edits.
 */
public final class EditLog {
  final OpGraph.Cache watched;
  final Set<Op> touched = new LinkedHashSet<>();
  final Set<Use> rewired = new LinkedHashSet<>();
  final Set<Op> reshaped = new LinkedHashSet<>();
  final Set<Block> vacated = new LinkedHashSet<>();
  boolean isComplete = true;

  EditLog(OpGraph.Cache watched) {
    this.watched = watched;
  }

  /** Returns the ops that changed in any way, and those whose results gained or lost a use. */
  public Set<Op> touched() {
    return Collections.unmodifiableSet(touched);
  }

  /** Returns the uses that were pointed at a value. */
  public Set<Use> rewired() {
    return Collections.unmodifiableSet(rewired);
  }

  /** Returns the ops that were made, moved, erased or given a new list of operands. */
  public Set<Op> reshaped() {
    return Collections.unmodifiableSet(reshaped);
  }

  /** Returns the blocks that an op was taken from. */
  public Set<Block> vacated() {
    return Collections.unmodifiableSet(vacated);
  }

  /**
   * Returns whether {@link #rewired} and {@link #reshaped} account for all that outdates the
   * watched cache. They do not after a change to a type, a block's arguments or last op, a region
   * or a successor, or to an attribute that the cache depends on.
   */
  public boolean isComplete() {
    return isComplete;
  }

  /** Returns whether the watched cache is as valid as it was. */
  public boolean keepsCache() {
    return isComplete && rewired.isEmpty() && reshaped.isEmpty();
  }
}
