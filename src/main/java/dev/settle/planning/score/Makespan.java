package dev.settle.planning.score;

import dev.settle.planning.Edge;
import dev.settle.planning.Plan;
import dev.settle.planning.Problem;
import dev.settle.planning.score.Score.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;

/** The makespan objective: a task waits for its inputs and for the task before it on its device. */
final class Makespan {
  private record Arrival(double time, int task) implements Comparable<Arrival> {
    @Override
    public int compareTo(Arrival other) {
      return time != other.time ? Double.compare(time, other.time) : task - other.task;
    }
  }

  private Makespan() {}

  static Timeline timeline(Problem problem, Plan plan) {
    return problem.followsOrder() ? inOrder(problem, plan) : byArrival(problem, plan);
  }

  private static Timeline inOrder(Problem problem, Plan plan) {
    double[] duration = new double[problem.taskCount()];
    Arrays.setAll(duration, task -> problem.time(task, plan.device(task)));
    Precedence tasks = new Precedence(duration);
    for (Edge edge : problem.edges()) {
      tasks.add(edge.source(), edge.target(), transfer(problem, plan, edge));
    }
    int[] previous = new int[problem.deviceCount()];
    Arrays.fill(previous, -1);
    for (int task : plan.order()) {
      if (previous[plan.device(task)] >= 0) {
        tasks.add(previous[plan.device(task)], task, 0);
      }
      previous[plan.device(task)] = task;
    }
    if (!tasks.solve()) {
      String cycle = tasks.cycle(task -> Scorer.placed(problem, plan, task));
      return Timeline.stuck("the running order and the edges form a cycle: " + cycle);
    }
    List<Span> spans = new ArrayList<>();
    for (int task : plan.order()) {
      spans.add(new Span(task, plan.device(task), tasks.start(task), tasks.finish(task)));
    }
    return Timeline.ending(tasks.end(), spans);
  }

  /** Each device serves its tasks first come, first served, and the earlier task on a tie. */
  private static Timeline byArrival(Problem problem, Plan plan) {
    int[] waiting = new int[problem.taskCount()];
    double[] arrival = new double[waiting.length];
    PriorityQueue<Arrival> queue = new PriorityQueue<>();
    for (int task = 0; task < waiting.length; task++) {
      waiting[task] = problem.inputs(task).size();
      if (waiting[task] == 0) {
        queue.add(new Arrival(0, task));
      }
    }
    double[] free = new double[problem.deviceCount()];
    List<Span> spans = new ArrayList<>();
    while (!queue.isEmpty()) {
      int task = queue.remove().task();
      int device = plan.device(task);
      double start = Math.max(arrival[task], free[device]);
      free[device] = start + problem.time(task, device);
      spans.add(new Span(task, device, start, free[device]));
      for (Edge edge : problem.outputs(task)) {
        int reader = edge.target();
        arrival[reader] = Math.max(arrival[reader], free[device] + transfer(problem, plan, edge));
        if (--waiting[reader] == 0) {
          queue.add(new Arrival(arrival[reader], reader));
        }
      }
    }
    return Timeline.ending(Arrays.stream(free).max().orElse(0), spans);
  }

  private static double transfer(Problem problem, Plan plan, Edge edge) {
    return problem.transfer(edge, plan.device(edge.source()), plan.device(edge.target()));
  }
}
