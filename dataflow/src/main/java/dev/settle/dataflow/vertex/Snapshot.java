package dev.settle.dataflow.vertex;

import java.util.Arrays;
import java.util.List;
import org.eclipse.collections.impl.map.mutable.primitive.ObjectIntHashMap;
import org.jgrapht.Graph;
import org.jgrapht.GraphTests;

/** A JGraphT graph as it was at one moment, with its vertices and edges numbered in its order. */
final class Snapshot<V, E> {
  final List<V> vertices;
  final List<E> edges;
  final int[] sources;
  final int[] targets;
  private final ObjectIntHashMap<V> numbers;

  Snapshot(Graph<V, E> graph) {
    GraphTests.requireDirected(graph);
    vertices = List.copyOf(graph.vertexSet());
    edges = List.copyOf(graph.edgeSet());
    numbers = new ObjectIntHashMap<>(vertices.size());
    vertices.forEach(vertex -> numbers.put(vertex, numbers.size()));
    sources = edges.stream().map(graph::getEdgeSource).mapToInt(this::number).toArray();
    targets = edges.stream().map(graph::getEdgeTarget).mapToInt(this::number).toArray();
  }

  /** Returns the number of a vertex, or -1 if the graph lacked it. */
  int find(V vertex) {
    return numbers.getIfAbsent(vertex, -1);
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
