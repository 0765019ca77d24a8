package dev.settle.dataflow.dense;

import dev.settle.dataflow.Direction;
import dev.settle.dataflow.GraphAnalysis;
import dev.settle.dataflow.GraphSolution;
import dev.settle.dataflow.checked.JoinCheck;
import dev.settle.dataflow.checked.MonotonicityCheck;
import dev.settle.dataflow.engine.Equations;
import dev.settle.graph.algo.IntGraph;
import dev.settle.lattice.Cell;
import dev.settle.lattice.ChangeResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.eclipse.collections.impl.map.mutable.primitive.ObjectIntHashMap;
import org.jgrapht.Graph;
import org.jgrapht.GraphTests;
import org.jspecify.annotations.Nullable;

/**
 * A {@link GraphAnalysis} on a snapshot of a JGraphT graph. Each vertex has two nodes, for the fact
 * that enters it and the one that leaves, so that a loop is widened before its header's transfer.
 */
public final class VertexEquations<V, E, T> extends Equations<T> implements GraphSolution<V, T> {
  private final GraphAnalysis<V, E, T> analysis;
  private final boolean forward;
  private final List<V> vertices;
  private final ObjectIntHashMap<V> numbers = new ObjectIntHashMap<>();
  private final IntGraph inputs;

  /** The edge behind each of {@link #inputs}, or null for the one inside a vertex. */
  private final List<@Nullable E> edges = new ArrayList<>();

  private final @Nullable MonotonicityCheck<T> check;
  private final @Nullable JoinCheck<T> joinLaws;

  public VertexEquations(Graph<V, E> graph, GraphAnalysis<V, E, T> analysis, boolean checked) {
    super(analysis.name(), analysis.lattice(), 2 * graph.vertexSet().size());
    GraphTests.requireDirected(graph);
    this.analysis = analysis;
    this.forward = analysis.direction() == Direction.FORWARD;
    this.vertices = new ArrayList<>(graph.vertexSet());
    this.check = checked ? new MonotonicityCheck<>(name(), lattice(), Object::toString) : null;
    this.joinLaws = checked ? new JoinCheck<>(name(), lattice(), Object::toString) : null;
    vertices.forEach(vertex -> numbers.put(vertex, numbers.size()));
    inputs =
        IntGraph.of(
            size(),
            size(),
            (node, to) -> {
              V vertex = vertices.get(node / 2);
              if (!isEntering(node)) {
                to.add(node ^ 1);
                edges.add(null);
                return;
              }
              for (E edge :
                  forward ? graph.incomingEdgesOf(vertex) : graph.outgoingEdgesOf(vertex)) {
                to.add(
                    forward
                        ? nodeAfter(graph.getEdgeSource(edge))
                        : nodeBefore(graph.getEdgeTarget(edge)));
                edges.add(edge);
              }
            });
  }

  private int nodeBefore(V vertex) {
    if (!numbers.containsKey(vertex)) {
      throw new IllegalArgumentException(vertex + " was not in the graph that was solved");
    }
    return 2 * numbers.get(vertex);
  }

  private int nodeAfter(V vertex) {
    return nodeBefore(vertex) + 1;
  }

  private boolean isEntering(int node) {
    return (node % 2 == 0) == forward;
  }

  @Override
  protected List<Dependency> dependencies() {
    return List.of(new Dependency(this, inputs));
  }

  @Override
  protected boolean runsBackward() {
    return !forward;
  }

  @Override
  protected ChangeResult joinInto(Cell<T> cell, int node) {
    V vertex = vertices.get(node / 2);
    if (!isEntering(node)) {
      UnaryOperator<T> transfer = fact -> analysis.transfer().apply(vertex, fact);
      return join(cell, apply(inputs.start(node), vertex, transfer));
    }
    ChangeResult result = join(cell, analysis.boundary().apply(vertex));
    for (int input = inputs.start(node); input < inputs.end(node); input++) {
      E edge = Objects.requireNonNull(edges.get(input));
      UnaryOperator<T> transfer = fact -> analysis.edgeTransfer().apply(edge, fact);
      result = result.or(join(cell, apply(input, edge, transfer)));
    }
    return result;
  }

  private ChangeResult join(Cell<T> cell, T fact) {
    if (joinLaws != null) {
      joinLaws.observe(cell.get(), fact);
    }
    return cell.join(fact);
  }

  private T apply(int input, Object place, UnaryOperator<T> function) {
    T given = get(inputs.neighbour(input));
    T fact = Objects.requireNonNull(function.apply(given), "a fact cannot be null");
    if (check != null) {
      check.observe(input, place, List.of(given), facts -> function.apply(facts.get(0)));
    }
    return fact;
  }

  @Override
  protected String describe(int node) {
    return (node % 2 == 0 ? "the start of " : "the end of ") + vertices.get(node / 2);
  }

  @Override
  public T before(V vertex) {
    return get(nodeBefore(vertex));
  }

  @Override
  public T after(V vertex) {
    return get(nodeAfter(vertex));
  }
}
