package dev.settle.properties.trials;

import static dev.settle.properties.trials.Checks.requireBelow;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Solver;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Trait;
import dev.settle.graph.Value;
import dev.settle.properties.reference.ConstraintSystem;
import dev.settle.properties.reference.NaiveSolver;
import dev.settle.properties.reference.Valuation;
import java.util.List;

/**
 * Holds the answer with all contexts between two of the naive solver, which keeps callers apart to
 * some depth. Merging the deeper calls gives an upper bound, and leaving them out a lower one. The
 * two are equal unless the program has deeper calls, as a recursive one does.
 */
public final class MatchedCallsTrial<T> {
  private static final int DEPTH = 3;

  private final Analysis<T> analysis;
  private final OpGraph graph;

  /** Prepares a trial of an analysis. It passes if the solver does not match its calls. */
  public MatchedCallsTrial(Analysis<T> analysis, OpGraph graph) {
    this.analysis = analysis;
    this.graph = graph;
  }

  /** Fails if a fact lacks what a matched path gives it, or has what none does. */
  public void requireExact() {
    if (!analysis.isDistributive()) {
      return;
    }
    Solution solution = new Solver().withAllContexts().solve(graph, analysis);
    if (!solution.matchesCalls(analysis)) {
      return;
    }
    Solution merged = new Solver().solve(graph, analysis);
    Evidence.MATCHED_CALL.needed();
    for (Value value : graph.values()) {
      T fact = solution.get(analysis, value);
      T coarse = merged.get(analysis, value);
      Evidence.MATCHED_CALL.metIf(
          () -> isPassedByCall(value) && !fact.equals(analysis.lattice().bottom()));
      requireBelow(
          analysis.lattice(),
          named(value, "with all contexts"),
          fact,
          named(value, "with none"),
          coarse);
    }
    // What the analysis reads is solved with less context than the naive solver would give it.
    if (analysis.reads().isEmpty()) {
      requireBetweenBounds(solution);
    }
  }

  private static boolean isPassedByCall(Value value) {
    return value.uses().stream().anyMatch(use -> use.user().has(Trait.CALL))
        || value.owner().has(Trait.CALL);
  }

  private void requireBetweenBounds(Solution solution) {
    ConstraintSystem merging = new ConstraintSystem(graph, DEPTH, false);
    Valuation upper = new NaiveSolver(merging, List.of(analysis)).answer();
    Valuation lower =
        new NaiveSolver(ConstraintSystem.cutAt(graph, DEPTH), List.of(analysis)).answer();
    // A call string starts afresh at an unknown call, where summaries may join more.
    boolean isBounded = !merging.hasUnknownCalls() && NaiveSolver.canSolve(merging, analysis);
    for (Value value : graph.values()) {
      T fact = solution.get(analysis, value);
      String exact = named(value, "with all contexts");
      requireBelow(
          analysis.lattice(),
          named(value, "on matched paths of a few calls"),
          lower.joined(analysis, value),
          exact,
          fact);
      if (isBounded) {
        requireBelow(
            analysis.lattice(),
            exact,
            fact,
            named(value, "with context " + DEPTH),
            upper.joined(analysis, value));
      }
    }
  }

  private static String named(Value value, String how) {
    return "the fact of " + value + " " + how;
  }
}
