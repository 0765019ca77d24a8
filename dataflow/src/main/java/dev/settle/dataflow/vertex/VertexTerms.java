package dev.settle.dataflow.vertex;

import dev.settle.dataflow.Direction;
import dev.settle.dataflow.EdgeRole;
import dev.settle.dataflow.GraphAnalysis;
import dev.settle.dataflow.GraphFacts;
import dev.settle.graph.algo.IntGraph;
import dev.settle.lattice.Lattice;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The right-hand sides of one {@link GraphAnalysis}. Each copy of a vertex has two nodes, for the
 * facts before and after it, so that a loop is widened before its header's transfer.
 *
 * <p>A node's fact is the join of its terms. The term with the node's own number is the boundary,
 * where facts enter the vertex, or the transfer function, where they leave. The terms of the arcs
 * are numbered after those.
 */
final class VertexTerms<V, E, T> {
  final GraphAnalysis<V, E, T> analysis;
  final Lattice<T> lattice;
  final Snapshot<V, E> graph;
  final Expansion expansion;

  /** The role of each edge. It is empty if the analysis names no calls. */
  final List<EdgeRole> roles;

  private final GraphProblem<V, E> problem;
  private final List<GraphAnalysis<V, E, ?>> reads;
  private final boolean forward;
  private final int nodeCount;
  private IntFunction<T> facts;

  /** A tabulation never needs this. Every other stage asks for it before it solves. */
  private @Nullable IntGraph byNode;

  VertexTerms(
      GraphProblem<V, E> problem,
      GraphAnalysis<V, E, T> analysis,
      List<EdgeRole> roles,
      Expansion expansion) {
    this.problem = problem;
    this.analysis = analysis;
    this.lattice = analysis.lattice();
    this.graph = problem.graph;
    this.roles = roles;
    this.expansion = expansion;
    this.reads = analysis.reads();
    this.forward = analysis.direction() == Direction.FORWARD;
    this.nodeCount = 2 * expansion.copyCount();
    this.facts = node -> lattice.bottom();
  }

  /** Returns the terms of each node. */
  IntGraph byNode() {
    if (byNode == null) {
      byNode = groupByNode();
    }
    return byNode;
  }

  private IntGraph groupByNode() {
    IntGraph.Builder builder = new IntGraph.Builder(nodeCount());
    for (int term = 0; term < termCount(); term++) {
      builder.reserve(node(term), 1);
    }
    builder.open();
    for (int term = 0; term < termCount(); term++) {
      builder.add(node(term), term);
    }
    return builder.build();
  }

  static int nodeBefore(int copy) {
    return 2 * copy;
  }

  static int nodeAfter(int copy) {
    return 2 * copy + 1;
  }

  static int copyOf(int node) {
    return node / 2;
  }

  /** Returns the node of another copy that is on the same side as {@code node}. */
  static int onSideOf(int node, int copy) {
    return 2 * copy + node % 2;
  }

  int nodeCount() {
    return nodeCount;
  }

  int termCount() {
    return nodeCount() + expansion.arcCount();
  }

  /** Returns how many nodes {@link #addInputs} gives for all terms together. */
  int inputCount() {
    return expansion.copyCount() + expansion.arcCount() * (analysis.edgesSeeBothSides() ? 2 : 1);
  }

  boolean isForward() {
    return forward;
  }

  boolean isArc(int term) {
    return term >= nodeCount();
  }

  boolean isEntering(int node) {
    return (node % 2 == 0) == forward;
  }

  /** Returns the node that a term adds to. */
  int node(int term) {
    if (!isArc(term)) {
      return term;
    }
    int arc = term - nodeCount();
    return forward ? nodeBefore(expansion.target(arc)) : nodeAfter(expansion.source(arc));
  }

  /** Returns the node at which a term's fact is made: for an arc, the one that it leaves. */
  int home(int term) {
    if (!isArc(term)) {
      return term;
    }
    int arc = term - nodeCount();
    return forward ? nodeAfter(expansion.source(arc)) : nodeBefore(expansion.target(arc));
  }

  /** Adds the nodes of this analysis that a term reads. */
  void addInputs(int term, IntArrayList to) {
    if (isArc(term)) {
      to.add(home(term));
    }
    if (isArc(term) ? analysis.edgesSeeBothSides() : !isEntering(term)) {
      to.add(home(term) ^ 1);
    }
  }

  int[] inputs(int term) {
    IntArrayList inputs = new IntArrayList(2);
    addInputs(term, inputs);
    return inputs.toArray();
  }

  /** Returns whether a term is a boundary, which is the one kind that reads no fact at all. */
  boolean isBoundary(int term) {
    return !isArc(term) && isEntering(term);
  }

