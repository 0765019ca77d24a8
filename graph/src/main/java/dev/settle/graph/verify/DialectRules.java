package dev.settle.graph.verify;

import java.util.Optional;

/**
 * What the {@link Verifier} asks of a dialect, about the ops that it defines. Implement {@code
 * dev.settle.graph.dialect.Dialect}, of which this is one part.
 */
public interface DialectRules {
  /**
   * Returns what the ops of that name must meet. It should ensure all that the dialect's flow and
   * printer take for granted.
   */
  default Optional<OpRule> rule(String opName) {
    return Optional.empty();
  }

  /**
   * Returns whether an op in generic form that breaks its rule is read all the same, as an op of
   * which nothing is known. Otherwise the reader refuses it.
   */
  default boolean toleratesMisfits() {
    return false;
  }
}
