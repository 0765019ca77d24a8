package dev.settle.dataflow;

import dev.settle.graph.Value;
import dev.settle.graph.fold.Condition;

/**
 * What passing a test says of a value. Like a {@link Transfer}, it must be pure, and monotone in
 * every fact that it reads.
 *
 * <p>The solver asks it about each value that a guard's {@link Condition} is computed from, and the
 * answer stands for the value wherever the guard is known to hold: in the region or the blocks that
 * only the guarded edge leads to, and in what that edge carries. A condition is split at "and",
 * "or" and "not", so a refinement needs to understand only single tests.
 *
 * @param <T> the type of a fact
 */
@FunctionalInterface
public interface Refinement<T> {
  /**
   * Returns the fact of a value once a test has passed. That is {@code fact} itself if the test
   * says nothing of the value.
   *
   * @param value a source of the condition, or a copy of one
   * @param fact what is known of it so far, the guards further out included
   */
  T apply(Value value, T fact, GuardInputs<T> guard);
}
