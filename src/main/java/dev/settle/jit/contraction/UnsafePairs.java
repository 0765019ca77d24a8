package dev.settle.jit.contraction;

import java.util.Optional;

/** Follows the resource operations of groups as they merge. A group is named by its leader. */
public interface UnsafePairs {
  /** Returns whether a write in the first group must come before a read in the second. */
  boolean exist(int first, int second);

  /** Returns such a write and read. */
  Optional<Refusal.UnsafePair> find(int first, int second);

  /** Notes that one group has taken in another. */
  void merge(int survivor, int absorbed);
}
