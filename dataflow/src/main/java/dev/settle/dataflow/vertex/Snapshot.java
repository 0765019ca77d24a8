package dev.settle.dataflow.vertex;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.map.mutable.primitive.ObjectIntHashMap;
import org.jgrapht.Graph;
import org.jgrapht.GraphTests;

/** A JGraphT graph as it was at one moment, with its vertices and edges numbered. */
final class Snapshot<V, E> {
  final List<V> vertices;
  final List<E> edges = new ArrayList<>();
  final int[] sources;
  final int[] targets;
  private final ObjectIntHashMap<V> numbers;

  Snapshot(Graph<V, E> graph) {
    GraphTests.requireDirected(graph);
    vertices = new ArrayList<>(graph.vertexSet());
    numbers = new ObjectIntHashMap<>(vertices.size());
    vertices.forEach(vertex -> numbers.put(vertex, numbers.size()));
    IntArrayList from = new IntArrayList(vertices.size());
    IntArrayList to = new IntArrayList(vertices.size());
    // Going by vertex is quicker than the edge set, and spares a look-up of each edge's target.
    for (int target = 0; target < vertices.size(); target++) {
      for (E edge : graph.incomingEdgesOf(vertices.get(target))) {
        edges.add(edge);
        from.add(number(graph.getEdgeSource(edge)));
        to.add(target);
      }
    }
    sources = from.toArray();
    targets = to.toArray();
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
