package dev.settle.planning.bounds.latency;

import static java.lang.Double.POSITIVE_INFINITY;

import dev.settle.graph.algo.EdgeList;
import dev.settle.planning.Edge;
import dev.settle.planning.Link;
import dev.settle.planning.Problem;
import dev.settle.planning.Tensor;
import dev.settle.planning.bounds.latency.CriticalPath.Detour;
import dev.settle.planning.units.Units;
import dev.settle.planning.units.WorkLimit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A lower bound on latency, from one long path. The blocks that the path runs through follow one
 * another, and it enters each only once. A block that holds two tasks of the path must hold all
 * that lies between them, and pay for every tensor that comes from before the first or goes on past
 * the last, and for a detour at each end. The bound is the cheapest way to cut the path into such
 * blocks and CPU tasks.
 */
public final class LatencyBound {
  /** Detours take two passes over the edges for each step, and are left out past this many. */
  private static final long MOST_STEPS_TIMES_EDGES = 40_000_000;

  private static final long LARGEST_TABLE = 1 << 23;

  /** An output of a task, and the last step of the path that one of its readers follows. */
  private record Output(double bytes, int lastStepFed) {}

  private final Problem problem;
  private final Units units;
  private final CriticalPath criticalPath;
  private final int[] path;

  /** For each step, the tasks that lead to it and to no earlier one, and follow some step. */
  private final int[][] ending;

  /** For each step, the widest detour out of a block that ends there. */
  private final List<Optional<Detour>> leaving = new ArrayList<>();

  private final boolean countsDetours;
  private final Output[][] outputs;

  private LatencyBound(Problem problem) {
    this.problem = problem;
    units = Units.of(problem);
    criticalPath = new CriticalPath(problem);
    path = criticalPath.path;
    EdgeList lists = new EdgeList(path.length);
    for (int task = 0; task < problem.taskCount(); task++) {
      if (criticalPath.after[task] >= 0 && criticalPath.before[task] < path.length) {
        lists.add(criticalPath.before[task], task);
      }
    }
    ending = lists.toSortedRows();
    countsDetours = (long) path.length * problem.edges().size() <= MOST_STEPS_TIMES_EDGES;
    outputs = new Output[problem.taskCount()][];
    Arrays.setAll(outputs, this::outputsOf);
  }

  /** Returns the bound, which counts only the plain length of what the work does not reach. */
  public static double of(Problem problem, WorkLimit workLimit) {
    LatencyBound bound = new LatencyBound(problem);
    double plain = Arrays.stream(bound.path).mapToDouble(problem::leastTime).sum();
    return Math.max(plain, bound.cheapestCut(workLimit));
  }

  /** Fills in the least time to pass each number of steps with each number of blocks. */
  private double cheapestCut(WorkLimit workLimit) {
    long accelerators =
        IntStream.range(0, problem.deviceCount())
            .filter(d -> problem.device(d).accelerator())
            .count();
    int blocks = (int) Math.min(accelerators, path.length);
    for (int last = 0; last < path.length; last++) {
      if (!workLimit.spend((countsDetours ? problem.edges().size() : 0) + 10L * blocks)) {
        return 0;
      }
      leaving.add(countsDetours ? criticalPath.leaving(last) : Optional.empty());
    }
    if ((long) path.length * blocks > LARGEST_TABLE) {
      return 0;
    }
    double[][] least = new double[path.length + 1][blocks + 1];
    Arrays.stream(least).skip(1).forEach(row -> Arrays.fill(row, POSITIVE_INFINITY));
    for (int first = 0; first < path.length; first++) {
      if (!workLimit.spend(problem.edges().size() + (long) (path.length - first) * blocks)) {
        return withPlainRest(least, first, blocks);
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

  /** Every cut has a first block that starts at or after {@code first}, and the rest takes time. */
  private double withPlainRest(double[][] least, int first, int blocks) {
    double best = least[path.length][blocks];
    double rest = 0;
    for (int step = path.length - 1; step >= first; step--) {
      rest += problem.leastTime(path[step]);
      best = Math.min(best, least[step][blocks] + rest);
    }
    return best;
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
    Optional<Detour> entering = countsDetours ? criticalPath.entering(first) : Optional.empty();
    BitSet held = new BitSet();
    BitSet paid = new BitSet();
    double duration = 0;
    double bytes = 0;
    for (int last = first; last < path.length; last++) {
      duration -= staysInsideFrom[last];
      for (int task : ending[last]) {
        if (criticalPath.after[task] < first) {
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
          if (criticalPath.before[edge.source()] < first && !paid.get(edge.tensor().id())) {
            paid.set(edge.tensor().id());
            duration += host.time(edge.tensor().bytes());
          }
        }
        for (Output output : outputs[task]) {
          if (output.lastStepFed() > last) {
            duration += host.time(output.bytes());
            staysInsideFrom[output.lastStepFed()] += host.time(output.bytes());
          }
        }
      }
      durations[last] = duration;
      if (entering.isPresent() && criticalPath.before[entering.get().task()] <= last) {
        durations[last] += host.time(entering.get().bytes());
      }
      Optional<Detour> out = leaving.get(last);
      if (out.isPresent() && criticalPath.after[out.get().task()] >= first) {
        durations[last] += host.time(out.get().bytes());
      }
    }
    return durations;
  }

  private Output[] outputsOf(int task) {
    Map<Tensor, Integer> steps = new LinkedHashMap<>();
    problem
        .outputs(task)
        .forEach(edge -> steps.merge(edge.tensor(), criticalPath.after[edge.target()], Math::max));
    return steps.entrySet().stream()
        .map(step -> new Output(step.getKey().bytes(), step.getValue()))
        .toArray(Output[]::new);
  }
}
