package dev.settle.graph.fold;

import dev.settle.graph.Value;
import java.util.Optional;

/**
 * What {@code constants} and {@code ranges} ask of a dialect, about the ops that it defines.
 * Implement {@code dev.settle.graph.dialect.Dialect}, of which this is one part.
 */
public interface DialectFolds {
  /**
   * Returns what the ops of that name compute. {@link Folds} has the common answers. A graph asks
   * once for each name and keeps the fold, so that must hold no state.
   */
  default Optional<Fold> fold(String opName) {
    return Optional.empty();
  }

  /** Returns whether whoever runs the program may supply {@code result} in place of its op. */
  default boolean isFed(Value result) {
    return false;
  }
}
