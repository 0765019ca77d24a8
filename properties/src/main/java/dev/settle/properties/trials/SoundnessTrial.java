package dev.settle.properties.trials;

import static dev.settle.properties.trials.Checks.require;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Solution;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Holds one solution against what the values of its graph hold in runs. */
public final class SoundnessTrial<T, V> {
  /** Says whether a fact allows a value to hold something. */
  @FunctionalInterface
  public interface Coverage<T, V> {
    /** Returns whether {@code fact} allows {@code value} to hold {@code held}. */
    boolean covers(T fact, Value value, V held);
  }

  private final Analysis<T> analysis;
  private final OpGraph graph;
  private final Configuration configuration;
  private final Coverage<T, V> coverage;
  private final Solution solution;
  private @Nullable Predicate<Value> isNarrowed;

  /** Solves the analysis. */
  public SoundnessTrial(
      Analysis<T> analysis, OpGraph graph, Configuration configuration, Coverage<T, V> coverage) {
    this.analysis = analysis;
    this.graph = graph;
    this.configuration = configuration.soundFor(graph, analysis);
    this.coverage = coverage;
    this.solution = this.configuration.solve(graph, analysis);
    Evidence.VALUE.needed();
  }

  /** Fails unless the fact of a value covers what it was defined as. */
  public void requireCovered(Value value, V held) {
    T fact = solution.get(analysis, value);
    Evidence.VALUE.met();
    Evidence.ofJudgement(analysis.lattice(), fact, other -> coverage.covers(other, value, held));
    if (analysis.refinement().isPresent()) {
      Evidence.REFINEMENT.metIf(() -> owesToAGuard(value));
    }
    require(
        solution.isReachable(value),
        () -> "In a run %s holds %s, but it is said to be dead.".formatted(value, held));
    require(
        coverage.covers(fact, value, held),
        () ->
            "In a run %s holds %s, but its fact is %s."
                .formatted(value, held, analysis.print(graph, fact)));
  }

  /** Fails unless the fact that guards leave at a use covers what the operand holds there. */
  public void requireCoveredAt(Use use, V held) {
    if (analysis.refinement().isPresent()) {
      T fact = solution.get(analysis, use);
      require(
          coverage.covers(fact, use.value(), held),
          () ->
              "In a run %s holds %s at %s, but under the guards there its fact is %s."
                  .formatted(use.value(), held, use.user(), analysis.print(graph, fact)));
    }
  }

  /**
   * Returns whether the value or a use of it would have another fact if guards narrowed nothing.
   */
  private boolean owesToAGuard(Value value) {
    if (isNarrowed == null) {
      Analysis<T> plain = analysis.refining((unused, fact, guard) -> fact);
      Solution without = configuration.solve(graph, plain);
      isNarrowed =
          one ->
              !solution.get(analysis, one).equals(without.get(plain, one))
                  || one.uses().stream()
                      .anyMatch(
                          use -> !solution.get(analysis, use).equals(without.get(plain, use)));
    }
    return isNarrowed.test(value);
  }
}
