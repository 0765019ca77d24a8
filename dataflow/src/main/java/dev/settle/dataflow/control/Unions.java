package dev.settle.dataflow.control;

import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * Names sets of decisions by number. A union only refers to its parts, so that sets which would be
 * quadratic in all if they were listed stay small.
 */
public interface Unions {
  /** The empty set. */
  int NONE = -1;

  /** Returns the union of some sets. */
  int union(IntList sets);

  /** Returns the union of some sets. */
  default int union(int... sets) {
    return union(IntArrayList.newListWith(sets));
  }
}
