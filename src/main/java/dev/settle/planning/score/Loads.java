package dev.settle.planning.score;

import dev.settle.planning.Device;
import dev.settle.planning.Edge;
import dev.settle.planning.Plan;
import dev.settle.planning.Problem;
import dev.settle.planning.Tensor;
import dev.settle.planning.score.Score.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The load of each device: the time of its tasks and, on an accelerator, one transfer for each
 * tensor that has an edge with exactly one end there.
 */
final class Loads {
  private final Problem problem;
  private final Plan plan;
  private final int[] tasks;
  private final double[] work;
  private final double[] receiving;
  private final double[] sending;

  Loads(Problem problem, Plan plan) {
    this.problem = problem;
    this.plan = plan;
    tasks = new int[problem.deviceCount()];
    work = new double[tasks.length];
    receiving = new double[tasks.length];
    sending = new double[tasks.length];
    for (int task = 0; task < problem.taskCount(); task++) {
      tasks[plan.device(task)]++;
      work[plan.device(task)] += problem.time(task, plan.device(task));
    }
    Set<Long> paid = new HashSet<>();
    for (Edge edge : problem.edges()) {
      int from = plan.device(edge.source());
      int to = plan.device(edge.target());
      if (from != to) {
        sending[from] += charge(edge.tensor(), from, paid);
        receiving[to] += charge(edge.tensor(), to, paid);
      }
    }
  }

  private double charge(Tensor tensor, int device, Set<Long> paid) {
    Device payer = problem.device(device);
    boolean due = payer.accelerator() && paid.add((long) tensor.id() * tasks.length + device);
    return due ? payer.host().time(tensor.bytes()) : 0;
  }

  int tasks(int device) {
    return tasks[device];
  }

  double work(int device) {
    return work[device];
  }

  double receiving(int device) {
    return receiving[device];
  }

  double total(int device) {
    return work[device] + receiving[device] + sending[device];
  }

  /** Returns one beat of the full pipeline, in which every device receives, works and sends. */
  Timeline beat() {
    double[] clock = receiving.clone();
    List<Span> spans = new ArrayList<>();
    for (int task : problem.topologicalOrder()) {
      int device = plan.device(task);
      double start = clock[device];
      clock[device] += problem.time(task, device);
      spans.add(new Span(task, device, start, clock[device]));
    }
    double largest = IntStream.range(0, tasks.length).mapToDouble(this::total).max().orElse(0);
    return Timeline.ending(largest, spans);
  }
}
