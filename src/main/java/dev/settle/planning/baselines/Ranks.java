package dev.settle.planning.baselines;

import dev.settle.graph.algo.TopologicalOrder;
import dev.settle.planning.Edge;
import dev.settle.planning.Link;
import dev.settle.planning.Problem;
import dev.settle.planning.units.Orders;
import dev.settle.planning.units.TaskEdges;
import java.util.Arrays;

/** The priorities of HEFT and CPOP: longest paths, with each cost averaged over the devices. */
final class Ranks {
  private final Problem problem;
  private final double[] meanTime;
  private final Link meanLink;

  Ranks(Problem problem) {
    this.problem = problem;
    int devices = problem.deviceCount();
    meanTime = new double[problem.taskCount()];
    for (int task = 0; task < meanTime.length; task++) {
      int able = 0;
      for (int device = 0; device < devices; device++) {
        if (problem.supports(task, device)) {
          meanTime[task] += problem.time(task, device);
          able++;
        }
      }
      meanTime[task] /= Math.max(able, 1);
    }
    double latency = 0;
    double timePerByte = 0;
    for (int from = 0; from < devices; from++) {
      for (int to = 0; to < devices; to++) {
        latency += problem.link(from, to).latency();
        timePerByte += 1 / problem.link(from, to).bandwidth();
      }
    }
    double pairs = Math.max(1, devices * (devices - 1));
    meanLink = new Link(latency / pairs, pairs / timePerByte);
  }

  double meanTransfer(Edge edge) {
    return meanLink.time(edge.tensor().bytes());
  }

  /** Returns the longest path from each task's start to an exit. */
  double[] upward() {
    double[] rank = new double[meanTime.length];
    int[] order = problem.topologicalOrder();
    for (int i = order.length - 1; i >= 0; i--) {
      int task = order[i];
      for (Edge edge : problem.outputs(task)) {
        rank[task] = Math.max(rank[task], meanTransfer(edge) + rank[edge.target()]);
      }
      rank[task] += meanTime[task];
    }
    return rank;
  }

  /** Returns the longest path from an entry to each task's start. */
  double[] downward() {
    double[] rank = new double[meanTime.length];
    for (int task : problem.topologicalOrder()) {
      for (Edge edge : problem.inputs(task)) {
        int input = edge.source();
        rank[task] = Math.max(rank[task], rank[input] + meanTime[input] + meanTransfer(edge));
      }
    }
    return rank;
  }

  /**
   * Returns the order of always taking the ready task of highest priority, the earlier on a tie.
   */
  int[] schedule(double[] priority) {
    // Rounding keeps the noise of a sum from deciding between priorities that are equal.
    double grain = Arrays.stream(priority).max().orElse(0) * 1e-12 + Double.MIN_NORMAL;
    int[] byPriority = Orders.rising(priority.length, task -> -Math.rint(priority[task] / grain));
    return TopologicalOrder.preferring(TaskEdges.outputs(problem).graph, byPriority);
  }
}
