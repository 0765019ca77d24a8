package dev.settle.properties.trials;

import java.util.List;

/**
 * The made-up facts of one try of a transfer law. They print as an MLIR comment.
 *
 * @param pairs the pairs that the values of a graph take in turn
 */
public record OrderedPairs<T>(List<Pair<T>> pairs) {
  /** Stands for two ordered facts: {@code fact}, and its join with {@code added}. */
  public record Pair<T>(T fact, T added) {
    @Override
    public String toString() {
      return fact + " joined with " + added;
    }
  }

  @Override
  public String toString() {
    return "// facts: " + pairs;
  }
}
