package dev.settle.dataflow.vertex;

import dev.settle.dataflow.EdgeRole;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The graph that is solved: a <em>copy</em> of each vertex for each of its contexts, and an
 * <em>arc</em> for each edge between two copies. Arcs point as their edges do.
 */
sealed interface Expansion permits Expansion.Plain, CallStrings {
  int copyCount();

  int vertex(int copy);

  /** Returns the sites of the calls that lead to a copy, innermost last. */
  List<Object> context(int copy);

  /** Returns the copy of a vertex in a context, or -1 if there is none. */
  int copy(int vertex, List<Object> context);

  int[] copies(int vertex);

  int arcCount();

  int edge(int arc);

  int source(int arc);

  int target(int arc);

  /** Has one copy of each vertex, with its number. */
  final class Plain implements Expansion {
    private final Snapshot<?, ?> graph;

    /** The edge of each arc, or null if every edge is the arc of its own number. */
    private final int @Nullable [] edges;

    private Plain(Snapshot<?, ?> graph, int @Nullable [] edges) {
      this.graph = graph;
      this.edges = edges;
    }

    static Plain withAllEdges(Snapshot<?, ?> graph) {
      return new Plain(graph, null);
    }

    static Plain withLocalEdges(Snapshot<?, ?> graph, List<EdgeRole> roles) {
      return new Plain(
          graph,
          IntStream.range(0, roles.size())
              .filter(edge -> roles.get(edge) instanceof EdgeRole.Local)
              .toArray());
    }

    @Override
    public int copyCount() {
      return graph.vertices.size();
    }

    @Override
    public int vertex(int copy) {
      return copy;
    }

    @Override
    public List<Object> context(int copy) {
      return List.of();
    }

    @Override
    public int copy(int vertex, List<Object> context) {
      return vertex;
    }

    @Override
    public int[] copies(int vertex) {
      return new int[] {vertex};
    }

    @Override
    public int arcCount() {
      return edges == null ? graph.sources.length : edges.length;
    }

    @Override
    public int edge(int arc) {
      return edges == null ? arc : edges[arc];
    }

    @Override
    public int source(int arc) {
      return graph.sources[edge(arc)];
    }

    @Override
    public int target(int arc) {
      return graph.targets[edge(arc)];
    }
  }
}
