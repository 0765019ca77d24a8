package dev.settle.planning.search;

import static java.lang.Double.POSITIVE_INFINITY;

import dev.settle.planning.Dice;
import dev.settle.planning.Plan;
import dev.settle.planning.Problem;
import dev.settle.planning.Tensor;
import dev.settle.planning.score.Score;
import dev.settle.planning.score.Scorer;
import java.util.Arrays;
import java.util.List;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * The makespan objective. A move can delay anything after it, so each is simulated anew; to make
 * moves count, most of them start at a task on the critical path.
 */
abstract class MakespanState extends State {
  final Problem problem;
  final int[] deviceOfTask;
  final double[] time;
  final double[] finish;

  /** The task whose end let each task start, or -1. */
  final int[] blocker;

  /** When each device is next free, and the task that it ran last. */
  final double[] free;

  final int[] lastTask;

  private final IntArrayList criticalPath = new IntArrayList();
  private final boolean tensorsMayOverflow;
  private double makespan;
  private double penalty;

  MakespanState(SearchGraph searchGraph, Plan start) {
    super(searchGraph, start);
    problem = searchGraph.problem;
    deviceOfTask = units.spread(device);
    time = new double[deviceOfTask.length];
    Arrays.setAll(time, task -> problem.time(task, deviceOfTask[task]));
    finish = new double[time.length];
    blocker = new int[time.length];
    free = new double[problem.deviceCount()];
    lastTask = new int[free.length];
    double tensors = problem.tensors().stream().mapToDouble(Tensor::memory).sum();
    double most = tensors + Arrays.stream(units.size).sum();
    tensorsMayOverflow =
        tensors > 0 && Arrays.stream(searchGraph.capacity).anyMatch(cap -> cap < most);
  }

  /** Runs every task with {@link #run}, unless that refuses. Returns whether all have run. */
  abstract boolean simulate(double limit);

  /** Runs a task as soon as its device is free, and returns whether it ends within the limit. */
  final boolean run(int task, double arrival, double duration, double limit) {
    int on = deviceOfTask[task];
    if (free[on] > arrival) {
      blocker[task] = lastTask[on];
    }
    finish[task] = Math.max(arrival, free[on]) + duration;
    free[on] = finish[task];
    lastTask[on] = task;
    return finish[task] <= limit;
  }

  /** Returns a random task, most often a critical one. */
  final int someTask(Dice dice) {
    boolean critical = !criticalPath.isEmpty() && dice.chance(0.7);
    return critical ? criticalPath.get(dice.below(criticalPath.size())) : dice.below(time.length);
  }

  @Override
  boolean move(Dice dice) {
    return moveAround(units.unitOf[someTask(dice)], dice);
  }

  @Override
  final void shifted(int unit, int from, int to) {
    for (int task : units.tasks[unit]) {
      deviceOfTask[task] = to;
      time[task] = problem.time(task, to);
    }
  }

  @Override
  final double energy(double limit) {
    Arrays.fill(free, 0);
    Arrays.fill(lastTask, -1);
    penalty = penalty();
    if (!simulate(limit / penalty)) {
      return POSITIVE_INFINITY;
    }
    makespan = 0;
    for (double end : free) {
      makespan = Math.max(makespan, end);
    }
    if (tensorsMayOverflow) {
      List<Score.Usage> usage = Scorer.score(problem, plan()).usage();
      penalty = penalty(usage.stream().mapToDouble(Score.Usage::memory).toArray());
    }
    return makespan * penalty;
  }

  @Override
  void keep() {
    super.keep();
    int last = 0;
    while (free[last] < makespan) {
      last++;
    }
    criticalPath.clear();
    for (int task = lastTask[last]; task >= 0; task = blocker[task]) {
      criticalPath.add(task);
    }
  }

  @Override
  final double value() {
    return penalty > 1 ? POSITIVE_INFINITY : makespan;
  }
}
