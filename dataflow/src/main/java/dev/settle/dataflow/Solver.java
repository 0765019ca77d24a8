package dev.settle.dataflow;

import dev.settle.graph.OpGraph;
import java.util.List;
import java.util.OptionalLong;
import org.jgrapht.Graph;

/**
 * Solves analyses to a fixpoint: the least one, unless the lattice widens.
 *
 * <p>A solver is only its options. It is immutable, and any number of threads may solve one graph
 * at once, provided that none edits it. A solve that cannot finish throws {@link SolverException}.
 */
public final class Solver {
  private static final int DEFAULT_BUDGET = 10_000;

  private final int context;
  private final boolean local;
  private final boolean checked;
  private final int budget;
  private final OptionalLong seed;

  /** Makes a solver with the default options. */
  public Solver() {
    this(0, false, false, DEFAULT_BUDGET, OptionalLong.empty());
  }

  private Solver(int context, boolean local, boolean checked, int budget, OptionalLong seed) {
    this.context = context;
    this.local = local;
    this.checked = checked;
    this.budget = budget;
    this.seed = seed;
  }

  /**
   * Returns a solver that keeps the callers of a function apart, by the last {@code depth} calls
   * that lead to it. The default, 0, joins them all.
   */
  public Solver withContext(int depth) {
    if (depth < 0) {
      throw new IllegalArgumentException("the depth of context cannot be negative: " + depth);
    }
    return new Solver(depth, local, checked, budget, seed);
  }

  /**
   * Returns a solver that follows no call. Every function is then an entry point, and a call's
   * results come from the transfer function, as if its callee were only declared.
   */
  public Solver withinFunctions() {
    return new Solver(context, true, checked, budget, seed);
  }

  /** Returns a slower solver that stops at a transfer function that is not monotone. */
  public Solver checked() {
    return new Solver(context, local, true, budget, seed);
  }

  /** Returns a solver that gives up once one fact has changed so often. The default is 10,000. */
  public Solver withBudget(int changes) {
    if (changes < 1) {
      throw new IllegalArgumentException("the budget must be positive: " + changes);
    }
    return new Solver(context, local, checked, changes, seed);
  }

  /**
   * Returns a slower solver that visits values in a random order, for testing. A lawful analysis
   * that does not widen gives the same answer in every order.
   */
  public Solver shuffled(long randomSeed) {
    return new Solver(context, local, checked, budget, OptionalLong.of(randomSeed));
  }

  /**
   * Solves the analyses, and all that they read. If any of them decides branches, all see only the
   * code that it leaves reachable.
   */
  public Solution solve(OpGraph graph, Analysis<?>... analyses) {
    return new Solution(this, graph, Stages.of(List.of(analyses)));
  }

  /** Solves a problem on any directed JGraphT graph. */
  public <V, E, T> GraphSolution<V, T> solve(Graph<V, E> graph, GraphAnalysis<V, E, T> analysis) {
    VertexEquations<V, E, T> equations = new VertexEquations<>(graph, analysis, checked);
    fixpoint(equations.schedule(), List.of(equations)).solve();
    return equations;
  }

  int context() {
    return context;
  }

  boolean isLocal() {
    return local;
  }

  boolean isChecked() {
    return checked;
  }

  Fixpoint fixpoint(Schedule schedule, List<? extends Equations<?>> systems) {
    Schedule order = seed.isPresent() ? schedule.shuffled(seed.getAsLong()) : schedule;
    return new Fixpoint(order, systems, budget);
  }
}