  /** Returns the terms of some vertices, and of the edges that start or end at them. */
  IntArrayList termsAt(BitSet vertices) {
    IntArrayList found = new IntArrayList();
    for (int term = 0; term < termCount(); term++) {
      if (vertices.get(vertexNumber(node(term))) || vertices.get(vertexNumber(home(term)))) {
        found.add(term);
      }
    }
    return found;
  }

  E edge(int arcTerm) {
    return graph.edges.get(expansion.edge(arcTerm - nodeCount()));
  }

  /** Returns a term's role as facts meet it: going backward, they enter a callee by its return. */
  EdgeRole flowRole(int term) {
    if (!isArc(term) || roles.isEmpty()) {
      return EdgeRole.LOCAL;
    }
    EdgeRole role = roles.get(expansion.edge(term - nodeCount()));
    if (!forward && role instanceof EdgeRole.Call call) {
      return new EdgeRole.Return(call.site());
    }
    return !forward && role instanceof EdgeRole.Return back ? new EdgeRole.Call(back.site()) : role;
  }

  int vertexNumber(int node) {
    return expansion.vertex(copyOf(node));
  }

  V vertex(int node) {
    return graph.vertices.get(vertexNumber(node));
  }

  /** Returns what a term gives if the nodes that it reads have these facts. */
  T apply(int term, IntFunction<T> given) {
    int home = home(term);
    T fact;
    if (isArc(term)) {
      T leaving = given.apply(home);
      T entering = analysis.edgesSeeBothSides() ? given.apply(home ^ 1) : leaving;
      T before = forward ? entering : leaving;
      T after = forward ? leaving : entering;
      fact = analysis.edgeTransfer().apply(edge(term), before, after, othersAt(copyOf(home)));
    } else if (isEntering(term)) {
      fact = analysis.boundary().apply(vertex(term));
    } else {
      fact = analysis.transfer().apply(vertex(term), given.apply(term ^ 1), othersAt(copyOf(home)));
    }
    return Objects.requireNonNull(fact, "a fact cannot be null");
  }

  /** Returns what a term gives by itself. */
  T generated(int term) {
    return apply(term, node -> lattice.bottom());
  }

  /** Names the vertex or the edge whose function a term runs. */
  Object place(int term) {
    return isArc(term) ? edge(term) : vertex(term);
  }

  String describe(int node) {
    List<Object> context = expansion.context(copyOf(node));
    String side = node % 2 == 0 ? "the start of " : "the end of ";
    return side + vertex(node) + (context.isEmpty() ? "" : ", called from " + context);
  }

  /** Says where the facts are kept, by the stage that solves for them. */
  void keepFactsIn(IntFunction<T> store) {
    facts = store;
  }

  T fact(int node) {
    return facts.apply(node);
  }

  /** Returns the nodes of a vertex in all its contexts, on the side of node {@code side}. */
  int[] nodes(int vertex, int side) {
    int[] nodes = expansion.copies(vertex);
    for (int i = 0; i < nodes.length; i++) {
      nodes[i] = onSideOf(side, nodes[i]);
    }
    return nodes;
  }

  /** Returns the fact of a vertex, on the side of node {@code side}, joined over its contexts. */
  T factAt(int vertex, int side) {
    return expansion instanceof Expansion.Plain
        ? fact(onSideOf(side, vertex))
        : joined(nodes(vertex, side));
  }

  /** Returns the join of the facts of some nodes, of which there is at least one. */
  T joined(int[] nodes) {
    T fact = fact(nodes[0]);
    for (int i = 1; i < nodes.length; i++) {
      fact = lattice.join(fact, fact(nodes[i]));
    }
    return fact;
  }

  /** Returns the nodes of {@code other} whose facts are read for a node of this analysis. */
  int[] counterparts(VertexTerms<V, E, ?> other, int node) {
    return other.expansion == expansion ? new int[] {node} : other.nodes(vertexNumber(node), node);
  }

  private GraphFacts othersAt(int copy) {
    return reads.isEmpty() ? GraphFacts.NONE : new Others(copy);
  }

  private final class Others implements GraphFacts {
    private final int copy;

    Others(int copy) {
      this.copy = copy;
    }

    @Override
    public <U> U before(GraphAnalysis<?, ?, U> other) {
      return read(other, nodeBefore(copy));
    }

    @Override
    public <U> U after(GraphAnalysis<?, ?, U> other) {
      return read(other, nodeAfter(copy));
    }

    private <U> U read(GraphAnalysis<?, ?, U> other, int node) {
      if (!reads.contains(other)) {
        return GraphFacts.NONE.before(other);
      }
      VertexTerms<V, E, U> source = problem.termsOf(other);
      return source.expansion == expansion
          ? source.fact(node)
          : source.factAt(vertexNumber(node), node);
    }
  }
}
