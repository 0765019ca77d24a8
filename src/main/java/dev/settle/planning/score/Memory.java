package dev.settle.planning.score;

import dev.settle.planning.Edge;
import dev.settle.planning.Plan;
import dev.settle.planning.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * The most that each device holds at once: the sizes of all its tasks, and each tensor from the
 * first of those tasks that makes or reads it to the last.
 */
final class Memory {
  private Memory() {}

  static double[] peaks(Problem problem, Plan plan, int[] runningOrder) {
    double[] peaks = new double[problem.deviceCount()];
    List<IntArrayList> queues = Stream.generate(IntArrayList::new).limit(peaks.length).toList();
    for (int task : runningOrder) {
      queues.get(plan.device(task)).add(task);
    }
    int[] usesLeft = new int[problem.tensors().size()];
    for (int device = 0; device < peaks.length; device++) {
      peaks[device] = tensorPeak(problem, queues.get(device).toArray(), usesLeft);
    }
    for (int task = 0; task < problem.taskCount(); task++) {
      peaks[plan.device(task)] += problem.task(task).size();
    }
    return peaks;
  }

  private static double tensorPeak(Problem problem, int[] queue, int[] usesLeft) {
    for (int task : queue) {
      problem.inputs(task).forEach(edge -> usesLeft[edge.tensor().id()]++);
      problem.outputs(task).forEach(edge -> usesLeft[edge.tensor().id()]++);
    }
    boolean[] held = new boolean[queue.length == 0 ? 0 : usesLeft.length];
    double bytes = 0;
    double peak = 0;
    for (int task : queue) {
      List<Edge> uses = new ArrayList<>(problem.inputs(task));
      uses.addAll(problem.outputs(task));
      for (Edge edge : uses) {
        if (!held[edge.tensor().id()]) {
          held[edge.tensor().id()] = true;
          bytes += edge.tensor().memory();
        }
      }
      peak = Math.max(peak, bytes);
      for (Edge edge : uses) {
        if (--usesLeft[edge.tensor().id()] == 0) {
          bytes -= edge.tensor().memory();
        }
      }
    }
    return peak;
  }
}
