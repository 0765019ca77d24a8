package dev.settle.planning.search;

import static java.lang.Double.POSITIVE_INFINITY;

import dev.settle.graph.algo.EdgeList;
import dev.settle.planning.Edge;
import dev.settle.planning.Plan;
import dev.settle.planning.Problem;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * The latency objective. It keeps the set of edges that are not inside one accelerator, so that
 * finding the longest path of blocks takes time in proportion to those alone.
 */
final class LatencyState extends State {
  /** A move seldom leaves less than this part of the latency, so a larger penalty rules it out. */
  private static final double LIKELY_LEAST = 0.96;

  private final LoadTable table;
  private final int deviceCount;
  private final boolean[] accelerated;

  /** Edge e runs from {@code source[e]} to {@code target[e]}, or to itself for a lone task. */
  private final int[] source;

  private final int[] target;
  private final int[][] edgesOfUnit;
  private final BitSet open = new BitSet();

  /** The block of each task: its accelerator, or the number of devices plus the task. */
  private final int[] block;

  private final double[] duration;
  private final IntArrayList moved = new IntArrayList();
  private final boolean[] stale;
  private final BlockGraph graph;
  private double latency;

  LatencyState(SearchGraph searchGraph, Plan start) {
    super(searchGraph, start);
    Problem problem = searchGraph.problem;
    table = new LoadTable(searchGraph, device);
    deviceCount = problem.deviceCount();
    accelerated = new boolean[deviceCount];
    IntStream.range(0, deviceCount).forEach(d -> accelerated[d] = problem.device(d).accelerator());
    int[] lone =
        IntStream.range(0, problem.taskCount())
            .filter(task -> problem.inputs(task).isEmpty() && problem.outputs(task).isEmpty())
            .toArray();
    source =
        IntStream.concat(problem.edges().stream().mapToInt(Edge::source), Arrays.stream(lone))
            .toArray();
    target =
        IntStream.concat(problem.edges().stream().mapToInt(Edge::target), Arrays.stream(lone))
            .toArray();
    EdgeList edges = new EdgeList(units.count);
    for (int edge = 0; edge < source.length; edge++) {
      edges.add(units.unitOf[source[edge]], edge);
      edges.add(units.unitOf[target[edge]], edge);
    }
    edgesOfUnit = edges.toSortedRows();
    block = new int[problem.taskCount()];
    duration = new double[deviceCount + block.length];
    graph = new BlockGraph(duration.length, source.length);
    stale = new boolean[units.count];
    IntStream.range(0, units.count).forEach(this::markStale);
  }

  @Override
  void shifted(int unit, int from, int to) {
    table.shift(unit, from, to);
    markStale(unit);
  }

  private void markStale(int unit) {
    if (!stale[unit]) {
      stale[unit] = true;
      moved.add(unit);
    }
  }

  @Override
  double energy(double limit) {
    double penalty = penalty();
    if (latency * LIKELY_LEAST * penalty > limit) {
      return POSITIVE_INFINITY;
    }
    catchUp();
    graph.clear();
    for (int d = 0; d < deviceCount; d++) {
      duration[d] = accelerated[d] ? table.load[d] : 0;
      graph.addBlock(d);
    }
    for (int edge = open.nextSetBit(0); edge >= 0; edge = open.nextSetBit(edge + 1)) {
      graph.addEdge(block[source[edge]], block[target[edge]]);
    }
    double longest = graph.longestPath(duration);
    if (longest * penalty <= limit) {
      latency = longest;
    }
    return longest * penalty;
  }

  /** Brings the blocks and the open edges up to date with the units that have moved. */
  private void catchUp() {
    for (int i = 0; i < moved.size(); i++) {
      int unit = moved.get(i);
      int on = device[unit];
      stale[unit] = false;
      for (int task : units.tasks[unit]) {
        block[task] = accelerated[on] ? on : deviceCount + task;
        duration[deviceCount + task] = searchGraph.problem.time(task, on);
      }
      for (int edge : edgesOfUnit[unit]) {
        int from = block[source[edge]];
        open.set(edge, from != block[target[edge]] || from >= deviceCount);
      }
    }
    moved.clear();
  }

  @Override
  double value() {
    return penalty() > 1 ? POSITIVE_INFINITY : latency;
  }
}
