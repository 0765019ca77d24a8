package dev.settle.graph.flow;

import dev.settle.graph.Attributes;
import dev.settle.graph.Func;
import dev.settle.graph.IrNode;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Trait;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.algo.ReadOnlyGraph;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import org.jgrapht.Graph;
import org.jgrapht.graph.MaskSubgraph;
import org.jspecify.annotations.Nullable;

/**
 * How data and control pass through a program: a JGraphT graph of its ops, values and blocks, with
 * a guard on each {@link FlowEdge}. A path follows branches, yields and calls, and does not match a
 * call with its own return. {@link #dataFlow} leaves control out.
 *
 * <p>It is a view. {@link #flowOf} looks only at one op, and the first JGraphT query indexes only
 * the ops that have a flow. Ask {@link #of} again after an edit. Any number of threads may read it.
 */
public final class FlowGraph extends ReadOnlyGraph<IrNode, FlowEdge> implements OpGraph.Cache {
  /** The keys under which a graph caches its flow. */
  private enum Scope {
    WHOLE_PROGRAM,
    WITHIN_FUNCTIONS
  }

  private final OpGraph graph;
  private final FlowTable table;
  private final boolean followsCalls;
  private final UnknownOps unknownOps;
  private @Nullable FlowAdjacency adjacency;

  private FlowGraph(OpGraph graph, Scope scope) {
    this.graph = graph;
    this.table = FlowTable.of(graph);
    this.followsCalls = scope == Scope.WHOLE_PROGRAM;
    this.unknownOps = new UnknownOps(graph, table, followsCalls);
  }

  /** Returns the flow of a program as it is now. */
  public static FlowGraph of(OpGraph graph) {
    return of(graph, Scope.WHOLE_PROGRAM);
  }

  /** Returns the flow of a program if no call is followed, as if every callee had no body. */
  public static FlowGraph withinFunctions(OpGraph graph) {
    return of(graph, Scope.WITHIN_FUNCTIONS);
  }

  private static FlowGraph of(OpGraph graph, Scope scope) {
    return graph.cached(scope, FlowGraph.class, () -> new FlowGraph(graph, scope));
  }

  /** Returns the program. */
  public OpGraph program() {
    return graph;
  }

  /** Returns the flow of an op, or nothing if it only computes its results from its operands. */
  public Optional<Flow> flowOf(Op op) {
    Optional<OpFlow> declared = table.get(op);
    if (declared.isEmpty()) {
      return unknownOps.flowOf(op);
    }
    return Optional.of(FlowRecorder.record(op, declared.get(), followsCalls, unknownOps));
  }

  /** Returns the flow of an op, if its kind declares one. */
  public Optional<Flow.Declared> declaredBy(Op op) {
    Optional<OpFlow> declared = table.get(op);
    return declared.isEmpty()
        ? Optional.empty()
        : Optional.of(FlowRecorder.record(op, declared.get(), followsCalls, unknownOps));
  }

  /** Returns a view with only the edges that pass data. */
  public Graph<IrNode, FlowEdge> dataFlow() {
    return new MaskSubgraph<>(this, vertex -> false, edge -> !edge.passesData());
  }

  /** Flow never depends on a device, nor on the attributes of a plain op that names no function. */
  @Override
  public boolean isOutdatedBy(Op op, String attribute, Attributes before) {
    return !attribute.equals(Op.DEVICE)
        && (table.get(op).isPresent()
            || !op.regions().isEmpty()
            || !before.symbols().equals(op.attributes().symbols())
            || isReadFromAfar(op)
            || givesTensorPredicate(op));
  }

  /** Which values a guard tests depends on whether the ops behind it only copy a predicate. */
  private static boolean givesTensorPredicate(Op op) {
    return op.resultCount() == 1 && op.result(0).type().equals(Type.tensor(Types.I1));
  }

  /** A fold may read the op that a symbol names, and a flow the constant that an operand is. */
  private boolean isReadFromAfar(Op op) {
    return op.attributes().has(Func.SYMBOL_NAME)
        || (op.has(Trait.CONSTANT)
            && op.results().stream()
                .flatMap(result -> result.uses().stream())
                .flatMap(use -> table.get(use.user()).stream())
                .anyMatch(OpFlow::readsConstants));
  }

  private synchronized FlowAdjacency adjacency() {
    if (adjacency == null) {
      adjacency = new FlowAdjacency(this);
    }
    return adjacency;
  }

  @Override
  public Set<IrNode> vertexSet() {
    return adjacency().vertices();
  }

  @Override
  public Set<FlowEdge> edgeSet() {
    Set<FlowEdge> edges = new LinkedHashSet<>();
    vertexSet().forEach(vertex -> edges.addAll(incomingEdgesOf(vertex)));
    return edges;
  }

  @Override
  public boolean containsVertex(@Nullable IrNode vertex) {
    return vertex != null && adjacency().contains(vertex);
  }

  @Override
  public boolean containsEdge(@Nullable FlowEdge edge) {
    return edge != null
        && containsVertex(edge.target())
        && incomingEdgesOf(edge.target()).contains(edge);
  }

  @Override
  public IrNode getEdgeSource(FlowEdge edge) {
    return edge.source();
  }

  @Override
  public IrNode getEdgeTarget(FlowEdge edge) {
    return edge.target();
  }

  @Override
  public Set<FlowEdge> incomingEdgesOf(IrNode vertex) {
    assertVertexExist(vertex);
    return adjacency().incoming(vertex);
  }

  @Override
  public Set<FlowEdge> outgoingEdgesOf(IrNode vertex) {
    assertVertexExist(vertex);
    return adjacency().outgoing(vertex);
  }
}
