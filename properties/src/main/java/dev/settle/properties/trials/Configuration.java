package dev.settle.properties.trials;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Boundary;
import dev.settle.dataflow.Direction;
import dev.settle.dataflow.OpAnalysis;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Solver;
import dev.settle.graph.OpGraph;
import dev.settle.properties.reference.ConstraintSystem;
import dev.settle.properties.reference.ReadOrder;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;

/**
 * How an analysis is solved in one try of a law.
 *
 * @param context how many calls deep callers are kept apart
 * @param allContexts whether the calls of distributive analyses are matched at any depth
 * @param withinFunctions whether calls are left unfollowed
 * @param companions the analyses that are solved with it
 */
public record Configuration(
    int context, boolean allContexts, boolean withinFunctions, List<Analysis<?>> companions) {
  private static final int ALL = Integer.MAX_VALUE;

  /** The solver's default options, with no other analysis. */
  static final Configuration PLAIN = new Configuration(0, false, false, List.of());

  /** Returns setups of every kind, with any of the given companions. */
  public static Arbitrary<Configuration> any(List<Analysis<?>> companions) {
    return Combinators.combine(
            Arbitraries.of(0, 0, 0, 1, 1, 2, ALL),
            Arbitraries.integers().between(0, 7).map(die -> die == 4),
            Arbitraries.of(true, false).list().ofSize(companions.size()))
        .as(
            (context, local, absent) ->
                new Configuration(
                    context == ALL ? 0 : context,
                    context == ALL,
                    local,
                    IntStream.range(0, companions.size())
                        .filter(i -> !absent.get(i))
                        .<Analysis<?>>mapToObj(companions::get)
                        .toList()));
  }

  /**
   * Returns this configuration, but with calls followed if the analysis has a boundary of bottom.
   * Such an analysis trusts unseen code, so it cannot be sound when callees are left unseen.
   */
  <T> Configuration soundFor(OpGraph graph, Analysis<T> analysis) {
    if (!withinFunctions || analysis.direction() != Direction.FORWARD) {
      return this;
    }
    boolean trustsUnseenCode =
        graph.values().stream()
            .map(value -> analysis.factAt(new Boundary(value, Optional.empty())))
            .anyMatch(analysis.lattice().bottom()::equals);
    return trustsUnseenCode ? followingCalls() : this;
  }

  /** Returns this configuration, but with calls followed. */
  public Configuration followingCalls() {
    return new Configuration(context, allContexts, false, companions);
  }

  ConstraintSystem constraintsOf(OpGraph graph) {
    return new ConstraintSystem(graph, context, withinFunctions);
  }

  Solver solver() {
    Solver solver =
        allContexts ? new Solver().withAllContexts() : new Solver().withContext(context);
    return withinFunctions ? solver.withinFunctions() : solver;
  }

  /** Solves an analysis and the companions. Loading what they read is left to the solver. */
  public Solution solve(OpGraph graph, OpAnalysis<?> analysis) {
    return solve(solver(), graph, analysis);
  }

  Solution solve(Solver solver, OpGraph graph, OpAnalysis<?> analysis) {
    return solver.solve(graph, wanted(analysis).toArray(OpAnalysis<?>[]::new));
  }

  /** Returns all that a solve of an analysis loads. */
  List<OpAnalysis<?>> loaded(OpAnalysis<?> analysis) {
    return List.copyOf(ReadOrder.<OpAnalysis<?>>closure(wanted(analysis), OpAnalysis::reads));
  }

  private List<OpAnalysis<?>> wanted(OpAnalysis<?> analysis) {
    return Stream.<OpAnalysis<?>>concat(Stream.of(analysis), companions.stream()).toList();
  }

  /** Returns an MLIR comment, so that it can stay under the graph that it belongs to. */
  @Override
  public String toString() {
    return "// solved with context "
        + (allContexts ? "all" : context)
        + (withinFunctions ? ", within functions" : "")
        + (companions.isEmpty() ? "" : ", together with " + companions);
  }
}
