package dev.settle.dataflow;

import java.util.List;
import java.util.function.Function;

/**
 * A directed graph as a list of vertices and a list of edges. It suits a tool that has its own
 * objects for both, since it costs far less to build than a JGraphT graph. The lists are not
 * copied, so {@link GraphSolution#update} sees changes to them.
 *
 * @param vertices no two of which are equal
 * @param edges whose ends are all among the vertices. A solve is quickest if they come in the order
 *     of their sources.
 * @param source gives the vertex that an edge leaves
 * @param target gives the vertex that an edge enters
 * @param <V> the type of a vertex
 * @param <E> the type of an edge
 */
public record ListedGraph<V, E>(
    List<V> vertices, List<E> edges, Function<E, V> source, Function<E, V> target) {}
