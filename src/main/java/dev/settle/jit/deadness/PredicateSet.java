package dev.settle.jit.deadness;

import java.util.Arrays;
import java.util.List;

/**
 * A set of predicates that is emptied in constant time. A formula may have thousands of operands,
 * and a hash set for each simplification would take most of the analysis's time.
 */
final class PredicateSet {
  /** By id, the generation in which a predicate was last added. */
  private int[] added = {};

  private int generation = 1;

  /** Empties this set, and returns it. */
  PredicateSet cleared() {
    generation++;
    return this;
  }

  /** Returns whether the predicate is new. */
  boolean add(Predicate predicate) {
    int id = predicate.id();
    if (id >= added.length) {
      added = Arrays.copyOf(added, 2 * id + 1);
    }
    boolean isNew = added[id] != generation;
    added[id] = generation;
    return isNew;
  }

  void addAll(List<Predicate> predicates) {
    for (Predicate predicate : predicates) {
      add(predicate);
    }
  }

  boolean contains(Predicate predicate) {
    return predicate.id() < added.length && added[predicate.id()] == generation;
  }

  boolean containsAll(List<Predicate> predicates) {
    for (Predicate predicate : predicates) {
      if (!contains(predicate)) {
        return false;
      }
    }
    return true;
  }
}
