package dev.settle.dataflow;

import dev.settle.lattice.Lattice;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * A dataflow problem on any directed JGraphT graph, such as a control-flow or call graph. Every
 * vertex is visited, so a backward problem also covers a loop with no exit.
 *
 * @param name what messages call the analysis
 * @param direction whether facts follow the edges or go against them
 * @param lattice the facts
 * @param transfer gives the fact that leaves a vertex from the join of those that enter it. It must
 *     be pure and monotone.
 * @param boundary gives what enters a vertex from outside the graph
 * @param edgeTransfer gives what an edge makes of the fact that it carries
 * @param <V> the type of a vertex
 * @param <E> the type of an edge
 * @param <T> the type of a fact
 */
public record GraphAnalysis<V, E, T>(
    String name,
    Direction direction,
    Lattice<T> lattice,
    BiFunction<V, T, T> transfer,
    Function<V, T> boundary,
    BiFunction<E, T, T> edgeTransfer) {

  /** Returns a problem whose facts follow the edges, with nothing entering from outside. */
  public static <V, E, T> GraphAnalysis<V, E, T> forward(
      String name, Lattice<T> lattice, BiFunction<V, T, T> transfer) {
    return of(name, Direction.FORWARD, lattice, transfer);
  }

  /** Returns a problem whose facts go against the edges, with nothing entering from outside. */
  public static <V, E, T> GraphAnalysis<V, E, T> backward(
      String name, Lattice<T> lattice, BiFunction<V, T, T> transfer) {
    return of(name, Direction.BACKWARD, lattice, transfer);
  }

  private static <V, E, T> GraphAnalysis<V, E, T> of(
      String name, Direction direction, Lattice<T> lattice, BiFunction<V, T, T> transfer) {
    return new GraphAnalysis<>(
        name, direction, lattice, transfer, vertex -> lattice.bottom(), (edge, fact) -> fact);
  }

  /** Returns this problem with {@code fact} entering each vertex from outside. */
  public GraphAnalysis<V, E, T> boundary(Function<V, T> fact) {
    return new GraphAnalysis<>(name, direction, lattice, transfer, fact, edgeTransfer);
  }

  /** Returns this problem with edges that change the facts they carry. */
  public GraphAnalysis<V, E, T> along(BiFunction<E, T, T> carry) {
    return new GraphAnalysis<>(name, direction, lattice, transfer, boundary, carry);
  }
}
