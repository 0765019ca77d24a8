package dev.settle.planning.exact;

import dev.settle.planning.Budget;
import dev.settle.planning.Objective;
import dev.settle.planning.Plan;
import dev.settle.planning.Planner;
import dev.settle.planning.Problem;
import dev.settle.planning.units.WorkLimit;

/**
 * Finds the optimum of any objective by a complete search, which is possible only for small
 * problems: some twenty groups, or a dozen tasks if their order must be chosen too.
 */
public final class BranchAndBound implements Planner {
  /** No search is tried above this size, which also bounds the depth of its recursion. */
  private static final int MOST_CHOICES = 32;

  private static final long MOST_STEPS = 4_000_000_000L;

  @Override
  public String name() {
    return "branch-and-bound";
  }

  @Override
  public Plan plan(Problem problem, Budget budget) {
    return solve(problem, WorkLimit.timeOr(budget, MOST_STEPS))
        .optimum("the problem is too large for a complete search", "no plan fits the devices");
  }

  /** Searches for as long as {@code workLimit} allows. */
  public static Proof solve(Problem problem, WorkLimit workLimit) {
    boolean withOrder = problem.objective() == Objective.MAKESPAN && problem.followsOrder();
    if ((withOrder ? problem.taskCount() : problem.groupCount()) > MOST_CHOICES
        || problem.deviceCount() > MOST_CHOICES) {
      return Proof.NOTHING;
    }
    SearchTree tree = new SearchTree(problem, workLimit);
    if (withOrder) {
      new AllSchedules(tree).extend(0, 0, -1);
    } else {
      new AllAssignments(tree).extend(0);
    }
    return tree.proof();
  }
}
