package dev.settle.properties.generators;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Tuple;
import org.jgrapht.Graph;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.DirectedPseudograph;

/** Generators of JGraphT graphs. */
public final class Digraphs {
  private static final int MOST_VERTICES = 10;

  private Digraphs() {}

  /** Returns directed graphs on the given vertices, with any loops and parallel edges. */
  public static <V> Arbitrary<Graph<V, DefaultEdge>> of(Arbitrary<V> vertices) {
    Arbitrary<Integer> ends = Arbitraries.integers().between(0, MOST_VERTICES - 1);
    return Combinators.combine(
            vertices.list().ofMinSize(1).ofMaxSize(MOST_VERTICES),
            ends.tuple2().list().ofMaxSize(2 * MOST_VERTICES))
        .as(Digraphs::connect);
  }

  private static <V> Graph<V, DefaultEdge> connect(
      List<V> vertices, List<Tuple.Tuple2<Integer, Integer>> edges) {
    Graph<V, DefaultEdge> graph = new DirectedPseudograph<>(DefaultEdge.class);
    vertices.forEach(graph::addVertex);
    for (Tuple.Tuple2<Integer, Integer> edge : edges) {
      graph.addEdge(
          vertices.get(edge.get1() % vertices.size()), vertices.get(edge.get2() % vertices.size()));
    }
    return graph;
  }
}
