package dev.settle.properties.trials;

import static dev.settle.properties.trials.Checks.require;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.DenseAnalysis;
import dev.settle.dataflow.OpAnalysis;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Solver;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.mlir.MlirPrinter;
import dev.settle.properties.generators.Program;
import dev.settle.properties.reference.Constraint;
import dev.settle.properties.reference.ConstraintSystem;
import dev.settle.properties.reference.NaiveSolver;
import dev.settle.properties.reference.Reachability;
import dev.settle.properties.reference.Reads;
import dev.settle.properties.reference.Valuation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;

/** Solves one analysis on one graph in several ways, and compares the answers. */
public final class AnalysisTrial<T> {
  private static final int ORDERS = 2;

  private final OpAnalysis<T> analysis;
  private final OpGraph graph;
  private final Configuration configuration;
  private final List<OpAnalysis<?>> loaded;
  private final Solution solution;
  private final Valuation answer;

  /** Solves the analysis once, for the other answers to be compared with. */
  public AnalysisTrial(OpAnalysis<T> analysis, OpGraph graph, Configuration configuration) {
    this.analysis = analysis;
    this.graph = graph;
    this.configuration = configuration;
    this.loaded = configuration.loaded(analysis);
    this.solution = configuration.solve(graph, analysis);
    this.answer = Valuation.of(solution, loaded);
  }

  /** Fails if a constraint that is open adds to the answer. */
  public void requireFixpoint() {
    requireFixpoint(answer);
  }

  /** The constraints merge a function's callers, so summaries have a trial of their own. */
  private boolean isSummarized() {
    return loaded.stream().anyMatch(solution::matchesCalls);
  }

  private void requireFixpoint(Valuation found) {
    // A solution does not tell the dense facts of each context, which a constraint would read.
    if (isSummarized() || (hasDense() && configuration.context() > 0)) {
      return;
    }
    ConstraintSystem system = configuration.constraintsOf(graph);
    Reachability reachability = new Reachability(system, loaded, found);
    Set<Op> reached = reachability.ops();
    for (Op op : graph.ops()) {
      require(
          !reached.contains(op) || found.isReached(op),
          () -> op + " can be reached, but is said to be dead.");
    }
    Reads reads = new Reads(system, found);
    for (OpAnalysis<?> one : loaded) {
      if (one instanceof Analysis<?> sparse) {
        system
            .demands(sparse, reachability)
            .forEach(constraint -> requireCovered(sparse, constraint, found, reads));
      }
    }
  }

  private <U> void requireCovered(
      Analysis<U> one, Constraint constraint, Valuation found, Reads reads) {
    U given = constraint.apply(one, reads);
    U held = found.get(one, constraint.target());
    require(
        Checks.isBelow(one.lattice(), given, held),
        () ->
            "The fact of %s in %s is %s, but %s gives it %s."
                .formatted(
                    constraint.target(),
                    one,
                    one.print(graph, held),
                    constraint.op(),
                    one.print(graph, given)));
  }

  /** Fails if the answer is not the naive solver's. */
  public void requireLeast() {
    faultIn(answer).ifPresent(AnalysisTrial::fail);
  }

  /** Fails if a shuffled worklist gives another answer. */
  public void requireSameInAnyVisitOrder() {
    for (int seed = 0; seed < ORDERS; seed++) {
      requireSameUnlessWidened(
          solve(configuration.solver().shuffled(seed)), "in another order of visits", () -> "");
    }
  }

  /** Fails if reordering independent ops gives another answer, as it may for dense facts. */
  public void requireSameInAnyOpOrder() {
    if (hasDense()) {
      return;
    }
    List<ToIntFunction<List<Op>>> orders =
        List.of(ready -> ready.size() - 1, ready -> ready.size() / 2);
    for (ToIntFunction<List<Op>> order : orders) {
      Reordering.apply(graph, order);
      requireSameUnlessWidened(
          solve(configuration.solver()), "with the ops in this order", () -> "\n" + text());
    }
  }

  /** Where widening lets two orders differ, each must still give a fixpoint. */
  private void requireSameUnlessWidened(Valuation other, String how, Supplier<String> detail) {
    Optional<String> difference = answer.differenceFrom(other, how, graph);
    if (difference.isPresent()) {
      require(naive().mayWiden(), () -> difference.get() + detail.get());
      requireFixpoint(other);
    }
  }

  /** Fails if checked mode finds a fault or gives another answer. */
  public void requireSameWhenChecked() {
    answer
        .differenceFrom(solve(configuration.solver().checked()), "in checked mode", graph)
        .ifPresent(AnalysisTrial::fail);
  }

  /** Applies the edits, and fails if an update differs from a fresh solve. */
  public void requireUpdatesToBeFresh(List<Program.Edit> edits) {
    List<String> done = new ArrayList<>();
    Consumer<String> report =
        difference ->
            fail(
                difference + "\nThe edits: " + String.join("; ", done) + ". They give:\n" + text());
    Valuation updated = answer;
    for (Program.Edit edit : edits) {
      solution.update(() -> done.add(edit.apply()));
      updated = Valuation.of(solution, loaded);
      updated
          .differenceFrom(solve(configuration.solver()), "in a fresh solve", graph)
          .ifPresent(report);
    }
    // A fresh solve shares the graph's cached index, so only the naive one shows a stale index.
    faultIn(updated).ifPresent(report);
  }

  private Optional<String> faultIn(Valuation found) {
    ConstraintSystem system = configuration.constraintsOf(graph);
    boolean isComparable =
        !isSummarized() && loaded.stream().allMatch(one -> NaiveSolver.canSolve(system, one));
    return isComparable ? new NaiveSolver(system, loaded).faultIn(found) : Optional.empty();
  }

  private boolean hasDense() {
    return loaded.stream().anyMatch(DenseAnalysis.class::isInstance);
  }

  private NaiveSolver naive() {
    return new NaiveSolver(configuration.constraintsOf(graph), loaded);
  }

  private Valuation solve(Solver solver) {
    return Valuation.of(configuration.solve(solver, graph, analysis), loaded);
  }

  private String text() {
    return MlirPrinter.print(graph).stripTrailing();
  }

  private static void fail(String message) {
    throw new AssertionError(message);
  }
}
