package dev.settle.dataflow.vertex;

import dev.settle.dataflow.GraphChain;
import java.util.BitSet;
import java.util.List;

/**
 * Analyses that are solved together, after all others that they read. Sets of vertices are given by
 * their numbers in the stage's own snapshot.
 */
interface Stage<V, E> {
  List<VertexTerms<V, E, ?>> members();

  void solve();

  /** Solves again where the functions changed, and returns the vertices whose facts did. */
  BitSet repair(BitSet changed);

  /**
   * Solves in place of the same stage on an earlier graph, and returns the vertices whose facts or
   * contexts may differ from those there.
   */
  BitSet solveAfter(Stage<V, E> earlier, BitSet changed);

  /** Returns the chains to some nodes of a member, with what may be several from one vertex. */
  <T> List<GraphChain<V, T>> why(VertexTerms<V, E, T> member, int[] nodes, T part);

  long visits();
}
