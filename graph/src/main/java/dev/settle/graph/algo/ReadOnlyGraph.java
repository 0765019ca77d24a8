package dev.settle.graph.algo;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Supplier;
import org.jgrapht.GraphType;
import org.jgrapht.graph.AbstractGraph;
import org.jgrapht.graph.DefaultGraphType;
import org.jspecify.annotations.Nullable;

/**
 * A directed JGraphT graph that is a view of a program. JGraphT's methods that add or remove are
 * not supported: an operand cannot be left without a value, so edits go through {@code Builder},
 * {@code Op} and {@code Use}.
 *
 * @param <V> the type of a vertex
 * @param <E> the type of an edge
 */
public abstract class ReadOnlyGraph<V, E> extends AbstractGraph<V, E> {
  private static final GraphType TYPE = DefaultGraphType.directedPseudograph().asUnweighted();

  /** For Settle's own views. */
  protected ReadOnlyGraph() {}

  @Override
  public Set<E> edgesOf(V vertex) {
    Set<E> edges = new LinkedHashSet<>(incomingEdgesOf(vertex));
    edges.addAll(outgoingEdgesOf(vertex));
    return edges;
  }

  @Override
  public @Nullable Set<E> getAllEdges(V source, V target) {
    if (!containsVertex(source) || !containsVertex(target)) {
      return null;
    }
    Set<E> edges = new LinkedHashSet<>(incomingEdgesOf(target));
    edges.removeIf(edge -> !getEdgeSource(edge).equals(source));
    return edges;
  }

  @Override
  public @Nullable E getEdge(V source, V target) {
    Set<E> edges = getAllEdges(source, target);
    return edges == null || edges.isEmpty() ? null : edges.iterator().next();
  }

  @Override
  public int inDegreeOf(V vertex) {
    return incomingEdgesOf(vertex).size();
  }

  @Override
  public int outDegreeOf(V vertex) {
    return outgoingEdgesOf(vertex).size();
  }

  @Override
  public int degreeOf(V vertex) {
    return inDegreeOf(vertex) + outDegreeOf(vertex);
  }

  @Override
  public GraphType getType() {
    return TYPE;
  }

  @Override
  public double getEdgeWeight(E edge) {
    return DEFAULT_EDGE_WEIGHT;
  }

  @Override
  public @Nullable Supplier<V> getVertexSupplier() {
    return null;
  }

  @Override
  public @Nullable Supplier<E> getEdgeSupplier() {
    return null;
  }

  @Override
  public void setEdgeWeight(E edge, double weight) {
    throw new UnsupportedOperationException("an op graph has no weights: use AsWeightedGraph");
  }

  @Override
  public V addVertex() {
    throw editThroughOps();
  }

  @Override
  public boolean addVertex(V vertex) {
    throw editThroughOps();
  }

  @Override
  public boolean removeVertex(V vertex) {
    throw editThroughOps();
  }

  @Override
  public E addEdge(V source, V target) {
    throw editThroughOps();
  }

  @Override
  public boolean addEdge(V source, V target, E edge) {
    throw editThroughOps();
  }

  @Override
  public E removeEdge(V source, V target) {
    throw editThroughOps();
  }

  @Override
  public boolean removeEdge(E edge) {
    throw editThroughOps();
  }

  private static UnsupportedOperationException editThroughOps() {
    return new UnsupportedOperationException("edit an op graph through Builder, Op and Use");
  }
}
