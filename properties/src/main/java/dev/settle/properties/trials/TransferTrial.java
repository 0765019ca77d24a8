package dev.settle.properties.trials;

import static dev.settle.properties.trials.Checks.require;

import dev.settle.dataflow.Analysis;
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
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;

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
      Facts lower = new Supposed(turn, false);
      Facts upper = new Supposed(turn, true);
      for (Constraint constraint : constraints) {
        Evidence.PAIR.metIf(() -> !inputs(constraint, lower).equals(inputs(constraint, upper)));
        T less = constraint.apply(analysis, lower);
        T more = constraint.apply(analysis, upper);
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

  /** The second pass runs the other way, so that state kept between calls shows. */
  public void requireDeterministic() {
    Facts facts = new Supposed(0, true);
    List<Constraint> constraints = system.constraints(analysis);
    List<T> first =
        constraints.stream().map(constraint -> constraint.apply(analysis, facts)).toList();
    for (int i = constraints.size() - 1; i >= 0; i--) {
      Constraint constraint = constraints.get(i);
      T before = first.get(i);
      T again = constraint.apply(analysis, facts);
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
      T lower = new Supposed(turn, false).get(analysis, edge.tested(test.value()));
      T upper = new Supposed(turn, true).get(analysis, edge.tested(test.value()));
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

  /** Gives each value one end of a pair. Each turn deals the pairs out one place further on. */
  private final class Supposed implements Facts {
    private final int turn;
    private final boolean grown;

    Supposed(int turn, boolean grown) {
      this.turn = turn;
      this.grown = grown;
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
      return (U)
          (grown
              ? fit.apply(analysis.lattice().join(fact, fit.apply(pair.added(), value)), value)
              : fact);
    }
  }
}
