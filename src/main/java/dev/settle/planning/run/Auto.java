package dev.settle.planning.run;

import dev.settle.planning.Budget;
import dev.settle.planning.NoPlanException;
import dev.settle.planning.Objective;
import dev.settle.planning.Plan;
import dev.settle.planning.Planner;
import dev.settle.planning.Problem;
import dev.settle.planning.baselines.Cpop;
import dev.settle.planning.baselines.GreedyFill;
import dev.settle.planning.baselines.Heft;
import dev.settle.planning.baselines.MemoryEtf;
import dev.settle.planning.baselines.MemoryTopo;
import dev.settle.planning.baselines.OneDevice;
import dev.settle.planning.baselines.TensorFlowPlacement;
import dev.settle.planning.bounds.latency.SegmentDp;
import dev.settle.planning.exact.BranchAndBound;
import dev.settle.planning.exact.HostedState;
import dev.settle.planning.exact.IdealDp;
import dev.settle.planning.exact.LinearDp;
import dev.settle.planning.exact.Proof;
import dev.settle.planning.search.LocalSearch;
import dev.settle.planning.units.WorkLimit;
import java.util.ArrayList;
import java.util.List;

/**
 * The default method. It tries an exact method where one applies, then the heuristics that suit the
 * objective, and spends what is left on a local search from the best of their plans.
 */
public final class Auto implements Planner {
  private static final long STEPS_FOR_A_COMPLETE_SEARCH = 150_000_000;

  @Override
  public String name() {
    return "auto";
  }

  @Override
  public Plan plan(Problem problem, Budget budget) {
    Proof proof =
        BranchAndBound.solve(
            problem, WorkLimit.atMost(budget.share(0.2), STEPS_FOR_A_COMPLETE_SEARCH));
    List<Plan> starts = new ArrayList<>();
    proof.plan().ifPresent(starts::add);
    if (!proof.complete() && problem.objective() == Objective.MAX_LOAD_ORDERED) {
      proof = IdealDp.solve(problem, budget.share(0.8));
      proof.plan().ifPresent(starts::add);
    }
    if (proof.complete() && proof.plan().isPresent()) {
      return proof.plan().get();
    }

    Budget opening = budget.share(0.5);
    for (Planner heuristic : heuristics(problem.objective())) {
      try {
        // However short the time, the plan must be no worse than that of one device.
        if (starts.isEmpty() || heuristic instanceof OneDevice || !opening.expired()) {
          starts.add(heuristic.plan(problem, opening));
        }
      } catch (NoPlanException inapplicable) {
        // The list has other methods, and some of those always give a plan.
      }
    }
    if (problem.objective() == Objective.LATENCY) {
      // The lower bound solves this too, but apart, since a bound must not depend on the method.
      SegmentDp.solve(problem, opening).plan().ifPresent(starts::add);
    }
    return LocalSearch.improve(problem, starts, budget);
  }

  /** The quickest come first, since there may be no time for the rest. */
  private static List<Planner> heuristics(Objective objective) {
    return switch (objective) {
      case MAX_LOAD ->
          List.of(
              new OneDevice(),
              new MemoryTopo(),
              new LinearDp(),
              new GreedyFill(),
              new TensorFlowPlacement(),
              new Heft());
      case MAX_LOAD_ORDERED ->
          List.of(new OneDevice(), new GreedyFill(), new LinearDp(), new TensorFlowPlacement());
      case LATENCY ->
          List.of(
              new OneDevice(),
              new GreedyFill(),
              new LinearDp(),
              new HostedState(),
              new TensorFlowPlacement());
      case MAKESPAN ->
          List.of(
              new Heft(),
              new OneDevice(),
              new TensorFlowPlacement(),
              new MemoryEtf(),
              new Cpop(),
              new MemoryTopo(),
              new GreedyFill());
    };
  }
}
