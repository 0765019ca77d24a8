package dev.settle.planning.exact;

import dev.settle.planning.Budget;
import dev.settle.planning.Edge;
import dev.settle.planning.NoPlanException;
import dev.settle.planning.Plan;
import dev.settle.planning.Planner;
import dev.settle.planning.Problem;
import dev.settle.planning.ProblemBuilder;
import dev.settle.planning.Tensor;
import dev.settle.planning.units.Units;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * A start for the latency of a training step. A variable is read first and updated last on one
 * device, so an accelerator with a variable would have to hold the whole step in its one block.
 * This keeps such groups on a CPU, where each task is a block, and has {@link LinearDp} cut the
 * rest.
 */
public final class HostedState implements Planner {
  /** A task is at an end of the step if it is within this part of the longest path from there. */
  private static final double NEAR = 0.01;

  @Override
  public String name() {
    return "hosted-state";
  }

  @Override
  public Plan plan(Problem problem, Budget budget) {
    int cpu =
        IntStream.range(0, problem.deviceCount())
            .filter(device -> !problem.device(device).accelerator())
            .findFirst()
            .orElseThrow(() -> new NoPlanException("there is no CPU"));
    BitSet hosted = hosted(problem);
    int[] rest = IntStream.range(0, problem.taskCount()).filter(t -> !hosted.get(t)).toArray();
    if (hosted.isEmpty() || rest.length == 0) {
      throw new NoPlanException("the step has no state, or nothing else");
    }
    Plan planOfRest = new LinearDp().plan(restrict(problem, rest), budget);
    int[] devices = new int[problem.taskCount()];
    Arrays.fill(devices, cpu);
    for (int i = 0; i < rest.length; i++) {
      devices[rest[i]] = planOfRest.device(i);
    }
    return Plan.of(problem, devices);
  }

  /**
   * Returns the groups that span the step, with all that comes before their early tasks or after
   * their late ones. No path then leaves the other tasks and comes back to them.
   */
  private static BitSet hosted(Problem problem) {
    double[] head = new double[problem.taskCount()];
    double[] tail = new double[head.length];
    int[] order = problem.topologicalOrder();
    for (int i = 0; i < order.length; i++) {
      for (Edge edge : problem.outputs(order[i])) {
        double end = head[order[i]] + problem.leastTime(order[i]);
        head[edge.target()] = Math.max(head[edge.target()], end);
      }
      int late = order[order.length - 1 - i];
      for (Edge edge : problem.inputs(late)) {
        tail[edge.source()] = Math.max(tail[edge.source()], tail[late] + problem.leastTime(late));
      }
    }
    double near = NEAR * Arrays.stream(head).max().orElse(0);
    Units groups = Units.of(problem);
    BitSet hosted = new BitSet();
    IntArrayList pending = new IntArrayList();
    for (int[] tasks : groups.tasks) {
      if (Arrays.stream(tasks).anyMatch(task -> head[task] <= near && head[task] < tail[task])
          && Arrays.stream(tasks).anyMatch(task -> tail[task] <= near && tail[task] < head[task])) {
        pending.add(tasks[0]);
      }
    }
    while (pending.notEmpty()) {
      int next = pending.removeAtIndex(pending.size() - 1);
      if (hosted.get(next)) {
        continue;
      }
      for (int task : groups.tasks[groups.unitOf[next]]) {
        hosted.set(task);
        if (head[task] <= tail[task]) {
          problem.inputs(task).forEach(edge -> pending.add(edge.source()));
        } else {
          problem.outputs(task).forEach(edge -> pending.add(edge.target()));
        }
      }
    }
    return hosted;
  }

  /** Returns the problem of some tasks, which are given in rising order, on the same devices. */
  private static Problem restrict(Problem problem, int[] tasks) {
    ProblemBuilder builder = new ProblemBuilder(problem.name());
    Arrays.stream(tasks).forEach(task -> builder.task(problem.task(task), problem.group(task)));
    Tensor[] copies = new Tensor[problem.tensors().size()];
    for (Edge edge : problem.edges()) {
      int source = Arrays.binarySearch(tasks, edge.source());
      int target = Arrays.binarySearch(tasks, edge.target());
      Tensor tensor = edge.tensor();
      if (source >= 0 && target >= 0) {
        if (copies[tensor.id()] == null) {
          copies[tensor.id()] = builder.tensor(source, tensor.bytes(), tensor.memory());
        }
        builder.edge(copies[tensor.id()], target);
      }
    }
    for (int device = 0; device < problem.deviceCount(); device++) {
      double[] times = new double[tasks.length];
      BitSet unsupported = new BitSet();
      for (int i = 0; i < tasks.length; i++) {
        times[i] = problem.time(tasks[i], device);
        unsupported.set(i, !problem.supports(tasks[i], device));
      }
      builder.devices(List.of(problem.device(device)), times, unsupported);
    }
    return builder.build(problem.objective());
  }
}
