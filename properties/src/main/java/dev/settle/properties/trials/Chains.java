package dev.settle.properties.trials;

import java.util.List;
import java.util.function.BinaryOperator;

/** Follows a sequence of widenings or narrowings to its end. */
public final class Chains {
  /** The solver's default budget: a chain that is longer stops a solve. */
  private static final int LONGEST = 10_000;

  private Chains() {}

  /** Applies {@code step} to each of the facts in turn, round and round, until nothing changes. */
  public static <T> void requireEnd(
      String operation, T start, List<T> facts, BinaryOperator<T> step) {
    T fact = start;
    int changes = 0;
    int unchanged = 0;
    for (int i = 0; unchanged < facts.size(); i++) {
      T next = step.apply(fact, facts.get(i % facts.size()));
      unchanged = next.equals(fact) ? unchanged + 1 : 0;
      if (unchanged == 0 && ++changes > LONGEST) {
        throw new AssertionError(
            "After %d changes, %s still turns %s into %s."
                .formatted(LONGEST, operation, fact, next));
      }
      fact = next;
    }
  }
}
