package dev.settle.dataflow.dense;

import dev.settle.dataflow.DenseAnalysis;
import dev.settle.dataflow.Direction;
import dev.settle.dataflow.OpAnalysis;
import dev.settle.dataflow.checked.JoinCheck;
import dev.settle.dataflow.checked.MonotonicityCheck;
import dev.settle.dataflow.dense.PointGraph.Kind;
import dev.settle.dataflow.engine.Equations;
import dev.settle.dataflow.engine.Failures;
import dev.settle.dataflow.index.Index;
import dev.settle.graph.Op;
import dev.settle.graph.algo.IntGraph;
import dev.settle.lattice.Cell;
import dev.settle.lattice.ChangeResult;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import org.eclipse.collections.api.set.primitive.IntSet;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * One dense analysis on one op graph: a program point's fact is the join of what its open edges
 * give it.
 *
 * @param <T> the type of a fact
 */
public final class DenseEquations<T> extends Equations<T> {
  private final DenseAnalysis<T> analysis;
  private final Direction direction;
  private final Index index;
  private final PointGraph graph;
  private final IntGraph incoming;
  private final IntPredicate isReached;
  private final PointInputs inputs;
  private final List<Dependency> onOthers = new ArrayList<>();
  private final @Nullable MonotonicityCheck<T> monotonicity;
  private final @Nullable JoinCheck<T> joinLaws;

  /**
   * Sets up equations whose facts are all bottom.
   *
   * @param isReached says whether a control point is open
   * @param others gives the equations of an analysis that this one reads
   */
  public DenseEquations(
      DenseAnalysis<T> analysis,
      Index index,
      IntPredicate isReached,
      Function<OpAnalysis<?>, Equations<?>> others,
      boolean checked) {
    super(analysis.name(), analysis.lattice(), PointGraph.of(index, analysis).size());
    this.analysis = analysis;
    this.direction = analysis.direction();
    this.index = index;
    this.graph = PointGraph.of(index, analysis);
    this.incoming = graph.incoming(direction);
    this.isReached = isReached;
    this.inputs = new PointInputs(analysis, index, graph, others);
    this.monotonicity = checked ? new MonotonicityCheck<>(name(), lattice(), this::print) : null;
    this.joinLaws = checked ? new JoinCheck<>(name(), lattice(), this::print) : null;
  }

  public DenseAnalysis<T> analysis() {
    return analysis;
  }

  /** Returns what equations that read no others must share to have the same schedule. */
  public Object shape() {
    return List.of(graph, direction);
  }

  /** Returns the fact before an op instance. */
  public T before(int instance) {
    return isReached(instance) ? get(graph.before[instance]) : bottom();
  }

  /** Returns the fact after an op instance. */
  public T after(int instance) {
    return isReached(instance) ? get(graph.after[instance]) : bottom();
  }

  /** Returns the fact at the entry of the block that has a control point. */
  public T atEntry(int point) {
    return isReached.test(point) ? get(graph.entries[point]) : bottom();
  }

  /** Adds the nodes before and after an op instance to a list. */
  public void addNodesAt(int instance, IntArrayList nodes) {
    nodes.with(graph.before[instance], graph.after[instance]);
  }

  /** Returns whether the node before or after an op instance is one of a set. */
  public boolean isAt(int instance, IntSet nodes) {
    return nodes.contains(graph.before[instance]) || nodes.contains(graph.after[instance]);
  }

  boolean isReached(int instance) {
    return isReached.test(index.instances().point(instance));
  }

  /**
   * Declares that the transfer function reads equations that are solved together with these.
   *
   * @param read lists the nodes of {@code source} that it may read at an op instance
   */
  public void readTogether(Equations<?> source, IntGraph.Rows read) {
    onOthers.add(
        dependency(
            source,
            (edge, row) -> {
              if (graph.kind(edge) == Kind.TRANSFER) {
                read.addNeighbours(graph.instance(edge), row);
              }
            }));
  }

  /** Declares that reachability is solved together with these, and has a node for each point. */
  public void awaitPoints(Equations<?> reach, IntUnaryOperator nodeOfPoint) {
    onOthers.add(
        dependency(reach, (edge, row) -> row.add(nodeOfPoint.applyAsInt(graph.point(edge)))));
  }

