package dev.settle.planning.score;

import dev.settle.planning.Problem;
import java.util.Arrays;

/** The makespan objective: a task waits for its inputs and for the task before it on its device. */
final class Makespan {
  private final Problem problem;
  private final Wiring wiring;
  private final int[] devices;
  private final double[] times;

  /** Takes the device of each task, and its time there. */
  Makespan(Problem problem, Wiring wiring, int[] devices, double[] times) {
    this.problem = problem;
    this.wiring = wiring;
    this.devices = devices;
    this.times = times;
  }

  /** Each device runs its tasks in the given order. */
  Timeline inOrder(int[] order) {
    Precedence tasks = new Precedence(times, wiring.edgeCount() + order.length);
    for (int edge = 0; edge < wiring.edgeCount(); edge++) {
      tasks.add(wiring.source[edge], wiring.target[edge], transfer(edge));
    }
    int[] previous = new int[problem.deviceCount()];
    Arrays.fill(previous, -1);
    for (int task : order) {
      if (previous[devices[task]] >= 0) {
        tasks.add(previous[devices[task]], task, 0);
      }
      previous[devices[task]] = task;
    }
    if (!tasks.solve()) {
      return Timeline.stuck(
          () ->
              "the running order and the edges form a cycle: "
                  + tasks.cycle(task -> Scorer.placed(problem, devices, task)));
    }
    double[] starts = new double[order.length];
    Arrays.setAll(starts, tasks::start);
    return Timeline.ending(tasks.end(), order, starts);
  }

  /** Each device serves its tasks first come, first served, and the earlier task on a tie. */
  Timeline byArrival() {
    double[] busy = problem.withOverheads(devices, times);
    int[] waiting = wiring.inputCounts.clone();
    double[] arrival = new double[waiting.length];
    ArrivalQueue queue = new ArrivalQueue(arrival);
    for (int task = 0; task < waiting.length; task++) {
      if (waiting[task] == 0) {
        queue.add(task);
      }
    }
    double[] free = new double[problem.deviceCount()];
    double[] starts = new double[waiting.length];
    int[] order = new int[waiting.length];
    for (int position = 0; position < order.length; position++) {
      int task = queue.remove();
      order[position] = task;
      starts[task] = Math.max(arrival[task], free[devices[task]]);
      double finish = starts[task] + busy[task];
      free[devices[task]] = finish;
      for (int i = wiring.outputs.start(task); i < wiring.outputs.end(task); i++) {
        int edge = wiring.outputs.neighbour(i);
        int reader = wiring.target[edge];
        arrival[reader] = Math.max(arrival[reader], finish + transfer(edge));
        if (--waiting[reader] == 0) {
          queue.add(reader);
        }
      }
    }
    return Timeline.ending(Arrays.stream(free).max().orElse(0), order, starts);
  }

  private double transfer(int edge) {
    int from = devices[wiring.source[edge]];
    int to = devices[wiring.target[edge]];
    return from == to ? 0 : problem.link(from, to).time(wiring.bytes[edge]);
  }
}
