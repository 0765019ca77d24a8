package dev.settle.properties;

import static dev.settle.properties.Checks.require;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Solver;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.mlir.MlirPrinter;
import dev.settle.properties.generators.Program;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;

/** Solves one analysis on one graph in several ways, and compares the answers. */
final class AnalysisTrial<T> {
  private static final int ORDERS = 2;

  private final Analysis<T> analysis;
  private final OpGraph graph;
  private final Setup setup;
  private final List<Analysis<?>> loaded;
  private final Solution solution;
  private final Answer answer;

  AnalysisTrial(Analysis<T> analysis, OpGraph graph, Setup setup) {
    this.analysis = analysis;
    this.graph = graph;
    this.setup = setup;
    this.loaded = setup.loaded(analysis);
    this.solution = setup.solve(setup.solver(), graph, analysis);
    this.answer = Answer.of(solution, loaded);
  }

  void requireFixpoint() {
    requireFixpoint(answer);
  }

  private void requireFixpoint(Answer found) {
    Constraints constraints = new Constraints(graph, setup);
    Reach reach = new Reach(constraints, loaded, found);
    Set<Op> reached = reach.ops();
    for (Op op : graph.ops()) {
      require(
          !reached.contains(op) || found.reachedOps.contains(op),
          () -> op + " can be reached, but is said to be dead.");
    }
    for (Analysis<?> one : loaded) {
      constraints.rules(one).stream()
          .filter(rule -> rule.isOpen(reach))
          .forEach(rule -> requireCovered(one, rule, found));
    }
  }

  private <U> void requireCovered(Analysis<U> one, Rule rule, Answer found) {
    U given = rule.apply(one, found);
    U held = found.get(one, rule.target());
    require(
        Checks.isBelow(one.lattice(), given, held),
        () ->
            "The fact of %s in %s is %s, but %s gives it %s."
                .formatted(
                    rule.target(),
                    one,
                    one.print(graph, held),
                    rule.op(),
                    one.print(graph, given)));
  }

  void requireLeast() {
    naive().faultIn(answer).ifPresent(AnalysisTrial::fail);
  }

  void requireSameInAnyVisitOrder() {
    for (int seed = 0; seed < ORDERS; seed++) {
      requireSameUnlessWidened(
          solve(setup.solver().shuffled(seed)), "in another order of visits", () -> "");
    }
  }

  void requireSameInAnyOpOrder() {
    List<ToIntFunction<List<Op>>> orders =
        List.of(ready -> ready.size() - 1, ready -> ready.size() / 2);
    for (ToIntFunction<List<Op>> order : orders) {
      Reordering.apply(graph, order);
      requireSameUnlessWidened(
          solve(setup.solver()), "with the ops in this order", () -> "\n" + text());
    }
  }

  /** Where widening lets two orders differ, each must still give a fixpoint. */
  private void requireSameUnlessWidened(Answer other, String how, Supplier<String> detail) {
    Optional<String> difference = answer.differenceFrom(other, how, graph);
    if (difference.isPresent()) {
      require(naive().mayWiden(), () -> difference.get() + detail.get());
      requireFixpoint(other);
    }
  }

  void requireSameWhenChecked() {
    answer
        .differenceFrom(solve(setup.solver().checked()), "in checked mode", graph)
        .ifPresent(AnalysisTrial::fail);
  }

  void requireUpdatesToBeFresh(List<Program.Edit> edits) {
    List<String> done = new ArrayList<>();
    Consumer<String> report =
        difference ->
            fail(
                difference + "\nThe edits: " + String.join("; ", done) + ". They give:\n" + text());
    Answer updated = answer;
    for (Program.Edit edit : edits) {
      solution.update(() -> done.add(edit.apply()));
      updated = Answer.of(solution, loaded);
      updated.differenceFrom(solve(setup.solver()), "in a fresh solve", graph).ifPresent(report);
    }
    // A fresh solve shares the graph's cached index, so only the naive one shows a stale index.
    naive().faultIn(updated).ifPresent(report);
  }

  private NaiveSolver naive() {
    return new NaiveSolver(new Constraints(graph, setup), loaded);
  }

  private Answer solve(Solver solver) {
    return Answer.of(setup.solve(solver, graph, analysis), loaded);
  }

  private String text() {
    return MlirPrinter.print(graph).stripTrailing();
  }

  private static void fail(String message) {
    throw new AssertionError(message);
  }
}
