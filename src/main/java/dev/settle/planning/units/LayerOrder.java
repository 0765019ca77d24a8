package dev.settle.planning.units;

import dev.settle.graph.algo.DepthFirst;
import dev.settle.graph.algo.IntGraph;
import dev.settle.graph.algo.TopologicalOrder;
import dev.settle.planning.Edge;
import dev.settle.planning.Problem;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A topological order of a training pipeline in which each unit of the backward pass stands by the
 * last forward unit that it reads. A cut then parts few saved tensors from their readers.
 */
public final class LayerOrder {
  /** A read of less than this part of the mean, such as a shape, says nothing about its layer. */
  private static final double SMALL_READ = 0.01;

  private LayerOrder() {}

  /** Returns the order of the units, or nothing if no backward unit reads a forward one. */
  public static Optional<int[]> of(Pipeline pipeline) {
    Units units = pipeline.units;
    Problem problem = units.problem;
    BitSet forward = new BitSet();
    IntStream.range(0, problem.taskCount())
        .filter(task -> !problem.task(task).backward())
        .forEach(task -> forward.set(units.unitOf[task]));
    List<Edge> reads =
        problem.edges().stream()
            .filter(edge -> forward.get(units.unitOf[edge.source()]))
            .filter(edge -> !forward.get(units.unitOf[edge.target()]))
            .toList();
    if (reads.isEmpty()) {
      return Optional.empty();
    }
    double mean = reads.stream().mapToDouble(edge -> edge.tensor().bytes()).sum() / reads.size();
    int[] rank = forwardRanks(pipeline, forward);
    BitSet ranked = (BitSet) forward.clone();
    for (Edge edge : reads) {
      if (edge.tensor().bytes() >= SMALL_READ * mean) {
        int reader = units.unitOf[edge.target()];
        ranked.set(reader);
        rank[reader] = Math.max(rank[reader], rank[units.unitOf[edge.source()]]);
      }
    }
    for (int unit : Orders.depthFirst(pipeline.predecessors)) {
      for (int predecessor : pipeline.predecessors[unit]) {
        if (!forward.get(unit) && !forward.get(predecessor)) {
          rank[unit] = Math.max(rank[unit], rank[predecessor]);
        }
      }
    }
    // Any other unit comes only when one that is listed needs it.
    int[] roots = Orders.rising(rank.length, unit -> ranked.get(unit) ? rank[unit] : rank.length);
    return Optional.of(new DepthFirst(IntGraph.of(pipeline.predecessors), roots).postorder());
  }

  /** Returns each unit's place in a depth-first order of the forward pass alone, or -1. */
  private static int[] forwardRanks(Pipeline pipeline, BitSet forward) {
    int[][] predecessors = new int[pipeline.units.count][];
    for (int unit = 0; unit < predecessors.length; unit++) {
      int[] all = forward.get(unit) ? pipeline.predecessors[unit] : new int[0];
      predecessors[unit] = Arrays.stream(all).filter(forward::get).toArray();
    }
    int[] rank = TopologicalOrder.positions(Orders.depthFirst(predecessors));
    Arrays.setAll(rank, unit -> forward.get(unit) ? rank[unit] : -1);
    return rank;
  }
}
