package dev.settle.dataflow;

import dev.settle.dataflow.engine.Options;
import dev.settle.dataflow.index.Index;
import dev.settle.dataflow.numbered.NumberedEquations;
import dev.settle.dataflow.sparse.Stages;
import dev.settle.dataflow.vertex.CallMatching;
import dev.settle.dataflow.vertex.SolvedGraph;
import dev.settle.graph.OpGraph;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import org.jgrapht.Graph;

/**
 * Solves analyses to a fixpoint: the least one, unless the lattice widens.
 *
 * <p>A solver is only its options. It is immutable, and any number of threads may solve one graph
 * at once, provided that none edits it. A solve that cannot finish throws {@link SolverException}.
 */
public final class Solver {
  private final int context;
  private final boolean local;
  private final Options options;

  /** Makes a solver with the default options. */
  public Solver() {
    this(0, false, Options.DEFAULT);
  }

  private Solver(int context, boolean local, Options options) {
    this.context = context;
    this.local = local;
    this.options = options;
  }

  /**
   * Returns a solver that keeps the callers of a function apart, by the last {@code depth} calls
   * that lead to it. The default, 0, joins them all.
   */
  public Solver withContext(int depth) {
    if (depth < 0) {
      throw new IllegalArgumentException("the depth of context cannot be negative: " + depth);
    }
    return new Solver(depth, local, options);
  }

  /**
   * Returns a solver that matches each call with its return, at any depth and through recursion, in
   * time polynomial in the program. The fact of a {@linkplain Analysis#distributive distributive}
   * analysis is then the join over just the paths on which each return goes back to its own call.
   *
   * <p>Any other analysis, and dead code, are solved as without this option: soundly, to the depth
   * of {@link #withContext}. {@link Solution#matchesCalls} says which way an analysis went.
   */
  public Solver withAllContexts() {
    return new Solver(
        context,
        local,
        new Options(options.budget(), options.shuffleSeed(), options.checked(), true));
  }

  /**
   * Returns a solver that follows no call. Every function is then an entry point, and a call's
   * results come from the transfer function, as if its callee were only declared.
   */
  public Solver withinFunctions() {
    return new Solver(context, true, options);
  }

  /**
   * Returns a slower solver that stops at a transfer function that is not monotone, and at a join
   * that breaks its laws.
   */
  public Solver checked() {
    return new Solver(
        context,
        local,
        new Options(options.budget(), options.shuffleSeed(), true, options.allContexts()));
  }

  /** Returns a solver that gives up once one fact has changed so often. The default is 10,000. */
  public Solver withBudget(int changes) {
    if (changes < 1) {
      throw new IllegalArgumentException("the budget must be positive: " + changes);
    }
    return new Solver(
        context,
        local,
        new Options(changes, options.shuffleSeed(), options.checked(), options.allContexts()));
  }

  /**
   * Returns a slower solver that visits values in a random order, for testing. A lawful analysis
   * that does not widen gives the same answer in every order.
   */
  public Solver shuffled(long randomSeed) {
    return new Solver(
        context,
        local,
        new Options(
            options.budget(),
            OptionalLong.of(randomSeed),
            options.checked(),
            options.allContexts()));
  }

  /**
   * Solves the analyses, and all that they read. If any of them decides branches, all see only the
   * code that it leaves reachable.
   */
  public Solution solve(OpGraph graph, OpAnalysis<?>... analyses) {
    Stages stages = Stages.of(List.of(analyses));
    Index.Key key = new Index.Key(context, stages.isConditional(), local, stages.refines());
    return new Solution(graph, key, stages, options);
  }

  /**
   * Solves a problem on any directed JGraphT graph.
   *
   * @throws IllegalArgumentException if this solver has a context, but the analysis does not
   *     {@linkplain GraphAnalysis#matchingCalls name its calls}; or if it is to match all calls,
   *     but the analysis is not {@linkplain GraphAnalysis#distributive distributive}
   */
  public <V, E, T> GraphSolution<V, T> solve(Graph<V, E> graph, GraphAnalysis<V, E, T> analysis) {
    CallMatching calls = new CallMatching(context, options.allContexts(), local);
    return SolvedGraph.solve(graph, analysis, calls, options);
  }

  /** Solves a problem on lists of vertices and edges, just as on a JGraphT graph. */
  public <V, E, T> GraphSolution<V, T> solve(
      ListedGraph<V, E> graph, GraphAnalysis<V, E, T> analysis) {
    CallMatching calls = new CallMatching(context, options.allContexts(), local);
    return SolvedGraph.solve(graph, analysis, calls, options);
  }

  /** Solves a problem on numbered nodes, and returns the fact of each. It has no calls to match. */
  public <T> IntFunction<T> solve(NumberedAnalysis<T> analysis) {
    return NumberedEquations.solve(analysis, options);
  }
}
