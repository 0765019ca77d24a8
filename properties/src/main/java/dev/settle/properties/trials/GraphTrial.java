package dev.settle.properties.trials;

import static dev.settle.properties.trials.Checks.require;
import static dev.settle.properties.trials.Checks.requireBelow;
import static dev.settle.properties.trials.Checks.requireEqual;

import dev.settle.dataflow.Direction;
import dev.settle.dataflow.EdgeRole;
import dev.settle.dataflow.GraphAnalysis;
import dev.settle.dataflow.GraphChain;
import dev.settle.dataflow.GraphFacts;
import dev.settle.dataflow.GraphSolution;
import dev.settle.dataflow.Solver;
import dev.settle.lattice.Lattice;
import dev.settle.properties.reference.NaiveGraphSolver;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.graph.MaskSubgraph;

/** Holds the solver's answer on a JGraphT graph against the equations and a naive iteration. */
public final class GraphTrial<V, E, T> {
  /** How many calls deep the naive solver bounds the answer with all contexts. */
  private static final int DEPTH = 2;

  private final Graph<V, E> graph;
  private final GraphAnalysis<V, E, T> analysis;
  private final Lattice<T> lattice;
  private final boolean isForward;

  /** Prepares to solve the analysis on the graph. */
  public GraphTrial(Graph<V, E> graph, GraphAnalysis<V, E, T> analysis) {
    this.graph = graph;
    this.analysis = analysis;
    this.lattice = analysis.lattice();
    this.isForward = analysis.direction() == Direction.FORWARD;
  }

  /** Returns a solver with one of the kinds of context that the analysis can have. */
  public static Solver anySolver(GraphAnalysis<?, ?, ?> analysis, Random random) {
    if (analysis.roles().isEmpty()) {
      return new Solver();
    }
    boolean hasSummaries = analysis.isDistributive() && analysis.reads().isEmpty();
    return hasSummaries && random.nextInt(3) == 0
        ? new Solver().withAllContexts()
        : new Solver().withContext(random.nextInt(DEPTH + 1));
  }

  /** Fails unless each function is deterministic, and gives no less for {@code join(a, b)}. */
  public void requireMonotone(T a, T b) {
    GraphSolution<V, T> solution =
        analysis.reads().isEmpty() ? null : new Solver().solve(graph, analysis);
    Function<V, GraphFacts> others =
        vertex -> solution == null ? GraphFacts.NONE : factsAt(solution, vertex);
    Evidence.PAIR.needed();
    for (V vertex : graph.vertexSet()) {
      GraphFacts known = others.apply(vertex);
      requireMonotone(vertex, fact -> analysis.transfer().apply(vertex, fact, known), a, b);
    }
    for (E edge : graph.edgeSet()) {
      GraphFacts known = others.apply(sender(edge));
      requireMonotone(edge, fact -> analysis.edgeTransfer().apply(edge, fact, a, known), a, b);
      requireMonotone(edge, fact -> analysis.edgeTransfer().apply(edge, a, fact, known), a, b);
    }
  }

  private void requireMonotone(Object place, UnaryOperator<T> function, T a, T b) {
    Evidence.PAIR.metIf(() -> !Checks.isBelow(lattice, b, a));
    String result = "what " + place + " makes of ";
    requireEqual(result + "a", function.apply(a), "the second time it", function.apply(a));
    requireBelow(
        lattice,
        result + "a",
        function.apply(a),
        result + "join(a, b)",
        function.apply(lattice.join(a, b)));
  }

  /** Fails unless the answer is a fixpoint and, without widening, the least one. */
  public void requireRight(Solver solver) {
    GraphSolution<V, T> solution = solver.solve(graph, analysis);
    for (V vertex : graph.vertexSet()) {
      T entering = fact(solution, vertex, isForward);
      requireBelow(
          lattice,
          "its boundary",
          analysis.boundary().apply(vertex),
          side(vertex, isForward),
          entering);
      T made = analysis.transfer().apply(vertex, entering, factsAt(solution, vertex));
      requireBelow(
          lattice,
          "what it makes",
          made,
          side(vertex, !isForward),
          fact(solution, vertex, !isForward));
    }
    for (E edge : graph.edgeSet()) {
      V from = sender(edge);
      V to = Graphs.getOppositeVertex(graph, edge, from);
      T carried =
          analysis
              .edgeTransfer()
              .apply(edge, solution.before(from), solution.after(from), factsAt(solution, from));
      requireBelow(
          lattice, "what comes to it", carried, side(to, isForward), fact(solution, to, isForward));
    }
    requireBetween(solution, 0, false);
  }

  /**
   * Fails unless each kind of context gives the facts of the paths whose calls and returns match.
   */
  public void requireMatchedCalls() {
    // What an analysis reads may have other contexts than its own.
    if (analysis.roles().isEmpty() || !analysis.reads().isEmpty()) {
      return;
    }
    Function<E, EdgeRole> roles = analysis.roles().orElseThrow();
    Evidence.MATCHED_CALL.metIf(
        () -> graph.edgeSet().stream().map(roles).anyMatch(EdgeRole.Return.class::isInstance));
    for (int depth = 1; depth <= DEPTH; depth++) {
      requireBetween(new Solver().withContext(depth).solve(graph, analysis), depth, false);
    }
    if (analysis.isDistributive()) {
      requireBetween(new Solver().withAllContexts().checked().solve(graph, analysis), DEPTH, true);
    }
  }

