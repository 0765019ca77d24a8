package dev.settle.planning.bounds.latency;

import static java.lang.Double.POSITIVE_INFINITY;

import dev.settle.planning.Edge;
import dev.settle.planning.Problem;
import dev.settle.planning.Tensor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;

/**
 * The tasks between two consecutive cut vertices, its <em>entry</em> and its <em>exit</em>, both
 * included. They are numbered as nodes in topological order, and a set of nodes is a bit mask.
 *
 * <p>The entry costs nothing here, because it is the exit of the segment before. A few side inputs
 * may follow it as <em>optional</em> nodes. Those have no edges and take no time outside a block,
 * since they could have run long before, but their reader's block then pays for their tensor.
 */
final class Segment {
  static final int MOST_NODES = Long.SIZE - 1;

  /** The entry of the first segment, which stands for the start of time. */
  static final int NO_TASK = -1;

  /** A pin that is in no block of the segment. */
  private static final long ELSEWHERE = 1L << MOST_NODES;

  /** An accelerator pays {@code cost} if it holds some of the {@code pins} but not all. */
  record Net(long pins, double cost) {}

  final int[] tasks;
  final long all;
  final long[] predecessors;
  final long[] successors;
  final double[] cpuTime;
  final double[] acceleratorTime;
  final double[] size;
  final List<Net> nets = new ArrayList<>();

  /** The optional nodes, which are numbered from 1. */
  final long optional;

  /** The nodes that each shares an edge, a side input or a group with. */
  private final long[] neighbours;

  /**
   * Makes the segment of {@code coreTasks} and the {@code edges} among them.
   *
   * @param sideInputs edges from outside the core, of which the first {@code optionals} get nodes.
   *     The others count with their time alone.
   */
  Segment(
      CoreCosts costs, int[] coreTasks, List<Edge> edges, List<Edge> sideInputs, int optionals) {
    IntArrayList list = IntArrayList.newListWith(coreTasks[0]);
    sideInputs.subList(0, optionals).forEach(edge -> list.add(edge.source()));
    list.addAll(Arrays.copyOfRange(coreTasks, 1, coreTasks.length));
    tasks = list.toArray();
    all = (1L << tasks.length) - 1;
    optional = ((1L << optionals) - 1) << 1;
    predecessors = new long[tasks.length];
    successors = new long[tasks.length];
    neighbours = new long[tasks.length];
    cpuTime = new double[tasks.length];
    acceleratorTime = new double[tasks.length];
    size = new double[tasks.length];
    for (int node = 1; node < tasks.length; node++) {
      cpuTime[node] = node <= optionals ? 0 : costs.cpuTime(tasks[node]);
      acceleratorTime[node] = costs.acceleratorTime(tasks[node]);
      size[node] = costs.size(tasks[node]);
    }
    connect(costs, edges, list);
    sideInputs.forEach(edge -> addSideInput(costs, edge, list));
    keepGroupsWhole(costs.problem);
  }

  private void connect(CoreCosts costs, List<Edge> edges, IntArrayList nodes) {
    Map<Tensor, Long> pins = new LinkedHashMap<>();
    for (Edge edge : edges) {
      int source = nodes.indexOf(edge.source());
      int target = nodes.indexOf(edge.target());
      predecessors[target] |= 1L << source;
      successors[source] |= 1L << target;
      long elsewhere = costs.isAlwaysSent(edge.tensor()) ? ELSEWHERE : 0;
      pins.merge(edge.tensor(), join(source, target) | elsewhere, (a, b) -> a | b);
    }
    pins.forEach((tensor, set) -> nets.add(new Net(set, costs.transfer(tensor))));
  }

  private void addSideInput(CoreCosts costs, Edge edge, IntArrayList nodes) {
    int source = nodes.indexOf(edge.source());
    int target = nodes.indexOf(edge.target());
    double transfer = costs.transfer(edge.tensor());
    if (source >= 0) {
      nets.add(new Net(join(source, target), transfer));
    } else {
      acceleratorTime[target] += Math.min(transfer, costs.acceleratorTime(edge.source()));
    }
  }

  /** Makes two nodes neighbours, and returns the set of them. */
  private long join(int node, int other) {
    neighbours[node] |= 1L << other;
    neighbours[other] |= 1L << node;
    return 1L << node | 1L << other;
  }

  /** Makes it infinitely dear for an accelerator to hold only a part of a group. */
  private void keepGroupsWhole(Problem problem) {
    Map<Integer, Long> groups = new LinkedHashMap<>();
    for (int node = tasks[0] == NO_TASK ? 1 : 0; node < tasks.length; node++) {
      long members = groups.merge(problem.group(tasks[node]), 1L << node, (a, b) -> a | b);
      for (long rest = members; rest != 0; rest &= rest - 1) {
        join(node, Long.numberOfTrailingZeros(rest));
      }
    }
    groups.values().stream()
        .filter(members -> Long.bitCount(members) > 1)
        .forEach(members -> nets.add(new Net(members, POSITIVE_INFINITY)));
  }

  int exit() {
    return tasks.length - 1;
  }

  /** Returns whether the core has nothing between the entry and the exit. */
  boolean isOneEdge() {
    return Long.bitCount(all & ~optional) == 2;
  }

  /** Returns what an accelerator pays for running these nodes and for their transfers. */
  double load(long nodes) {
    double load = sum(acceleratorTime, nodes);
    for (Net net : nets) {
      if ((net.pins & nodes) != 0 && (net.pins & ~nodes) != 0) {
        load += net.cost;
      }
    }
    return load;
  }

  static double sum(double[] values, long nodes) {
    double sum = 0;
    for (long rest = nodes; rest != 0; rest &= rest - 1) {
      sum += values[Long.numberOfTrailingZeros(rest)];
    }
    return sum;
  }

  /** Returns a time that no finite way through the segment exceeds. */
  double longestTime() {
    double running =
        Arrays.stream(new double[][] {cpuTime, acceleratorTime})
            .flatMapToDouble(Arrays::stream)
            .filter(Double::isFinite)
            .sum();
    return running
        + nets.stream()
            .mapToDouble(net -> net.cost * Long.bitCount(net.pins))
            .filter(Double::isFinite)
            .sum();
  }

  /**
   * Lists the sets that hold the entry but not the exit, and every predecessor of their members. It
   * stops soon after {@code most} of them.
   */
  long[] ideals(int most) {
    LongArrayList ideals = LongArrayList.newListWith(1L);
    for (int node = 1; node < exit() && ideals.size() <= most; node++) {
      for (int i = ideals.size() - 1; i >= 0; i--) {
        if ((predecessors[node] & ~ideals.get(i)) == 0) {
          ideals.add(ideals.get(i) | 1L << node);
        }
      }
    }
    return ideals.toArray();
  }

  /**
   * Returns the first <em>branch</em> of {@code nodes}: a part that shares no tensor and no group
   * with the rest, unless that also has a pin outside {@code nodes}. An accelerator pays at least
   * as much for its share of a branch as it would with no other branch there.
   */
  long firstBranch(long nodes) {
    long branch = Long.lowestOneBit(nodes);
    for (long open = branch; open != 0; ) {
      long found = neighbours[Long.numberOfTrailingZeros(open)] & nodes & ~branch;
      branch |= found;
      open = (open & (open - 1)) | found;
    }
    return branch;
  }
}
