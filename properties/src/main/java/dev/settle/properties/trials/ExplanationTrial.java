package dev.settle.properties.trials;

import static dev.settle.properties.trials.Checks.require;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Chain;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Step;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import dev.settle.properties.reference.Constraint;
import dev.settle.properties.reference.ConstraintSystem;
import dev.settle.properties.reference.InContext;
import dev.settle.properties.reference.Reachability;
import dev.settle.properties.reference.Valuation;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Asks why each value of a graph has its fact, and holds every step against its constraints. */
public final class ExplanationTrial<T> {
  private final Analysis<T> analysis;
  private final Solution solution;
  private final Valuation answer;
  private final Map<Value, List<Constraint>> openConstraints;

  /** Solves the analysis. */
  public ExplanationTrial(Analysis<T> analysis, OpGraph graph, Configuration configuration) {
    this.analysis = analysis;
    this.solution = configuration.solve(graph, analysis);
    this.answer = Valuation.of(solution, configuration.loaded(analysis));
    ConstraintSystem system = configuration.constraintsOf(graph);
    Reachability reachability = new Reachability(system, configuration.loaded(analysis), answer);
    this.openConstraints =
        system.openConstraints(analysis, reachability).stream()
            .collect(Collectors.groupingBy(constraint -> constraint.target().item()));
  }

  /** Fails if a fact has no chain, or a chain has a step that no constraint makes. */
  public void requireRealEdges() {
    Evidence.CHAIN.needed();
    for (Value value : solution.graph().values()) {
      List<Chain<T>> chains = solution.why(analysis, value);
      Evidence.CHAIN.metIf(() -> !chains.isEmpty());
      T fact = solution.get(analysis, value);
      require(
          chains.isEmpty() == fact.equals(analysis.lattice().bottom()),
          () ->
              "%s has the fact %s, and %d chains explain it."
                  .formatted(value, fact, chains.size()));
      chains.forEach(chain -> requireRealEdges(chain.steps(), value));
    }
  }

  private void requireRealEdges(List<Step<T>> steps, Value asked) {
    require(
        steps.get(steps.size() - 1).value() == asked,
        () -> "The chain %s does not end at %s.".formatted(steps, asked));
    // The places that the chain may have come to. Following them keeps calls and returns matched.
    Set<InContext<Value>> places = Set.of();
    for (Step<T> step : steps) {
      Set<InContext<Value>> before = places;
      places =
          openConstraints.getOrDefault(step.value(), List.of()).stream()
              .filter(constraint -> constraint.op() == step.op())
              .filter(
                  constraint ->
                      before.isEmpty() || !Collections.disjoint(constraint.sources(), before))
              .filter(
                  constraint ->
                      Checks.isBelow(
                          analysis.lattice(), step.fact(), constraint.apply(analysis, answer)))
              .map(Constraint::target)
              .collect(Collectors.toSet());
      require(
          !places.isEmpty() && !step.fact().equals(analysis.lattice().bottom()),
          () ->
              "In the chain %s, nothing that is reached makes the step %s.".formatted(steps, step));
    }
  }
}
