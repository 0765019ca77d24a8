package dev.settle.dataflow;

import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import java.util.ConcurrentModificationException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.collections.api.list.primitive.IntList;

/**
 * The facts that a {@link Solver} found. They stay readable while the graph is edited, as a pass
 * needs, and go on describing the graph as it was until {@link #update} is called.
 *
 * <p>Several threads may read a solution, provided that none updates it.
 */
public final class Solution {
  /** The version of a solution whose last update failed. No graph has it. */
  private static final long BROKEN = -1;

  private final Solver solver;
  private final OpGraph graph;
  private final Stages stages;
  private Run run;
  private long version;

  Solution(Solver solver, OpGraph graph, Stages stages) {
    this.solver = solver;
    this.graph = graph;
    this.stages = stages;
    this.version = graph.version();
    this.run = new Run(solver, stages, index());
    run.solve();
  }

  private Index index() {
    return Index.of(
        graph, new Index.Key(solver.context(), stages.isConditional(), solver.isLocal()));
  }

  /** Returns the graph that was solved. */
  public OpGraph graph() {
    return graph;
  }

  /**
   * Returns the fact of a value, joined over its contexts. A value in dead code has bottom, and
   * {@link #isReachable(Value)} tells it from one that is reached.
   *
   * @throws IllegalArgumentException if the analysis or the value was no part of the solve
   */
  public <T> T get(Analysis<T> analysis, Value value) {
    OpEquations<T> equations = run.equationsOf(analysis);
    if (solver.context() == 0 && run.index.has(value)) {
      return equations.get(value.id());
    }
    return nodes(value)
        .injectInto(equations.bottom, (fact, node) -> equations.join(fact, equations.get(node)));
  }

  /**
   * Returns the fact of a value in each context that reaches it or gives it one, so that their join
   * is what {@link #get} returns. A context is the calls that lead to the value's function,
   * innermost last, and is empty for an entry point.
   */
  public <T> Map<List<Op>, T> byContext(Analysis<T> analysis, Value value) {
    OpEquations<T> equations = run.equationsOf(analysis);
    Map<List<Op>, T> facts = new LinkedHashMap<>();
    nodes(value)
        .select(node -> isReachable(value, node) || !equations.get(node).equals(equations.bottom))
        .forEach(node -> facts.put(run.index.callers(node), equations.get(node)));
    return facts;
  }

  /** Returns whether any run may execute the op. For a function, ask about an op in its body. */
  public boolean isReachable(Op op) {
    if (!run.index.has(op)) {
      throw new IllegalArgumentException(op + " was not in the graph that was solved");
    }
    return run.index.sites(op).anySatisfy(site -> run.reach.isOpen(run.index.sites.gate(site)));
  }

  /** Returns whether any run may compute the value. */
  public boolean isReachable(Value value) {
    return nodes(value).anySatisfy(node -> isReachable(value, node));
  }

  private boolean isReachable(Value value, int node) {
    return run.reach.arrives(node) && run.reach.isOpen(run.index.gateOf(value, node));
  }

  private IntList nodes(Value value) {
    if (!run.index.has(value)) {
      throw new IllegalArgumentException(value + " was not in the graph that was solved");
    }
    return run.index.nodes(value);
  }

  /**
   * Returns a shortest chain of steps from each origin of a value's fact to the value. Those that
   * are needed to account for the whole fact come first. A fact that is bottom has no origin.
   *
   * @throws ConcurrentModificationException if the graph was edited since the solve or update
   */
  public <T> List<Chain<T>> why(Analysis<T> analysis, Value value) {
    if (version != graph.version()) {
      throw new ConcurrentModificationException("the graph was edited: call update() first");
    }
    return new Explainer<>(run.equationsOf(analysis)).explain(nodes(value));
  }

  /**
   * Runs {@code edit}, which may change the graph in any way, and brings this solution up to date.
   * It then equals a fresh solve, having visited only what the edit may affect. If the graph was
   * also edited outside this method, everything is solved again.
   *
   * @return this solution
   */
  public Solution update(Runnable edit) {
    boolean wasCurrent = version == graph.version();
    version = BROKEN;
    Set<Op> touched = graph.track(edit);
    Index index = index();
    if (wasCurrent && index == run.index) {
      run.repair(touched);
    } else {
      Run next = new Run(solver, stages, index);
      if (wasCurrent) {
        next.solveAfter(run, touched);
      } else {
        next.solve();
      }
      run = next;
    }
    version = graph.version();
    return this;
  }

  /** Returns the number of visits that the solve, or the latest update, made. */
  public long visits() {
    return run.visits();
  }
}
