package dev.settle.properties;

import static dev.settle.properties.Checks.require;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Chain;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Step;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Asks why each value of a graph has its fact, and holds every step against the graph's rules. */
final class ExplanationTrial<T> {
  private final Analysis<T> analysis;
  private final Solution solution;
  private final Answer answer;
  private final Map<Value, List<Rule>> openRules;

  ExplanationTrial(Analysis<T> analysis, OpGraph graph, Setup setup) {
    this.analysis = analysis;
    this.solution = setup.solve(setup.solver(), graph, analysis);
    this.answer = Answer.of(solution, setup.loaded(analysis));
    Constraints constraints = new Constraints(graph, setup);
    Reach reach = new Reach(constraints, setup.loaded(analysis), answer);
    this.openRules =
        constraints.rules(analysis).stream()
            .filter(rule -> rule.isOpen(reach))
            .collect(Collectors.groupingBy(rule -> rule.target().item()));
  }

  void requireRealEdges() {
    for (Value value : solution.graph().values()) {
      List<Chain<T>> chains = solution.why(analysis, value);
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
    Set<At<Value>> places = Set.of();
    for (Step<T> step : steps) {
      Set<At<Value>> before = places;
      places =
          openRules.getOrDefault(step.value(), List.of()).stream()
              .filter(rule -> rule.op() == step.op())
              .filter(rule -> before.isEmpty() || !Collections.disjoint(rule.sources(), before))
              .filter(
                  rule ->
                      Checks.isBelow(analysis.lattice(), step.fact(), rule.apply(analysis, answer)))
              .map(Rule::target)
              .collect(Collectors.toSet());
      require(
          !places.isEmpty() && !step.fact().equals(analysis.lattice().bottom()),
          () ->
              "In the chain %s, nothing that is reached makes the step %s.".formatted(steps, step));
    }
  }
}
