package dev.settle.dataflow;

import dev.settle.lattice.Lattice;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;

/**
 * A dataflow problem as one equation for each of the nodes 0 to {@code size() - 1}. It suits a tool
 * that holds its graph in arrays: a solve builds no index, and makes no object for a node or an
 * edge. It has no direction, since each equation says what it reads, and no contexts, {@code why}
 * or {@code update}.
 *
 * @param <T> the type of a fact
 */
public interface NumberedAnalysis<T> {
  /** Returns what messages call the analysis. */
  String name();

  /** Returns the lattice of facts. */
  Lattice<T> lattice();

  /** Returns the number of nodes. */
  int size();

  /** Lists every node whose fact {@link #transfer} may read for {@code node}. */
  void inputs(int node, IntConsumer to);

  /**
   * Returns the right-hand side of a node's equation. It must be monotone, and give equal answers
   * for equal facts. A node on no cycle is asked once, after all its inputs.
   */
  T transfer(int node, IntFunction<T> facts);

  /** Names a node for a message. */
  default String describe(int node) {
    return "node " + node;
  }
}
