package dev.settle.properties.trials;

import static dev.settle.properties.trials.Checks.require;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.DenseAnalysis;
import dev.settle.dataflow.OpAnalysis;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Solver;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Guard;
import dev.settle.properties.reference.Constraint;
import dev.settle.properties.reference.ConstraintSystem;
import dev.settle.properties.reference.Facts;
import dev.settle.properties.reference.GuardedEdge;
import dev.settle.properties.reference.InContext;
import dev.settle.properties.reference.Point;
import dev.settle.properties.reference.Reads;
import dev.settle.properties.reference.SolvedFacts;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Function;

/** Runs an analysis's functions all over one graph, on facts that are made up and not solved. */
public final class TransferTrial<T> {
  private final BiFunction<T, Value, T> fit;
  private final Analysis<T> analysis;
  private final ConstraintSystem system;
  private final List<OrderedPairs.Pair<T>> pairs;

  /** The true facts of the analyses that the subject reads. */
  private final Solution others;

  /** Prepares a trial in which {@code fit} adapts each fact to the value that gets it. */
  public TransferTrial(
      Analysis<T> analysis, OpGraph graph, OrderedPairs<T> pairs, BiFunction<T, Value, T> fit) {
    this.fit = fit;
    this.analysis = analysis;
    this.system = Configuration.PLAIN.constraintsOf(graph);
    this.pairs = pairs.pairs();
    this.others = new Solver().solve(graph, analysis.reads().toArray(OpAnalysis<?>[]::new));
  }

  /** Fails if greater inputs give a constraint a smaller result. */
  public void requireMonotone() {
    List<Constraint> constraints = system.constraints(analysis);
    Evidence.PAIR.needed();
    for (int turn = 0; turn < pairs.size(); turn++) {
      Facts lower = new Supposed(turn, Part.FIRST);
      Facts upper = new Supposed(turn, Part.BOTH);
      for (Constraint constraint : constraints) {
        Evidence.PAIR.metIf(() -> !inputs(constraint, lower).equals(inputs(constraint, upper)));
        T less = constraint.apply(analysis, new Reads(system, lower));
        T more = constraint.apply(analysis, new Reads(system, upper));
        require(
            Checks.isBelow(analysis.lattice(), less, more),
            () ->
                "At %s, the inputs %s give %s the fact %s, but the greater inputs %s give it %s."
                    .formatted(
                        constraint.op(),
                        inputs(constraint, lower),
                        constraint.target(),
                        less,
                        inputs(constraint, upper),
                        more));
      }
    }
  }

  /** Fails if a constraint makes more of two facts together than of each alone. */
  public void requireDistributive() {
    Evidence.PAIR.needed();
    for (Constraint constraint : system.constraints(analysis)) {
      Evidence.PAIR.metIf(
          () ->
              !inputs(constraint, new Supposed(0, Part.FIRST))
                  .equals(inputs(constraint, new Supposed(0, Part.SECOND))));
      Function<Part, T> made =
          part -> constraint.apply(analysis, new Reads(system, new Supposed(0, part)));
      T apart = analysis.lattice().join(made.apply(Part.FIRST), made.apply(Part.SECOND));
      require(
          apart.equals(made.apply(Part.BOTH)),
          () ->
              "At %s, the inputs %s and %s give %s the fact %s apart, but %s when joined."
                  .formatted(
                      constraint.op(),
                      inputs(constraint, new Supposed(0, Part.FIRST)),
                      inputs(constraint, new Supposed(0, Part.SECOND)),
                      constraint.target(),
                      apart,
                      made.apply(Part.BOTH)));
    }
  }

  /** The second pass runs the other way, so that state kept between calls shows. */
  public void requireDeterministic() {
    Facts facts = new Supposed(0, Part.BOTH);
    List<Constraint> constraints = system.constraints(analysis);
    List<T> first =
        constraints.stream()
            .map(constraint -> constraint.apply(analysis, new Reads(system, facts)))
            .toList();
    for (int i = constraints.size() - 1; i >= 0; i--) {
      Constraint constraint = constraints.get(i);
      T before = first.get(i);
      T again = constraint.apply(analysis, new Reads(system, facts));
      require(
          before.equals(again),
          () ->
              "At %s, the inputs %s gave %s the fact %s, and then %s."
                  .formatted(
                      constraint.op(),
                      inputs(constraint, facts),
                      constraint.target(),
                      before,
                      again));
    }
  }

  /** Fails if bottom opens a branch, or a greater fact closes one. */
  public void requireMonotoneDecisions() {
    analysis.decider().ifPresent(unused -> Evidence.GUARD.needed());
    for (GuardedEdge edge : system.edges()) {
      if (edge.guard() instanceof Guard.Test test) {
        analysis.decider().ifPresent(mayPass -> requireMonotone(mayPass, test, edge));
      }
    }
  }

  private void requireMonotone(
      BiPredicate<T, Guard.Test> mayPass, Guard.Test test, GuardedEdge edge) {
    Evidence.GUARD.met();
    require(
        !mayPass.test(analysis.lattice().bottom(), test),
        () -> "At %s, bottom opens a branch.".formatted(edge.from()));
    for (int turn = 0; turn < pairs.size(); turn++) {
      T lower = new Supposed(turn, Part.FIRST).get(analysis, edge.tested(test.value()));
      T upper = new Supposed(turn, Part.BOTH).get(analysis, edge.tested(test.value()));
      require(
          !mayPass.test(lower, test) || mayPass.test(upper, test),
          () ->
              "At %s, %s opens a branch that the greater %s closes."
                  .formatted(edge.from(), lower, upper));
    }
  }

  private List<T> inputs(Constraint constraint, Facts facts) {
    return constraint.sources().stream().map(source -> facts.get(analysis, source)).toList();
  }

  private enum Part {
    FIRST,
    SECOND,
    BOTH
  }

  /** Gives each value one part of a pair. Each turn deals the pairs out one place further on. */
  private final class Supposed implements Facts {
    private final int turn;
    private final Part part;

    Supposed(int turn, Part part) {
      this.turn = turn;
      this.part = part;
    }

    @Override
    public <U> U get(DenseAnalysis<U> wanted, Point point) {
      return new SolvedFacts(others).get(wanted, point);
    }

    @Override
    @SuppressWarnings("unchecked") // U is T when the analysis is the subject.
    public <U> U get(Analysis<U> wanted, InContext<Value> place) {
      Value value = place.item();
      if (wanted != analysis) {
        return others.get(wanted, value);
      }
      OrderedPairs.Pair<T> pair = pairs.get((value.id() + turn) % pairs.size());
      T fact = fit.apply(pair.fact(), value);
      T added = fit.apply(pair.added(), value);
      return (U)
          switch (part) {
            case FIRST -> fact;
            case SECOND -> added;
            case BOTH -> fit.apply(analysis.lattice().join(fact, added), value);
          };
    }
  }
}