  private Dependency dependency(Equations<?> source, IntGraph.Rows ofEdge) {
    IntGraph.Rows ofNode =
        (node, row) -> {
          for (int at = incoming.start(node); at < incoming.end(node); at++) {
            ofEdge.addNeighbours(incoming.neighbour(at), row);
          }
        };
    return new Dependency(source, IntGraph.of(size(), size(), ofNode));
  }

  @Override
  protected List<Dependency> dependencies() {
    List<Dependency> all = new ArrayList<>(onOthers);
    all.add(
        dependency(
            this,
            (edge, row) -> {
              if (source(edge) != PointGraph.OUTSIDE) {
                row.add(source(edge));
              }
            }));
    return all;
  }

  /** Returns the nodes whose equations involve some op instances, or wait for some points. */
  public IntArrayList staleNodes(BitSet instances, BitSet points) {
    if (monotonicity != null) {
      monotonicity.forget();
    }
    IntArrayList stale = new IntArrayList();
    for (int edge = 0; edge < graph.edgeCount(); edge++) {
      boolean isStale = instances.get(graph.instance(edge)) || points.get(graph.point(edge));
      if (isStale && graph.to(edge, direction) != PointGraph.OUTSIDE) {
        stale.add(graph.to(edge, direction));
      }
    }
    return stale;
  }

  @Override
  protected ChangeResult joinInto(Cell<T> cell, int node) {
    T fact = evaluate(node);
    if (joinLaws != null) {
      joinLaws.observe(cell.get(), fact);
    }
    return cell.join(fact);
  }

  @Override
  protected T evaluate(int node) {
    return joinEdges(incoming.start(node), incoming.end(node));
  }

  /** Joins by halves, since a large fact differs less from a neighbour than from all before it. */
  private T joinEdges(int start, int end) {
    if (end - start <= 1) {
      return start == end ? bottom() : given(incoming.neighbour(start));
    }
    int middle = (start + end) >>> 1;
    return join(joinEdges(start, middle), joinEdges(middle, end));
  }

  /** Joins two facts, without looking into one whose partner is bottom. */
  public T join(T a, T b) {
    if (joinLaws != null) {
      joinLaws.observe(a, b);
    }
    if (a.equals(bottom())) {
      return b;
    }
    return b.equals(bottom()) ? a : lattice().join(a, b);
  }

  private T given(int edge) {
    if (!isOpen(edge)) {
      return bottom();
    }
    T input = input(edge);
    Kind kind = graph.kind(edge);
    if (monotonicity != null && (kind == Kind.TRANSFER || kind == Kind.JUMP)) {
      monotonicity.observe(edge, op(edge), List.of(input), facts -> apply(edge, facts.get(0)));
    }
    return apply(edge, input);
  }

  boolean isOpen(int edge) {
    return isReached.test(graph.point(edge));
  }

  int source(int edge) {
    return graph.from(edge, direction);
  }

  T input(int edge) {
    return source(edge) == PointGraph.OUTSIDE ? bottom() : get(source(edge));
  }

  Op op(int edge) {
    return index.instances().op(graph.instance(edge));
  }

  /** Returns what an edge makes of a fact. */
  T apply(int edge, T fact) {
    try {
      T result =
          switch (graph.kind(edge)) {
            case COPY -> fact;
            case BOUNDARY -> analysis.factAt(op(edge));
            case JUMP -> analysis.jumpTransfer().apply(graph.jump(edge), fact);
            case TRANSFER ->
                analysis.transfer().apply(op(edge), fact, inputs.at(graph.instance(edge)));
          };
      return Objects.requireNonNull(result, "a fact cannot be null");
    } catch (RuntimeException failure) {
      throw Failures.thrownBy(name(), op(edge), failure);
    }
  }

  PointGraph graph() {
    return graph;
  }

  IntGraph incoming() {
    return incoming;
  }

  @Override
  protected boolean replacesFacts() {
    return true;
  }

  @Override
  protected boolean runsBackward() {
    return direction == Direction.BACKWARD;
  }

  @Override
  protected boolean mergesPaths(int node) {
    return incoming.end(node) - incoming.start(node) > 1;
  }

  @Override
  protected String print(T fact) {
    return analysis.print(index.graph(), fact);
  }

  @Override
  protected String describe(int node) {
    return incoming.start(node) == incoming.end(node)
        ? "a program point"
        : "the point at " + op(incoming.neighbour(incoming.start(node)));
  }
}
