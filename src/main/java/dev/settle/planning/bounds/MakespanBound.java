package dev.settle.planning.bounds;

import static java.lang.Double.POSITIVE_INFINITY;

import dev.settle.planning.Edge;
import dev.settle.planning.Link;
import dev.settle.planning.Problem;
import dev.settle.planning.units.Orders;
import dev.settle.planning.units.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.eclipse.collections.impl.set.mutable.primitive.IntHashSet;

/**
 * A lower bound on makespan, from the earliest time at which each task can finish on each kind of
 * device. Each input of a task either runs on another device, and must then be sent, or on the same
 * one, where the inputs run one after another. Tasks that cannot start before some time must also
 * share the devices from then on. Both arguments hold as well with time reversed.
 */
final class MakespanBound {
  /** An input of a task, and the earliest time at which it can arrive from another device. */
  private record Input(int task, double arrival) {}

  private final Problem problem;
  private final Units units;
  private final boolean reversed;
  private final Link fastest;

  /** By task and kind, the earliest finish. */
  private final double[][] finish;

  /** By task, the earliest start on any device. */
  private final double[] head;

  private MakespanBound(Units units, Link fastest, boolean reversed) {
    this.problem = units.problem;
    this.units = units;
    this.fastest = fastest;
    this.reversed = reversed;
    finish = new double[problem.taskCount()][problem.kindCount()];
    head = new double[finish.length];
    int[] order = problem.topologicalOrder();
    for (int i = 0; i < order.length; i++) {
      settle(order[reversed ? order.length - 1 - i : i]);
    }
  }

  static double of(Problem problem) {
    Units units = Units.of(problem);
    Link fastest = fastestLink(problem);
    MakespanBound forward = new MakespanBound(units, fastest, false);
    MakespanBound backward = new MakespanBound(units, fastest, true);
    double bound = Math.max(forward.sharedWork(backward.head), backward.sharedWork(forward.head));
    for (int task = 0; task < problem.taskCount(); task++) {
      double through = POSITIVE_INFINITY;
      for (int kind = 0; kind < problem.kindCount(); kind++) {
        double time = problem.time(task, problem.firstOfKind(kind));
        through =
            Math.min(through, forward.finish[task][kind] + backward.finish[task][kind] - time);
      }
      bound = Math.max(bound, Math.max(through, units.leastTime(units.unitOf[task])));
    }
    return bound;
  }

  private static Link fastestLink(Problem problem) {
    double latency = problem.deviceCount() == 1 ? 0 : POSITIVE_INFINITY;
    double bandwidth = Double.MIN_NORMAL;
    for (int from = 0; from < problem.deviceCount(); from++) {
      for (int to = 0; to < problem.deviceCount(); to++) {
        if (from != to) {
          latency = Math.min(latency, problem.link(from, to).latency());
          bandwidth = Math.max(bandwidth, problem.link(from, to).bandwidth());
        }
      }
    }
    return new Link(latency, bandwidth);
  }

  private void settle(int task) {
    List<Input> inputs = new ArrayList<>();
    for (Edge edge : reversed ? problem.outputs(task) : problem.inputs(task)) {
      int input = reversed ? edge.target() : edge.source();
      inputs.add(new Input(input, least(finish[input]) + fastest.time(edge.tensor().bytes())));
    }
    inputs.sort((a, b) -> Double.compare(b.arrival(), a.arrival()));
    if (inputs.size() > 1) {
      IntHashSet seen = new IntHashSet();
      inputs.removeIf(input -> !seen.add(input.task()));
    }
    head[task] = POSITIVE_INFINITY;
    for (int kind = 0; kind < problem.kindCount(); kind++) {
      double start =
          units.allows(kind, units.unitOf[task]) ? earliestStart(inputs, kind) : POSITIVE_INFINITY;
      finish[task][kind] = start + problem.time(task, problem.firstOfKind(kind));
      head[task] = Math.min(head[task], start);
    }
  }

  /** Whichever input is the first in the list to be remote, those before it are local. */
  private double earliestStart(List<Input> latestFirst, int kind) {
    double best = POSITIVE_INFINITY;
    double localEnd = 0;
    double localStart = POSITIVE_INFINITY;
    double localWork = 0;
    for (Input input : latestFirst) {
      best = Math.min(best, Math.max(localEnd, input.arrival()));
      double time = problem.time(input.task(), problem.firstOfKind(kind));
      localStart = Math.min(localStart, finish[input.task()][kind] - time);
      localWork += time;
      localEnd = Math.max(localEnd, Math.max(finish[input.task()][kind], localStart + localWork));
    }
    return Math.min(best, localEnd);
  }

  /**
   * Bounds the end by the tasks with the latest heads, their work and the shortest of their tails.
   */
  private double sharedWork(double[] tail) {
    double[] speeds = units.speeds();
    double capacity =
        IntStream.range(0, problem.deviceCount()).mapToDouble(d -> speeds[problem.kind(d)]).sum();
    double bound = 0;
    double work = 0;
    double shortestTail = POSITIVE_INFINITY;
    for (int task : Orders.rising(head.length, t -> -head[t])) {
      double least = POSITIVE_INFINITY;
      for (int kind = 0; kind < speeds.length; kind++) {
        if (finish[task][kind] < POSITIVE_INFINITY) {
          least = Math.min(least, speeds[kind] * problem.time(task, problem.firstOfKind(kind)));
        }
      }
      work += least;
      shortestTail = Math.min(shortestTail, tail[task]);
      bound = Math.max(bound, head[task] + work / capacity + shortestTail);
    }
    return bound;
  }

  private static double least(double[] values) {
    double least = POSITIVE_INFINITY;
    for (double value : values) {
      least = Math.min(least, value);
    }
    return least;
  }
}
