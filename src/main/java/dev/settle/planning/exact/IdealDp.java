package dev.settle.planning.exact;

import dev.settle.planning.Budget;
import dev.settle.planning.Objective;
import dev.settle.planning.Plan;
import dev.settle.planning.Planner;
import dev.settle.planning.Problem;
import dev.settle.planning.units.Hypergraph;
import dev.settle.planning.units.Pipeline;
import dev.settle.planning.units.Units;
import dev.settle.planning.units.WorkLimit;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The dynamic programme over ideals (Tarnawski et al., NeurIPS 2020), which is optimal for {@code
 * max-load-ordered}. Under another objective its pipeline is only a heuristic.
 */
public final class IdealDp implements Planner {
  /** The limit under an iteration budget: some ten seconds. */
  private static final long MOST_STEPS = 4_000_000_000L;

  @Override
  public String name() {
    return "dp";
  }

  @Override
  public Plan plan(Problem problem, Budget budget) {
    return solve(problem, budget)
        .optimum(
            "the graph has too many ideals for the memory or the time; try dp-linear",
            "no pipeline of the devices fits their memory and kernels");
  }

  /** Finds the ordered pipeline of least max-load, or gets as close as the budget allows. */
  public static Proof solve(Problem problem, Budget budget) {
    if (budget.expired()) {
      return Proof.NOTHING;
    }
    WorkLimit workLimit = WorkLimit.timeOr(budget, MOST_STEPS);
    double floor = problem.objective() == Objective.MAX_LOAD_ORDERED ? budget.floor() : 0;
    Pipeline whole = Pipeline.of(problem);
    Pipeline merged = whole.withLeavesMerged(true);
    Hypergraph hypergraph = new Hypergraph(merged.units);
    Bisection bisection = new Bisection(workLimit);
    Proof linear = LinearDp.minimise(bisection, merged, hypergraph, floor);
    if (linear.complete() && linear.lowerBound() <= floor) {
      return linear;
    }
    Optional<List<Ideal>> ideals = Ideals.all(merged, hypergraph, workLimit);
    if (ideals.isEmpty()) {
      return new Proof(linear.plan(), floor, false);
    }
    Proof proof =
        bisection.minimise(new Stages(merged.units, hypergraph, ideals.get(), true), floor);

    // Merging a leaf that holds memory is safe only if the caps do not bind: if lifting them gives
    // nothing better. Otherwise those leaves must be placed by themselves.
    Pipeline safe = whole.withLeavesMerged(false);
    if (safe.units.count == merged.units.count || fitsAnywhere(safe.units)) {
      return proof;
    }
    if (proof.complete()
        && bisection.cannotImprove(new Stages(merged.units, hypergraph, ideals.get(), false))) {
      return proof;
    }
    Hypergraph safeNets = new Hypergraph(safe.units);
    return Ideals.all(safe, safeNets, workLimit)
        .map(all -> bisection.minimise(new Stages(safe.units, safeNets, all, true), floor))
        .orElse(new Proof(proof.plan(), floor, false));
  }

  private static boolean fitsAnywhere(Units units) {
    double total = Arrays.stream(units.size).sum();
    return IntStream.range(0, units.problem.deviceCount())
        .allMatch(d -> units.problem.device(d).holds(total));
  }
}
