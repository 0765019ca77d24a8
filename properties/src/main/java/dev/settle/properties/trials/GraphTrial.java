package dev.settle.properties.trials;

import static dev.settle.properties.trials.Checks.requireBelow;
import static dev.settle.properties.trials.Checks.requireEqual;

import dev.settle.dataflow.Direction;
import dev.settle.dataflow.GraphAnalysis;
import dev.settle.dataflow.GraphFacts;
import dev.settle.dataflow.GraphSolution;
import dev.settle.dataflow.Solver;
import dev.settle.lattice.Lattice;
import dev.settle.properties.reference.NaiveSolver;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jgrapht.Graph;
import org.jgrapht.graph.EdgeReversedGraph;

/** Holds the solver's answer on a JGraphT graph against the equations and a naive iteration. */
public final class GraphTrial<V, E, T> {
  /** The naive iteration gives up on an endless chain after so many rounds for each vertex. */
  private static final int ROUNDS = 20;

  private final Graph<V, E> graph;
  private final GraphAnalysis<V, E, T> analysis;
  private final Lattice<T> lattice;
  private final boolean isForward;

  /** The graph with its edges pointing the way that facts travel. */
  private final Graph<V, E> flow;

  /** Prepares to solve the analysis on the graph. */
  public GraphTrial(Graph<V, E> graph, GraphAnalysis<V, E, T> analysis) {
    this.graph = graph;
    this.analysis = analysis;
    this.lattice = analysis.lattice();
    this.isForward = analysis.direction() == Direction.FORWARD;
    this.flow = isForward ? graph : new EdgeReversedGraph<>(graph);
  }

  /** Fails unless the answer is a fixpoint and, without widening, the least one. */
  public void requireRight(Solver solver) {
    GraphSolution<V, T> solution = solver.solve(graph, analysis);
    Function<V, T> entering = isForward ? solution::before : solution::after;
    Function<V, T> leaving = isForward ? solution::after : solution::before;
    for (V vertex : graph.vertexSet()) {
      requireBelow(
          lattice,
          "what comes to it",
          entering(vertex, leaving),
          "the fact that enters " + vertex,
          entering.apply(vertex));
      requireBelow(
          lattice,
          "what it makes",
          analysis.transfer().apply(vertex, entering.apply(vertex), GraphFacts.NONE),
          "the fact that leaves " + vertex,
          leaving.apply(vertex));
    }
    leastFixpoint()
        .ifPresent(
            least -> {
              for (V vertex : graph.vertexSet()) {
                requireEqual(
                    "the fact that enters " + vertex,
                    entering.apply(vertex),
                    "the least one",
                    entering(vertex, least));
                requireEqual(
                    "the fact that leaves " + vertex,
                    leaving.apply(vertex),
                    "the least one",
                    least.apply(vertex));
              }
            });
  }

  private T entering(V vertex, Function<V, T> leaving) {
    T fact = analysis.boundary().apply(vertex);
    for (E edge : flow.incomingEdgesOf(vertex)) {
      T sent = leaving.apply(flow.getEdgeSource(edge));
      fact = lattice.join(fact, analysis.edgeTransfer().apply(edge, sent, sent, GraphFacts.NONE));
    }
    return fact;
  }

  /** Returns what leaves each vertex, unless widening may lead a solver to something greater. */
  private Optional<Function<V, T>> leastFixpoint() {
    Map<V, T> facts = new HashMap<>();
    Function<V, T> leaving = vertex -> facts.getOrDefault(vertex, lattice.bottom());
    Set<T> seen = new HashSet<>(Set.of(lattice.bottom()));
    for (int round = 0; round < ROUNDS * graph.vertexSet().size(); round++) {
      Map<V, T> before = new HashMap<>(facts);
      for (V vertex : graph.vertexSet()) {
        T entering = entering(vertex, leaving);
        facts.put(vertex, analysis.transfer().apply(vertex, entering, GraphFacts.NONE));
        seen.add(entering);
        seen.add(leaving.apply(vertex));
      }
      if (facts.equals(before)) {
        return NaiveSolver.widens(lattice, seen) ? Optional.empty() : Optional.of(leaving);
      }
    }
    return Optional.empty();
  }
}
