package dev.settle.planning.score;

import dev.settle.planning.Problem;
import java.util.function.IntFunction;

/** The latency objective: each accelerator is one block, and so is each task on a CPU. */
final class Latency {
  private Latency() {}

  static Timeline timeline(Problem problem, Wiring wiring, int[] devices, Loads loads) {
    int tasks = devices.length;
    double[] times = loads.times();
    int[] block = new int[tasks];
    double[] duration = new double[tasks + problem.deviceCount()];
    for (int task = 0; task < tasks; task++) {
      int device = devices[task];
      boolean accelerated = problem.device(device).accelerator();
      block[task] = accelerated ? tasks + device : task;
      duration[block[task]] = accelerated ? loads.total(device) : times[task];
    }
    Precedence blocks = new Precedence(duration, wiring.edgeCount());
    for (int edge = 0; edge < wiring.edgeCount(); edge++) {
      if (block[wiring.source[edge]] != block[wiring.target[edge]]) {
        blocks.add(block[wiring.source[edge]], block[wiring.target[edge]], 0);
      }
    }
    if (!blocks.solve()) {
      IntFunction<String> name =
          b -> b < tasks ? Scorer.placed(problem, devices, b) : problem.device(b - tasks).name();
      return Timeline.stuck(() -> "the blocks form a cycle: " + blocks.cycle(name));
    }

    double[] starts = new double[tasks];
    double[] done = new double[duration.length];
    for (int task : wiring.topologicalOrder) {
      starts[task] = blocks.start(block[task]) + loads.receiving(devices[task]) + done[block[task]];
      done[block[task]] += times[task];
    }
    return Timeline.ending(blocks.end(), wiring.topologicalOrder, starts);
  }
}
