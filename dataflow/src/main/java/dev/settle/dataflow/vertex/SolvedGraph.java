package dev.settle.dataflow.vertex;

import dev.settle.dataflow.GraphAnalysis;
import dev.settle.dataflow.GraphChain;
import dev.settle.dataflow.GraphSolution;
import dev.settle.dataflow.ListedGraph;
import dev.settle.dataflow.engine.Options;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;
import org.jgrapht.Graph;

/** A graph with its solved problem, which an update repairs or replaces. */
public final class SolvedGraph<V, E> {
  private static final int BEFORE = VertexTerms.nodeBefore(0);
  private static final int AFTER = VertexTerms.nodeAfter(0);

  private final Supplier<Snapshot<V, E>> graph;
  private final GraphAnalysis<V, E, ?> wanted;
  private final CallMatching calls;
  private final Options options;
  private GraphProblem<V, E> problem;
  private boolean isBroken;

  /** The visits that the problem had before the latest update. */
  private long earlierVisits;

  private SolvedGraph(
      Supplier<Snapshot<V, E>> graph,
      GraphAnalysis<V, E, ?> wanted,
      CallMatching calls,
      Options options) {
    this.graph = graph;
    this.wanted = wanted;
    this.calls = calls;
    this.options = options;
    this.problem = new GraphProblem<>(graph.get(), wanted, calls, options);
    problem.solve();
  }

  /** Solves an analysis, and all that it reads. */
  public static <V, E, T> GraphSolution<V, T> solve(
      Graph<V, E> graph, GraphAnalysis<V, E, T> analysis, CallMatching calls, Options options) {
    return solveSnapshots(() -> Snapshot.of(graph), analysis, calls, options);
  }

  /** Solves an analysis, and all that it reads. */
  public static <V, E, T> GraphSolution<V, T> solve(
      ListedGraph<V, E> graph,
      GraphAnalysis<V, E, T> analysis,
      CallMatching calls,
      Options options) {
    return solveSnapshots(() -> new Snapshot<>(graph), analysis, calls, options);
  }

  private static <V, E, T> GraphSolution<V, T> solveSnapshots(
      Supplier<Snapshot<V, E>> graph,
      GraphAnalysis<V, E, T> analysis,
      CallMatching calls,
      Options options) {
    if ((calls.depth() > 0 || calls.tabulates()) && analysis.roles().isEmpty()) {
      throw new IllegalArgumentException(
          analysis
              + " cannot keep callers apart: say with matchingCalls which edges are calls"
              + " and returns, or solve it without a context");
    }
    return new SolvedGraph<>(graph, analysis, calls, options).new View<>(analysis);
  }

  private void bringUpToDate(Collection<? extends V> changed) {
    boolean wasBroken = isBroken;
    isBroken = true;
    Snapshot<V, E> now = graph.get();
    if (!wasBroken && problem.fits(now)) {
      earlierVisits = problem.visits();
      problem.repair(changed);
    } else {
      GraphProblem<V, E> next = new GraphProblem<>(now, wanted, calls, options);
      if (wasBroken) {
        next.solve();
      } else {
        next.solveAfter(problem, changed);
      }
      problem = next;
      earlierVisits = 0;
    }
    isBroken = false;
  }

  /** The facts of one analysis. */
  private final class View<T> implements GraphSolution<V, T> {
    private final GraphAnalysis<V, ?, T> analysis;

    View(GraphAnalysis<V, ?, T> analysis) {
      this.analysis = analysis;
    }

    private VertexTerms<V, E, T> terms() {
      if (isBroken) {
        throw new IllegalStateException("the last update failed: call update() again");
      }
      return problem.termsOf(analysis);
    }

    private int[] nodes(V vertex, int side) {
      return terms().nodes(problem.graph.number(vertex), side);
    }

    @Override
    public T before(V vertex) {
      return terms().factAt(problem.graph.number(vertex), BEFORE);
    }

    @Override
    public T after(V vertex) {
      return terms().factAt(problem.graph.number(vertex), AFTER);
    }

    @Override
    public <U> GraphSolution<V, U> of(GraphAnalysis<V, ?, U> other) {
      return new View<>(problem.termsOf(other).analysis);
    }

    @Override
    public List<GraphChain<V, T>> whyBefore(V vertex, T part) {
      return problem.why(terms(), nodes(vertex, BEFORE), part);
    }

    @Override
    public List<GraphChain<V, T>> whyAfter(V vertex, T part) {
      return problem.why(terms(), nodes(vertex, AFTER), part);
    }

    @Override
    public GraphSolution<V, T> update(Collection<? extends V> changed) {
      bringUpToDate(changed);
      return this;
    }

    @Override
    public long visits() {
      return problem.visits() - earlierVisits;
    }
  }
}
