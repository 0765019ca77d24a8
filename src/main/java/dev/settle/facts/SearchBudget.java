package dev.settle.facts;

import dev.settle.facts.Answer.Reasons;
import dev.settle.graph.OpGraph;
import java.util.function.Supplier;

/**
 * Bounds the work on reasons that take a search each, since a search for every op would be
 * quadratic. It counts steps and not time, so that the same program always gets the same answers.
 */
final class SearchBudget {
  private static final long STEPS = 20_000_000;

  private final long stepsOfSearch;
  private long left = STEPS;

  SearchBudget(OpGraph graph) {
    this.stepsOfSearch = graph.ops().size();
  }

  /** Runs a search, unless the budget is spent. Each chain is taken to cost the whole program. */
  Reasons spend(Supplier<Reasons> search) {
    if (left <= 0) {
      return Reasons.LEFT_OUT;
    }
    Reasons reasons = search.get();
    left -= stepsOfSearch * (1 + reasons.chains().size());
    return reasons;
  }
}
