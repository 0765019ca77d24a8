package dev.settle.planning.exact;

import static java.lang.Double.POSITIVE_INFINITY;

import dev.settle.planning.Budget;
import dev.settle.planning.Plan;
import dev.settle.planning.Problem;
import dev.settle.planning.score.Scorer;
import dev.settle.planning.units.Units;
import dev.settle.planning.units.WorkLimit;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** What the complete searches share: the devices of the units so far, and the best whole plan. */
final class SearchTree {
  final Problem problem;
  final Units units;
  final WorkLimit workLimit;
  final int[] deviceOfUnit;

  private final int[] unitsOn;
  private final int[] previousTwin;
  private Optional<Plan> best = Optional.empty();
  private double bestValue = POSITIVE_INFINITY;

  SearchTree(Problem problem, WorkLimit workLimit) {
    this.problem = problem;
    this.workLimit = workLimit;
    units = Units.of(problem);
    deviceOfUnit = new int[units.count];
    Arrays.fill(deviceOfUnit, -1);
    unitsOn = new int[problem.deviceCount()];
    previousTwin = new int[unitsOn.length];
    Arrays.setAll(
        previousTwin, d -> IntStream.range(0, d).filter(e -> areTwins(d, e)).max().orElse(-1));
  }

  /** Returns whether swapping two devices leaves the problem as it is. */
  private boolean areTwins(int a, int b) {
    IntPredicate seesBothAlike =
        c ->
            problem.link(a, c).equals(problem.link(b, c))
                && problem.link(c, a).equals(problem.link(c, b));
    return problem.kind(a) == problem.kind(b)
        && problem.link(a, b).equals(problem.link(b, a))
        && IntStream.range(0, unitsOn.length).filter(c -> c != a && c != b).allMatch(seesBothAlike);
  }

  /**
   * Returns whether to try an unplaced unit on a device. Of empty twins, only the first is tried.
   */
  boolean admits(int unit, int device) {
    if (unitsOn[device] == 0 && previousTwin[device] >= 0 && unitsOn[previousTwin[device]] == 0) {
      return false;
    }
    double bytes = units.size[unit];
    for (int other = 0; other < units.count; other++) {
      bytes += deviceOfUnit[other] == device ? units.size[other] : 0;
    }
    return units.supported[problem.kind(device)][unit] && problem.device(device).holds(bytes);
  }

  void place(int unit, int device) {
    deviceOfUnit[unit] = device;
    unitsOn[device]++;
  }

  void remove(int unit) {
    unitsOn[deviceOfUnit[unit]]--;
    deviceOfUnit[unit] = -1;
  }

  /** Returns whether a branch with this lower bound could hold a better plan. */
  boolean isPromising(double lowerBound) {
    return lowerBound < bestValue * (1 - Budget.TOLERANCE);
  }

  /** Scores a whole plan. */
  void offer(Plan plan) {
    workLimit.spend(1000 + 100L * (problem.taskCount() + problem.edges().size()));
    double value = Scorer.score(problem, plan).cost();
    if (value < bestValue) {
      bestValue = value;
      best = Optional.of(plan);
    }
  }

  Proof proof() {
    boolean complete = !workLimit.exhausted();
    return new Proof(best, complete ? bestValue * (1 - Budget.TOLERANCE) : 0, complete);
  }
}
