package dev.settle.dataflow;

import dev.settle.dataflow.dense.DenseEquations;
import dev.settle.dataflow.dense.PointExplainer;
import dev.settle.dataflow.engine.Options;
import dev.settle.dataflow.explain.Explainer;
import dev.settle.dataflow.incremental.Patcher;
import dev.settle.dataflow.incremental.Updater;
import dev.settle.dataflow.index.Index;
import dev.settle.dataflow.index.OpInstances;
import dev.settle.dataflow.sparse.OpEquations;
import dev.settle.dataflow.sparse.SparseProblem;
import dev.settle.dataflow.sparse.Stages;
import dev.settle.graph.Block;
import dev.settle.graph.Edits;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import java.util.ConcurrentModificationException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.function.BinaryOperator;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The facts that a {@link Solver} found. They stay readable while the graph is edited, as a pass
 * needs, and go on describing the graph as it was until {@link #update} is called.
 *
 * <p>Several threads may read a solution, provided that none updates it.
 */
public final class Solution {
  /** The version of a solution whose last update failed. No graph has it. */
  private static final long BROKEN = -1;

  private final OpGraph graph;
  private final Options options;
  private SparseProblem problem;
  private @Nullable Patcher patcher;
  private long version;
  private boolean rebuilt;

  /** The visits that the problem had before the latest update. */
  private long earlierVisits;

  Solution(OpGraph graph, Index.Key key, Stages stages, Options options) {
    this.graph = graph;
    this.options = options;
    this.version = graph.version();
    this.problem = new SparseProblem(Index.of(graph, key), stages, Analysis::rules, options);
    problem.solve();
  }

  /**
   * Returns the names of the ops whose flow had to be assumed, in order. Such an op holds regions,
   * branches, ends a body or may call, and neither its dialect nor the graph's {@code FlowTable}
   * says how. Whatever goes into it is taken to come out anywhere, which is safe but imprecise.
   */
  public SortedSet<String> opsOfUnknownFlow() {
    return problem.index().opsOfUnknownFlow();
  }

  /**
   * Returns whether an analysis was solved with each call matched to its return. Under {@link
   * Solver#withAllContexts} a {@linkplain Analysis#distributive distributive} one is, unless it
   * helps to decide branches or is in a cycle of analyses that read each other.
   */
  public boolean matchesCalls(OpAnalysis<?> analysis) {
    return problem.tabulationOf(analysis).isPresent();
  }

  /** Returns the graph that was solved. */
  public OpGraph graph() {
    return graph;
  }

  /**
   * Returns the fact of a value, joined over its contexts. A value in dead code has bottom, and
   * {@link #isReachable(Value)} tells it from one that is reached. For an analysis with a {@link
   * Merging}, contexts are alternatives: the fact is what all those that reach the value agree on.
   *
   * @throws IllegalArgumentException if the analysis or the value was no part of the solve
   */
  public <T> T get(Analysis<T> analysis, Value value) {
    OpEquations<T> equations = problem.equationsOf(analysis);
    if (problem.index().key().depth() == 0 && problem.index().has(value)) {
      return equations.get(problem.index().rootNode(value));
    }
    return overContexts(equations, countedNodes(equations, value));
  }

  /**
   * Returns the fact of a value where an op uses it, as the guards that hold there {@linkplain
   * Analysis#refining narrow} it. It is bottom if the op is dead.
   *
   * @throws IllegalArgumentException if the analysis or the use was no part of the solve
   */
  public <T> T get(Analysis<T> analysis, Use use) {
    OpEquations<T> equations = problem.equationsOf(analysis);
    return overContexts(equations, nodes(analysis, use));
  }

  /** Returns a value's nodes in the contexts that reach it or give it a fact. */
  private IntList countedNodes(OpEquations<?> equations, Value value) {
    return nodes(value)
        .select(
            node -> isReachable(value, node) || !equations.get(node).equals(equations.bottom()));
  }

  /** Returns the fact that holds whichever of a value's contexts a run is in. */
  private static <T> T overContexts(OpEquations<T> equations, IntList nodes) {
    BinaryOperator<T> either =
        equations.analysis().merging().map(Merging::common).orElse(equations::join);
    return nodes
        .primitiveStream()
        .mapToObj(equations::get)
        .reduce(either)
        .orElseGet(equations::bottom);
  }

  /**
   * Returns the fact of a value in each context that reaches it or gives it one, which {@link #get}
   * combines. A context is the calls that lead to the value's function, innermost last, and is
   * empty for an entry point.
   */
  public <T> Map<List<Op>, T> byContext(Analysis<T> analysis, Value value) {
    OpEquations<T> equations = problem.equationsOf(analysis);
    Map<List<Op>, T> facts = new LinkedHashMap<>();
    countedNodes(equations, value)
        .forEach(node -> facts.put(problem.index().callers(node), equations.get(node)));
    return facts;
  }

  /**
   * Returns the fact just before an op runs, joined over its contexts. It is bottom in dead code.
   *
   * @throws IllegalArgumentException if the analysis or the op was no part of the solve
   */
  public <T> T before(DenseAnalysis<T> analysis, Op op) {
    DenseEquations<T> equations = problem.equationsOf(analysis);
    return instances(op)
        .injectInto(equations.bottom(), (fact, at) -> equations.join(fact, equations.before(at)));
  }

  /** Is {@link #before} for when the op has ended, with all that it runs. */
  public <T> T after(DenseAnalysis<T> analysis, Op op) {
    DenseEquations<T> equations = problem.equationsOf(analysis);
    return instances(op)
        .injectInto(equations.bottom(), (fact, at) -> equations.join(fact, equations.after(at)));
  }

  /** Is {@link #before} for the start of a block. */
  public <T> T atEntry(DenseAnalysis<T> analysis, Block block) {
    DenseEquations<T> equations = problem.equationsOf(analysis);
    IntList points = problem.index().controlFlow().pointsOf(block);
    if (points.isEmpty()) {
      throw new IllegalArgumentException(block + " was not in the graph that was solved");
    }
    return points.injectInto(
        equations.bottom(), (fact, at) -> equations.join(fact, equations.atEntry(at)));
  }

  /**
   * Returns a shortest chain from each origin of the fact before an op. A chain has a step for its
   * origin, for each jump, and for each op that changed what it follows.
   *
   * @param part the part of the fact to explain, or the lattice's top for all of it
   * @throws ConcurrentModificationException if the graph was edited since the solve or update
   */
  public <T> List<List<PointStep<T>>> whyBefore(DenseAnalysis<T> analysis, Op op, T part) {
    requireCurrent();
    return new PointExplainer<>(problem.equationsOf(analysis)).explain(instances(op), true, part);
  }

  /** Is {@link #whyBefore} for the fact after an op. */
  public <T> List<List<PointStep<T>>> whyAfter(DenseAnalysis<T> analysis, Op op, T part) {
    requireCurrent();
    return new PointExplainer<>(problem.equationsOf(analysis)).explain(instances(op), false, part);
  }

  private IntList instances(Op op) {
    if (!problem.index().has(op)) {
      throw new IllegalArgumentException(op + " was not in the graph that was solved");
    }
    return problem.index().instances(op);
  }

  /** Returns whether any run may execute the op. For a function, ask about an op in its body. */
  public boolean isReachable(Op op) {
    return instances(op)
        .anySatisfy(
            instance -> problem.reach().isOpen(problem.index().instances().point(instance)));
  }

  /** Returns whether any run may compute the value. */
  public boolean isReachable(Value value) {
    return nodes(value).anySatisfy(node -> isReachable(value, node));
  }

  private boolean isReachable(Value value, int node) {
    return problem.reach().arrives(node)
        && problem.reach().isOpen(problem.index().pointOf(value, node));
  }

  private IntList nodes(Value value) {
    if (!problem.index().has(value)) {
      throw new IllegalArgumentException(value + " was not in the graph that was solved");
    }
    return problem.index().nodes(value);
  }

  /** Returns the nodes that an analysis reads at a use, in the contexts that reach it. */
  private IntList nodes(Analysis<?> analysis, Use use) {
    Index index = problem.index();
    OpInstances instances = index.instances();
    if (!index.has(use.user()) || !index.isOperand(use)) {
      throw new IllegalArgumentException(use + " was not in the graph that was solved");
    }
    boolean isRefined = analysis.refinement().isPresent();
    return index
        .instances(use.user())
        .select(instance -> problem.reach().isOpen(instances.point(instance)))
        .collectInt(instance -> instances.operandPort(instance, use.index()), new IntArrayList())
        .collectInt(isRefined ? instances::readNode : instances::node, new IntArrayList());
  }

  /**
   * Returns a shortest chain of steps from each origin of a value's fact to the value. Those that
   * are needed to account for the whole fact come first. A fact that is bottom has no origin. A
   * two-way analysis is solved again to answer, and gives only the chains that are needed.
   *
   * <p>If the solve {@linkplain #matchesCalls matched calls}, so does each chain, and a step holds
   * the part of the fact that the chain follows. A way through a function that has over 100 steps
   * is listed only once: at its other calls, the return follows straight on the call.
   *
   * @throws ConcurrentModificationException if the graph was edited since the solve or update
   */
  public <T> List<Chain<T>> why(Analysis<T> analysis, Value value) {
    requireCurrent();
    IntList nodes = nodesToExplain(analysis, value);
    return nodes.isEmpty() ? List.of() : explain(analysis, nodes);
  }

  /**
   * Returns the first chains that {@link #why(Analysis, Value)} gives, for every value at once. The
   * time and the space are in proportion to the program, times the number of chains asked for.
   *
   * @param needed the most chains for a value, of those that are needed to account for its fact
   * @param spare the most chains for a value beyond those
   * @return the forest, which describes this solution until it is updated and is for one thread, or
   *     nothing if the solve {@linkplain #matchesCalls matched calls}: such chains depend on where
   *     they end, so ask for one value at a time
   * @throws ConcurrentModificationException if the graph was edited since the solve or update
   */
  public <T> Optional<ChainForest<T>> whyAll(Analysis<T> analysis, int needed, int spare) {
    requireCurrent();
    if (matchesCalls(analysis)) {
      return Optional.empty();
    }
    Explainer<T> explainer = new Explainer<>(problem.equationsOf(analysis));
    return Optional.of(
        explainer.explainAll(graph.values(), it -> nodesToExplain(analysis, it), needed, spare));
  }

  /** Contexts that are alternatives may each have a fact, and still share none. */
  private <T> IntList nodesToExplain(Analysis<T> analysis, Value value) {
    boolean hasFact = !get(analysis, value).equals(analysis.lattice().bottom());
    return hasFact ? nodes(value) : new IntArrayList(0);
  }

  /** Is {@link #why(Analysis, Value)} for the fact at a use. A guard that narrows it is a step. */
  public <T> List<Chain<T>> why(Analysis<T> analysis, Use use) {
    requireCurrent();
    return explain(analysis, nodes(analysis, use));
  }

  private <T> List<Chain<T>> explain(Analysis<T> analysis, IntList nodes) {
    return problem
        .tabulationOf(analysis)
        .map(matched -> matched.why(nodes))
        .orElseGet(() -> new Explainer<>(problem.equationsOf(analysis)).explain(nodes));
  }

  /**
   * Returns the join of the decisions on which it depends whether, and how often, an op runs, as
   * {@link Inputs#control} does. It is bottom if the op is dead.
   *
   * @throws IllegalStateException unless the analysis is {@link Analysis#withControlDependence}
   */
  public <T> T control(Analysis<T> analysis, Op op) {
    OpEquations<T> equations = problem.equationsOf(analysis);
    return controlNodes(equations, op)
        .injectInto(equations.bottom(), (fact, node) -> equations.join(fact, equations.get(node)));
  }

  /**
   * Is {@link #why(Analysis, Value)} for an op's {@link #control}. A chain ends at a condition, so
   * a branch that decides by no value has none.
   */
  public <T> List<Chain<T>> whyControl(Analysis<T> analysis, Op op) {
    requireCurrent();
    return explain(analysis, controlNodes(problem.equationsOf(analysis), op));
  }

  private IntList controlNodes(OpEquations<?> equations, Op op) {
    Index index = problem.index();
    if (!index.has(op)) {
      throw new IllegalArgumentException(op + " was not in the graph that was solved");
    }
    return index
        .instances(op)
        .select(instance -> problem.reach().isOpen(index.instances().point(instance)))
        .collectInt(equations.terms()::controlNode, new IntArrayList())
        .select(node -> node >= 0);
  }

  private void requireCurrent() {
    if (version != graph.version()) {
      throw new ConcurrentModificationException("the graph was edited: call update() first");
    }
  }

  /**
   * Runs {@code edit}, which may change the graph in any way, and brings this solution up to date.
   * It then equals a fresh solve, having visited only what the edit may affect. If the graph was
   * also edited outside this method, everything is solved again.
   *
   * <p>Adding, erasing, moving or rewiring plain ops, and rewiring what a terminator or a call
   * hands on, takes time in proportion to the effect, once the first such edit has set up tables
   * for it. An edit that changes flow takes time in proportion to the graph. {@link #wasRebuilt}
   * says which.
   *
   * @return this solution
   */
  public Solution update(Runnable edit) {
    boolean wasCurrent = version == graph.version();
    version = BROKEN;
    Edits.Log log = graph.track(edit, problem.index());
    Patcher current = patcher == null ? new Patcher(problem, options) : patcher;
    patcher = current;
    earlierVisits = allVisits();
    rebuilt = !wasCurrent || !current.catchUp(log);
    if (rebuilt) {
      // More edits are likely to follow, and only an index that is not shared can be patched.
      Index index = Index.unshared(graph, problem.index().key());
      SparseProblem next = new SparseProblem(index, problem.stages(), Analysis::rules, options);
      if (wasCurrent && !current.hasPatched()) {
        Updater.solveAfter(problem, next, log.touched());
      } else {
        next.solve();
      }
      problem = next;
      patcher = null;
      earlierVisits = 0;
    }
    version = graph.version();
    return this;
  }

  /**
   * Returns whether the latest update indexed the whole graph again. It does so:
   *
   * <ul>
   *   <li>when an edit changes a region, a call, a branch or the ops just behind its condition;
   *   <li>at the first edit to structure, if another solve has used the same index;
   *   <li>after so many edits that they amount to an eighth of the graph;
   *   <li>at every edit to structure, if an analysis is dense, two-way, matches all calls, has
   *       control dependence or is in a cycle of analyses that read each other.
   * </ul>
   */
  public boolean wasRebuilt() {
    return rebuilt;
  }

  /** Returns the number of visits that the solve, or the latest update, made. */
  public long visits() {
    return allVisits() - earlierVisits;
  }

  private long allVisits() {
    return problem.visits() + (patcher == null ? 0 : patcher.visits());
  }
}
