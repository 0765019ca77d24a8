package dev.settle.properties.trials;

import static dev.settle.properties.trials.Checks.require;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Chain;
import dev.settle.dataflow.DenseAnalysis;
import dev.settle.dataflow.Direction;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Step;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Guard;
import dev.settle.graph.fold.Condition;
import dev.settle.graph.fold.Copies;
import dev.settle.properties.reference.Constraint;
import dev.settle.properties.reference.ConstraintSystem;
import dev.settle.properties.reference.GuardedEdge;
import dev.settle.properties.reference.InContext;
import dev.settle.properties.reference.Reachability;
import dev.settle.properties.reference.Reads;
import dev.settle.properties.reference.Valuation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Asks why each value of a graph has its fact, and holds every step against its constraints. */
public final class ExplanationTrial<T> {
  private final Analysis<T> analysis;
  private final Solution solution;

  /** The constraints know no control dependence, and a solution no dense fact of one context. */
  private final boolean hasUnknownSteps;

  private final Valuation answer;
  private final Reads reads;
  private final ConstraintSystem system;
  private final Map<Value, List<Constraint>> openConstraints;

  /** Solves the analysis. */
  public ExplanationTrial(Analysis<T> analysis, OpGraph graph, Configuration configuration) {
    this.analysis = analysis;
    this.solution = configuration.solve(graph, analysis);
    this.answer = Valuation.of(solution, configuration.loaded(analysis));
    this.system = configuration.constraintsOf(graph);
    this.hasUnknownSteps =
        analysis.controlTransfer().isPresent()
            || (configuration.context() > 0
                && analysis.reads().stream().anyMatch(DenseAnalysis.class::isInstance));
    this.reads = new Reads(system, answer);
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
    if (hasUnknownSteps) {
      for (Step<T> step : steps) {
        require(
            solution.isReachable(step.value()) && !step.fact().equals(analysis.lattice().bottom()),
            () ->
                "In the chain %s, nothing that is reached makes the step %s."
                    .formatted(steps, step));
      }
      return;
    }
    // The places that the chain may have come to. Following them keeps calls and returns matched.
    Set<InContext<Value>> places = Set.of();
    for (Step<T> step : steps) {
      Set<InContext<Value>> before = places;
      places = new HashSet<>(afterGuard(step, before));
      for (Constraint constraint : openConstraints.getOrDefault(step.value(), List.of())) {
        if (constraint.op() == step.op()
            && (before.isEmpty() || !Collections.disjoint(mayRead(constraint), before))
            && Checks.isBelow(analysis.lattice(), step.fact(), mostFrom(constraint))) {
          places.add(constraint.target());
        }
      }
      require(
          !places.isEmpty() && !step.fact().equals(analysis.lattice().bottom()),
          () ->
              "In the chain %s, nothing that is reached makes the step %s.".formatted(steps, step));
    }
  }

  /** The step of a two-way analysis may show what its value has learned from other sides too. */
  private T mostFrom(Constraint constraint) {
    T given = constraint.apply(analysis, reads);
    return analysis.direction() == Direction.BOTH
        ? analysis.lattice().join(given, answer.get(analysis, constraint.target()))
        : given;
  }

  /** A two-way transfer function may read all of its op's operands and results. */
  private List<InContext<Value>> mayRead(Constraint constraint) {
    List<InContext<Value>> read = new ArrayList<>(constraint.sources());
    if (analysis.direction() == Direction.BOTH && constraint instanceof Constraint.OfTransfer own) {
      own.op().operands().forEach(operand -> read.add(own.site().with(operand)));
      own.op().results().forEach(result -> read.add(own.site().with(result)));
    }
    return read;
  }

  /** Returns where a step leads if it is a guard, which narrows a value by the values it tests. */
  private List<InContext<Value>> afterGuard(Step<T> step, Set<InContext<Value>> before) {
    List<InContext<Value>> places = new ArrayList<>();
    for (GuardedEdge edge :
        analysis.refinement().isPresent() ? system.edges() : List.<GuardedEdge>of()) {
      if (edge.from().item() == step.op() && edge.guard() instanceof Guard.Test test) {
        List<Value> read = new ArrayList<>(Condition.of(test).sources());
        boolean isNarrowed =
            read.contains(step.value()) || read.contains(Copies.origin(step.value()));
        read.add(step.value());
        if (isNarrowed
            && (before.isEmpty()
                || read.stream().map(edge.from()::with).anyMatch(before::contains))) {
          places.add(edge.from().with(step.value()));
        }
      }
    }
    return places;
  }
}
