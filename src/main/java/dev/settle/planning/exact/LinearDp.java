package dev.settle.planning.exact;

import dev.settle.planning.Budget;
import dev.settle.planning.NoPlanException;
import dev.settle.planning.Objective;
import dev.settle.planning.Plan;
import dev.settle.planning.Planner;
import dev.settle.planning.Problem;
import dev.settle.planning.units.Hypergraph;
import dev.settle.planning.units.LayerOrder;
import dev.settle.planning.units.Orders;
import dev.settle.planning.units.Pipeline;
import dev.settle.planning.units.Units;
import dev.settle.planning.units.WorkLimit;
import java.util.Optional;
import java.util.function.Function;

/**
 * The linear form of {@link IdealDp}, a heuristic: it cuts only one or two topological orders.
 * Under the latency objective it minimises the sum of the stages instead of the largest.
 */
public final class LinearDp implements Planner {
  private static final long MOST_STEPS = 4_000_000_000L;

  @Override
  public String name() {
    return "dp-linear";
  }

  @Override
  public Plan plan(Problem problem, Budget budget) {
    WorkLimit workLimit = WorkLimit.timeOr(budget, MOST_STEPS);
    Pipeline whole = Pipeline.of(problem);
    Optional<Plan> plan =
        solve(whole.withLeavesMerged(true), workLimit).or(() -> solve(whole, workLimit));
    return plan.orElseThrow(
        () ->
            new NoPlanException(
                workLimit.exhausted()
                    ? "the time ran out"
                    : "no cuts of the order fit the devices, or those are of too many kinds"));
  }

  private static Optional<Plan> solve(Pipeline pipeline, WorkLimit workLimit) {
    Hypergraph hypergraph = new Hypergraph(pipeline.units);
    if (pipeline.units.problem.objective() == Objective.LATENCY) {
      return new BlockChain(pipeline.units, hypergraph, Orders.depthFirst(pipeline.predecessors))
          .shortest(workLimit);
    }
    return minimise(new Bisection(workLimit), pipeline, hypergraph, 0).plan();
  }

  /** Cuts the depth-first order and, for a training graph, the order of its layers. */
  static Proof minimise(
      Bisection bisection, Pipeline pipeline, Hypergraph hypergraph, double floor) {
    Units units = pipeline.units;
    Function<int[], Stages> stages =
        order -> new Stages(units, hypergraph, Ideals.prefixes(units, hypergraph, order), true);
    LayerOrder.of(pipeline).ifPresent(order -> bisection.minimise(stages.apply(order), floor));
    return bisection.minimise(stages.apply(Orders.depthFirst(pipeline.predecessors)), floor);
  }
}
