package dev.settle.planning.bounds;

import static java.lang.Double.POSITIVE_INFINITY;

import dev.settle.planning.Edge;
import dev.settle.planning.Link;
import dev.settle.planning.Problem;
import dev.settle.planning.Tensor;
import dev.settle.planning.units.Effort;
import dev.settle.planning.units.Lists;
import dev.settle.planning.units.Units;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * A lower bound on latency, from one long path. The blocks that the path runs through follow one
 * another, and it enters each only once. A block that holds two tasks of the path must hold all
 * that lies between them, and pay for every tensor that comes from before the first or goes on past
 * the last. The bound is the cheapest way to cut the path into such blocks and CPU tasks.
 */
final class LatencyBound {
  private final Problem problem;
  private final Units units;
  private final int[] path;

  /** For each task, the last step of the path that leads to it, or -1. */
  private final int[] after;

  /** For each task, the first step of the path that it leads to, or the path's length. */
  private final int[] before;

  /** For each step, the tasks that lead to it and to no earlier one, and follow some step. */
  private final int[][] ending;

  private LatencyBound(Problem problem, int[] path) {
    this.problem = problem;
    this.path = path;
    units = Units.of(problem);
    after = new int[problem.taskCount()];
    before = new int[after.length];
    Arrays.fill(after, -1);
    Arrays.fill(before, path.length);
    for (int step = 0; step < path.length; step++) {
      after[path[step]] = step;
      before[path[step]] = step;
    }
    int[] order = problem.topologicalOrder();
    for (int task : order) {
      problem
          .inputs(task)
          .forEach(edge -> after[task] = Math.max(after[task], after[edge.source()]));
    }
    Lists lists = new Lists(path.length);
    for (int i = order.length - 1; i >= 0; i--) {
      int task = order[i];
      problem
          .outputs(task)
          .forEach(edge -> before[task] = Math.min(before[task], before[edge.target()]));
      if (after[task] >= 0 && before[task] < path.length) {
        lists.add(before[task], task);
      }
    }
    ending = lists.build();
  }

  static double of(Problem problem, Effort effort) {
    int[] path = longestPath(problem);
    double plain = Arrays.stream(path).mapToDouble(problem::leastTime).sum();
    return Math.max(plain, new LatencyBound(problem, path).cheapestCut(effort));
  }

  /** Returns a path of the most time, and of the most tasks among those. */
  private static int[] longestPath(Problem problem) {
    double[] length = new double[problem.taskCount()];
    int[] previous = new int[length.length];
    int last = -1;
    for (int task : problem.topologicalOrder()) {
      previous[task] = -1;
      for (Edge edge : problem.inputs(task)) {
        if (previous[task] < 0 || length[edge.source()] > length[previous[task]]) {
          previous[task] = edge.source();
        }
      }
      length[task] =
          problem.leastTime(task) + 1e-12 + (previous[task] < 0 ? 0 : length[previous[task]]);
      last = last < 0 || length[task] >= length[last] ? task : last;
    }
    IntArrayList path = new IntArrayList();
    for (int task = last; task >= 0; task = previous[task]) {
      path.add(task);
    }
    return path.reverseThis().toArray();
  }

  /** Fills in the least time to pass each number of steps with each number of blocks. */
  private double cheapestCut(Effort effort) {
    long accelerators =
        IntStream.range(0, problem.deviceCount())
            .filter(d -> problem.device(d).accelerator())
            .count();
    int blocks = (int) Math.min(accelerators, path.length);
    double[][] least = new double[path.length + 1][blocks + 1];
    Arrays.stream(least).skip(1).forEach(row -> Arrays.fill(row, POSITIVE_INFINITY));
    for (int first = 0; first < path.length; first++) {
      if (!effort.spend((long) problem.edges().size() + (long) path.length * blocks)) {
        return 0;
      }
      for (int kind = 0; kind < problem.kindCount(); kind++) {
        int device = problem.firstOfKind(kind);
        if (problem.device(device).accelerator()) {
          double[] durations = durationsFrom(first, device);
          for (int last = first; last < path.length; last++) {
            relax(least[first], least[last + 1], 1, durations[last]);
          }
        } else if (units.allows(kind, units.unitOf[path[first]])) {
          relax(least[first], least[first + 1], 0, problem.time(path[first], device));
        }
      }
    }
    return least[path.length][blocks];
  }

  private static void relax(double[] from, double[] to, int blocks, double duration) {
    for (int used = blocks; used < to.length; used++) {
      to[used] = Math.min(to[used], from[used - blocks] + duration);
    }
  }

  /**
   * Returns, for each last step, the least duration of a block that starts at step {@code first}.
   */
  private double[] durationsFrom(int first, int device) {
    int kind = problem.kind(device);
    Link host = problem.device(device).host();
    double[] durations = new double[path.length];
    Arrays.fill(durations, POSITIVE_INFINITY);
    double[] staysInsideFrom = new double[path.length];
    BitSet held = new BitSet();
    BitSet paid = new BitSet();
    double duration = 0;
    double bytes = 0;
    for (int last = first; last < path.length; last++) {
      duration -= staysInsideFrom[last];
      for (int task : ending[last]) {
        if (after[task] < first) {
          continue;
        }
        int unit = units.unitOf[task];
        if (!held.get(unit)) {
          held.set(unit);
          duration += units.time[kind][unit];
          bytes += units.size[unit];
        }
        if (!units.supported[kind][unit] || !problem.device(device).holds(bytes)) {
          return durations;
        }
        for (Edge edge : problem.inputs(task)) {
          if (before[edge.source()] < first && !paid.get(edge.tensor().id())) {
            paid.set(edge.tensor().id());
            duration += host.time(edge.tensor().bytes());
          }
        }
        for (Map.Entry<Tensor, Integer> reach : lastStepsFed(task).entrySet()) {
          if (reach.getValue() > last) {
            duration += host.time(reach.getKey().bytes());
            staysInsideFrom[reach.getValue()] += host.time(reach.getKey().bytes());
          }
        }
      }
      durations[last] = duration;
    }
    return durations;
  }

  /**
   * Returns, for each output of a task, the last step of the path that one of its readers follows.
   */
  private Map<Tensor, Integer> lastStepsFed(int task) {
    Map<Tensor, Integer> steps = new LinkedHashMap<>();
    problem
        .outputs(task)
        .forEach(edge -> steps.merge(edge.tensor(), after[edge.target()], Math::max));
    return steps;
  }
}
