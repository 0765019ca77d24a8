package dev.settle.dataflow.summary;

import java.util.function.IntFunction;

/**
 * What the terms of a {@link Supergraph} compute.
 *
 * @param <T> the type of a fact
 */
public interface TermFunctions<T> {
  /**
   * Returns what a term makes of the facts of the nodes that it reads. It must be pure, and
   * distribute over joins.
   */
  T apply(int term, IntFunction<T> facts);

  /** Returns the fact that starts at a term. It enters through the cell's {@code seed}. */
  T generated(int term);

  /** Returns whether a term is just the join of all that it reads, which is quicker to solve. */
  default boolean isJoin(int term) {
    return false;
  }

  /** Names a term for a message. */
  String describe(int term);

  /** Shows a fact in a message. */
  default String print(T fact) {
    return fact.toString();
  }
}
