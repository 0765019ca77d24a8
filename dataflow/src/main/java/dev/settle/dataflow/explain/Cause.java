package dev.settle.dataflow.explain;

import dev.settle.graph.Op;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One thing that gives a node part of its fact.
 *
 * @param <T> the type of a fact
 */
sealed interface Cause<T> {
  /** Returns the op of the step, or null if there is none, as on the way into a hub. */
  @Nullable Op op();

  /** Returns what it gives the node. */
  T fact();

  /** Returns whether it is a branch's decision, which is a step only on the way to a value. */
  boolean isDecision();

  /** The fact arises here, from no input. */
  record Origin<T>(@Nullable Op op, T fact, boolean isDecision) implements Cause<T> {}

  /**
   * The fact of another node matters.
   *
   * @param pass gives what the step makes of part of that fact
   * @param filters whether the step drops some of that fact
   */
  record Input<T>(
      int from, @Nullable Op op, T fact, boolean isDecision, UnaryOperator<T> pass, boolean filters)
      implements Cause<T> {}
}
