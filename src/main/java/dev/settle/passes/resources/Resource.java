package dev.settle.passes.resources;

import org.jspecify.annotations.Nullable;

/**
 * One resource, as a single function sees it. Resources of different functions are never equal,
 * except for the state that ops share without a handle.
 *
 * @param number what tells it from all others. Arguments come first, then handles in text order,
 *     then shared state.
 * @param kind where it comes from
 */
public record Resource(int number, Kind kind) implements Comparable<Resource> {
  /** Where a resource comes from. */
  public enum Kind {
    /** An argument of the function. */
    ARGUMENT,
    /** A variable, table or the like that an op names. It outlives the function. */
    NAMED,
    /** A stack, array or the like that is made anew each time its op runs. */
    FRESH,
    /** Marks the argument of a replicate op, which may be another resource in each replica. */
    PER_REPLICA,
    /** State that all ops of some kind share, such as the queue of a TPU. */
    SHARED
  }

  // A record's own equals and hashCode are slow until the optimizing compiler has seen them.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Resource that && number == that.number && kind == that.kind;
  }

  @Override
  public int hashCode() {
    return number;
  }

  @Override
  public int compareTo(Resource other) {
    return Integer.compare(number, other.number);
  }
}
