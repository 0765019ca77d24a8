package dev.settle.dataflow.vertex;

import dev.settle.dataflow.ListedGraph;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.eclipse.collections.impl.map.mutable.primitive.ObjectIntHashMap;
import org.jgrapht.Graph;
import org.jgrapht.GraphTests;
import org.jspecify.annotations.Nullable;

/** A graph as it was at one moment, with its vertices and edges numbered. */
final class Snapshot<V, E> {
  /** Up to this many vertices, a search of the list is quicker than making a map. */
  private static final int FEW = 8;

  final List<V> vertices;
  final List<E> edges;
  final int[] sources;
  final int[] targets;
  private final @Nullable ObjectIntHashMap<V> numbers;

  Snapshot(ListedGraph<V, E> graph) {
    vertices = new ArrayList<>(graph.vertices());
    edges = new ArrayList<>(graph.edges());
    numbers = vertices.size() > FEW ? new ObjectIntHashMap<>(vertices.size()) : null;
    for (int i = 0; i < vertices.size(); i++) {
      V vertex = vertices.get(i);
      if ((numbers == null ? vertices.indexOf(vertex) : numbers.getIfAbsentPut(vertex, i)) != i) {
        throw new IllegalArgumentException("the graph lists the vertex " + vertex + " twice");
      }
    }
    sources = numberEnds(graph.source());
    targets = numberEnds(graph.target());
  }

  /** Lists the edges by their targets, which is quicker than going through the edge set. */
  static <V, E> Snapshot<V, E> of(Graph<V, E> graph) {
    GraphTests.requireDirected(graph);
    List<V> vertices = new ArrayList<>(graph.vertexSet());
    List<E> edges = new ArrayList<>(vertices.size());
    for (V vertex : vertices) {
      graph.incomingEdgesOf(vertex).forEach(edges::add);
    }
    return new Snapshot<>(
        new ListedGraph<>(vertices, edges, graph::getEdgeSource, graph::getEdgeTarget));
  }

  /** Most edges end just after where the one before them did, and so need no look-up. */
  private int[] numberEnds(Function<E, V> end) {
    int[] ends = new int[edges.size()];
    int next = 0;
    for (int edge = 0; edge < ends.length; edge++) {
      V vertex = end.apply(edges.get(edge));
      ends[edge] = next < vertices.size() && vertices.get(next) == vertex ? next : find(vertex);
      if (ends[edge] < 0) {
        throw new IllegalArgumentException(
            "the graph lacks the vertex " + vertex + " of its edge " + edges.get(edge));
      }
      next = ends[edge] + 1;
    }
    return ends;
  }

  /** Returns the number of a vertex, or -1 if the graph lacked it. */
  int find(V vertex) {
    return numbers == null ? vertices.indexOf(vertex) : numbers.getIfAbsent(vertex, -1);
  }

  int number(V vertex) {
    int number = find(vertex);
    if (number < 0) {
      throw new IllegalArgumentException(vertex + " was not in the graph that was solved");
    }
    return number;
  }

  boolean isSameAs(Snapshot<V, E> other) {
    return vertices.equals(other.vertices)
        && edges.equals(other.edges)
        && Arrays.equals(sources, other.sources)
        && Arrays.equals(targets, other.targets);
  }
}