  /** With all contexts, leaving deeper calls out gives a lower bound, and merging them an upper. */
  private void requireBetween(GraphSolution<V, T> solution, int depth, boolean hasAllContexts) {
    NaiveGraphSolver<V, E> upper = new NaiveGraphSolver<>(graph, analysis, depth, false);
    NaiveGraphSolver<V, E> lower =
        hasAllContexts ? new NaiveGraphSolver<>(graph, analysis, depth, true) : upper;
    boolean isExact = upper.isExact();
    String how = hasAllContexts ? " with all contexts" : " with context " + depth;
    forEachSide(
        graph,
        (vertex, isBefore) -> {
          T fact = fact(solution, vertex, isBefore);
          String found = side(vertex, isBefore) + how;
          if (isExact) {
            requireBelow(
                lattice,
                "what its paths give it",
                lower.get(analysis, vertex, isBefore),
                found,
                fact);
            requireBelow(
                lattice, found, fact, "the least one", upper.get(analysis, vertex, isBefore));
          }
        });
  }

  /** Hides vertices and edges and shows them again, and fails if an update is not a fresh solve. */
  public void requireUpdatesToBeFresh(Random random) {
    Solver solver = anySolver(analysis, random);
    Set<V> hiddenVertices = new LinkedHashSet<>();
    Set<E> hiddenEdges = new LinkedHashSet<>();
    Graph<V, E> edited = new MaskSubgraph<>(graph, hiddenVertices::contains, hiddenEdges::contains);
    GraphSolution<V, T> solution = solver.solve(edited, analysis);
    for (int edit = 0; edit < 4; edit++) {
      toggleSome(graph.edgeSet(), hiddenEdges, random, 5);
      toggleSome(graph.vertexSet(), hiddenVertices, random, 15);
      solution.update(List.of());
      GraphSolution<V, T> fresh = solver.solve(edited, analysis);
      String how =
          " after an update to the graph without %s and %s".formatted(hiddenVertices, hiddenEdges);
      forEachSide(
          edited,
          (vertex, isBefore) ->
              requireEqual(
                  side(vertex, isBefore) + how,
                  fact(solution, vertex, isBefore),
                  "in a fresh solve it",
                  fact(fresh, vertex, isBefore)));
    }
  }

  private static <X> void toggleSome(Set<X> all, Set<X> hidden, Random random, int oneIn) {
    for (X item : all) {
      if (random.nextInt(hidden.contains(item) ? 2 : oneIn) == 0 && !hidden.remove(item)) {
        hidden.add(item);
      }
    }
  }

  /** Fails if a fact has no chain, or a chain has a step that is no edge. */
  public void requireRealEdges(Random random) {
    GraphSolution<V, T> solution = anySolver(analysis, random).solve(graph, analysis);
    forEachSide(
        graph,
        (vertex, isBefore) -> {
          List<GraphChain<V, T>> chains =
              isBefore ? solution.whyBefore(vertex) : solution.whyAfter(vertex);
          T fact = fact(solution, vertex, isBefore);
          Evidence.CHAIN.metIf(() -> !chains.isEmpty());
          require(
              chains.isEmpty() == fact.equals(lattice.bottom()),
              () ->
                  "%s is %s, and %d chains explain it."
                      .formatted(side(vertex, isBefore), fact, chains.size()));
          chains.forEach(chain -> requireRealEdges(chain.steps(), vertex));
        });
  }

  private void requireRealEdges(List<GraphChain.Hop<V, T>> steps, V asked) {
    V at = steps.get(0).vertex();
    for (GraphChain.Hop<V, T> step : steps) {
      V next = step.vertex();
      boolean isEdge = isForward ? graph.containsEdge(at, next) : graph.containsEdge(next, at);
      require(
          at.equals(next) || isEdge,
          () -> "In the chain %s, no edge leads to %s.".formatted(steps, step));
      at = next;
    }
    require(at.equals(asked), () -> "The chain %s does not end at %s.".formatted(steps, asked));
  }

  private void forEachSide(Graph<V, E> of, BiConsumer<V, Boolean> action) {
    for (V vertex : of.vertexSet()) {
      action.accept(vertex, true);
      action.accept(vertex, false);
    }
  }

  private V sender(E edge) {
    return isForward ? graph.getEdgeSource(edge) : graph.getEdgeTarget(edge);
  }

  private T fact(GraphSolution<V, T> solution, V vertex, boolean isBefore) {
    return isBefore ? solution.before(vertex) : solution.after(vertex);
  }

  private static String side(Object vertex, boolean isBefore) {
    return (isBefore ? "the fact before " : "the fact after ") + vertex;
  }

  @SuppressWarnings("unchecked") // An analysis reads only those of its own graph.
  private GraphFacts factsAt(GraphSolution<V, T> solution, V vertex) {
    return new GraphFacts() {
      @Override
      public <U> U before(GraphAnalysis<?, ?, U> other) {
        return solution.of((GraphAnalysis<V, ?, U>) other).before(vertex);
      }

      @Override
      public <U> U after(GraphAnalysis<?, ?, U> other) {
        return solution.of((GraphAnalysis<V, ?, U>) other).after(vertex);
      }
    };
  }
}
