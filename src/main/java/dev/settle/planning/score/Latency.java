package dev.settle.planning.score;

import dev.settle.planning.Edge;
import dev.settle.planning.Plan;
import dev.settle.planning.Problem;
import dev.settle.planning.score.Score.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** The latency objective: each accelerator is one block, and so is each task on a CPU. */
final class Latency {
  private Latency() {}

  static Timeline timeline(Problem problem, Plan plan, Loads loads) {
    int tasks = problem.taskCount();
    int[] block = new int[tasks];
    double[] duration = new double[tasks + problem.deviceCount()];
    for (int task = 0; task < tasks; task++) {
      int device = plan.device(task);
      boolean accelerated = problem.device(device).accelerator();
      block[task] = accelerated ? tasks + device : task;
      duration[block[task]] = accelerated ? loads.total(device) : problem.time(task, device);
    }
    Precedence blocks = new Precedence(duration);
    for (Edge edge : problem.edges()) {
      if (block[edge.source()] != block[edge.target()]) {
        blocks.add(block[edge.source()], block[edge.target()], 0);
      }
    }
    if (!blocks.solve()) {
      IntFunction<String> name =
          b -> b < tasks ? Scorer.placed(problem, plan, b) : problem.device(b - tasks).name();
      return Timeline.stuck("the blocks form a cycle: " + blocks.cycle(name));
    }

    List<Span> spans = new ArrayList<>();
    double[] done = new double[duration.length];
    for (int task : problem.topologicalOrder()) {
      int device = plan.device(task);
      double start = blocks.start(block[task]) + loads.receiving(device) + done[block[task]];
      done[block[task]] += problem.time(task, device);
      spans.add(new Span(task, device, start, start + problem.time(task, device)));
    }
    return Timeline.ending(blocks.end(), spans);
  }
}
