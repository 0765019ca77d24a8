package dev.settle.graph.algo;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.set.mutable.primitive.IntHashSet;

/**
 * Finds cycles to show as evidence. A cycle is an array of distinct nodes, in which each has an
 * edge to the next, and the last to the first.
 */
public final class Cycles {
  private Cycles() {}

  /**
   * Returns one cycle from each strongly connected component that has any, by rising first node.
   * Each is the one that {@link #reachedFrom} finds from the component's least node.
   */
  public static List<int[]> onePerComponent(IntGraph graph) {
    StrongComponents components = new StrongComponents(graph, IntUnaryOperator.identity());
    int[] labels = components.labels();
    BitSet cyclic = new BitSet();
    components.cyclic().stream().forEach(position -> cyclic.set(components.order()[position]));
    BitSet shown = new BitSet();
    List<int[]> cycles = new ArrayList<>();
    for (int least : cyclic.stream().toArray()) {
      int label = labels[least];
      if (!shown.get(label)) {
        shown.set(label);
        cycles.add(reachedFrom(graph, least, node -> labels[node] == label));
      }
    }
    cycles.sort(Comparator.comparingInt(cycle -> cycle[0]));
    return cycles;
  }

  /**
   * Walks from {@code start}, always along the first edge to a node that is {@code within}, and
   * returns the cycle that the walk closes, starting with the node that it met twice.
   *
   * @throws IllegalArgumentException if the walk comes to a node that has no such edge
   */
  public static int[] reachedFrom(IntGraph graph, int start, IntPredicate within) {
    IntArrayList walk = new IntArrayList();
    IntHashSet seen = new IntHashSet();
    int node = start;
    while (seen.add(node)) {
      walk.add(node);
      node = firstNeighbour(graph, node, within);
    }
    return Arrays.copyOfRange(walk.toArray(), walk.indexOf(node), walk.size());
  }

  private static int firstNeighbour(IntGraph graph, int node, IntPredicate within) {
    for (int edge = graph.start(node); edge < graph.end(node); edge++) {
      if (within.test(graph.neighbour(edge))) {
        return graph.neighbour(edge);
      }
    }
    throw new IllegalArgumentException("the walk ends at node " + node + " without a cycle");
  }
}
