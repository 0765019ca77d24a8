package dev.settle.planning;

import static java.lang.Double.POSITIVE_INFINITY;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.graph.InputException;
import dev.settle.planning.bounds.Bounds;
import dev.settle.planning.bounds.ConfigurationBound;
import dev.settle.planning.bounds.PrizeBound;
import dev.settle.planning.bounds.latency.SegmentDp;
import dev.settle.planning.exact.BranchAndBound;
import dev.settle.planning.exact.IdealDp;
import dev.settle.planning.example.Faulty;
import dev.settle.planning.example.RoundRobin;
import dev.settle.planning.run.Auto;
import dev.settle.planning.run.Methods;
import dev.settle.planning.run.Outcome;
import dev.settle.planning.score.Score;
import dev.settle.planning.score.Scorer;
import dev.settle.planning.score.Violation.Rule;
import dev.settle.planning.units.Units;
import dev.settle.planning.units.WorkLimit;
import java.util.BitSet;
import java.util.List;
import java.util.stream.DoubleStream;
import net.jqwik.api.Assume;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Holds the bounds and the methods to the optimum that trying every plan finds. */
class BruteForceTest {
  private static final double ROUNDING = 1e-6;
  private static final Budget BUDGET = Budget.ofIterations(400).withThreads(1);

  /** The complete search would hide a weak or wrong relaxation here, so each is tried alone. */
  @Property(tries = 1500, seed = "1")
  void noBoundIsAboveTheOptimum(@ForAll long seed, @ForAll Objective objective) {
    Problem problem = SmallProblems.of(seed, objective);
    double optimum = SmallProblems.optimum(problem);
    Assume.that(optimum < POSITIVE_INFINITY);
    double relaxed = Bounds.relaxed(problem, BUDGET);
    assertTrue(relaxed <= optimum + ROUNDING, relaxed + " is above " + optimum);
    assertEquals(optimum, Bounds.lower(problem, BUDGET), ROUNDING);
  }

  @Example
  void theConfigurationBoundIsValidAndOftenTight() {
    int tried = 0;
    int tight = 0;
    for (long seed = 0; seed < 600; seed++) {
      Problem problem = SmallProblems.of(seed, Objective.MAX_LOAD);
      double optimum = SmallProblems.optimum(problem);
      if (optimum > 0 && optimum < POSITIVE_INFINITY) {
        WorkLimit workLimit = WorkLimit.atMost(BUDGET, 10_000_000);
        double bound = ConfigurationBound.above(0.7 * optimum, Units.of(problem), workLimit);
        assertTrue(bound <= optimum + ROUNDING, problem.name() + ": " + bound + " > " + optimum);
        tried++;
        tight += bound >= optimum - ROUNDING ? 1 : 0;
      }
    }
    assertTrue(tight > 0.6 * tried, tight + " of " + tried);
  }

  @Example
  void theSegmentsBoundLatencyAndOftenMeetIt() {
    int feasible = 0;
    int tight = 0;
    for (long seed = 0; seed < 600; seed++) {
      Problem problem = SmallProblems.of(seed, Objective.LATENCY);
      double optimum = SmallProblems.optimum(problem);
      SegmentDp dp = SegmentDp.solve(problem, BUDGET);
      assertTrue(dp.lowerBound() <= optimum + ROUNDING, problem.name());
      dp.plan().ifPresent(plan -> assertTrue(Scorer.score(problem, plan).cost() >= optimum));
      feasible += optimum < POSITIVE_INFINITY ? 1 : 0;
      tight += Math.abs(optimum - dp.lowerBound()) <= ROUNDING ? 1 : 0;
    }
    assertTrue(tight > feasible / 3, tight + " of " + feasible);
  }

  @Example
  void thePrizeBoundIsValidAndOftenTight() {
    int tried = 0;
    int tight = 0;
    for (long seed = 0; seed < 600; seed++) {
      Problem problem = SmallProblems.of(seed, Objective.MAX_LOAD);
      double optimum = SmallProblems.optimum(problem);
      if (optimum > 0 && optimum < POSITIVE_INFINITY) {
        double bound = PrizeBound.of(Units.of(problem), WorkLimit.atMost(BUDGET, 10_000_000));
        assertTrue(bound <= optimum + ROUNDING, problem.name() + ": " + bound + " > " + optimum);
        tried++;
        tight += bound >= optimum - ROUNDING ? 1 : 0;
      }
    }
    assertTrue(tight > 0.5 * tried, tight + " of " + tried);
  }

  /** Every pair of ten tasks shares a tensor, which is wider than any table may be. */
  @Property(tries = 10, seed = "6")
  void thePrizeBoundIsValidOnADenseGraph(@ForAll long seed) {
    Dice dice = new Dice(seed);
    ProblemBuilder builder = new ProblemBuilder("dense");
    for (int task = 0; task < 10; task++) {
      builder.task(new Task("t" + task, 0, false), ProblemBuilder.ALONE);
      for (int source = 0; source < task; source++) {
        builder.edge(builder.tensor(source, 1 + dice.below(2), 0), task);
      }
    }
    Device device = new Device("gpu", true, POSITIVE_INFINITY, new Link(0, 1));
    double[] times = DoubleStream.generate(() -> 5 + dice.below(20)).limit(10).toArray();
    builder.devices(List.of(device, device), times, new BitSet());
    Problem problem = builder.build(Objective.MAX_LOAD);
    double bound = PrizeBound.of(Units.of(problem), WorkLimit.atMost(BUDGET, 10_000_000));
    assertTrue(bound > DoubleStream.of(times).sum() / 2 && bound <= SmallProblems.optimum(problem));
  }

  @Property(tries = 1000, seed = "2")
  void theDynamicProgrammeReachesTheOrderedOptimum(@ForAll long seed) {
    assertExact(new IdealDp(), SmallProblems.of(seed, Objective.MAX_LOAD_ORDERED));
  }

  @Property(tries = 500, seed = "3")
  void theCompleteSearchReachesEveryOptimum(@ForAll long seed, @ForAll Objective objective) {
    assertExact(new BranchAndBound(), SmallProblems.of(seed, objective));
  }

  private static void assertExact(Planner planner, Problem problem) {
    double optimum = SmallProblems.optimum(problem);
    if (optimum == POSITIVE_INFINITY) {
      assertThrows(NoPlanException.class, () -> planner.plan(problem, BUDGET));
    } else {
      assertEquals(optimum, Scorer.score(problem, planner.plan(problem, BUDGET)).cost(), ROUNDING);
    }
  }

  @Property(tries = 300, seed = "4")
  void theDefaultProvesItsPlanOptimalOrTheProblemUnfit(
      @ForAll long seed, @ForAll Objective objective) {
    Problem problem = SmallProblems.of(seed, objective);
    double optimum = SmallProblems.optimum(problem);
    if (optimum == POSITIVE_INFINITY) {
      Exception unfit =
          assertThrows(InputException.class, () -> Outcome.of(problem, new Auto(), BUDGET));
      assertTrue(unfit.getMessage().contains("cannot fit"));
    } else {
      Outcome outcome = Outcome.of(problem, new Auto(), BUDGET);
      assertEquals(optimum, outcome.score().cost(), ROUNDING);
      assertEquals(0, outcome.gap().orElseThrow());
    }
  }

  /** A baseline may overflow memory or know nothing of pipelines, but it keeps the other rules. */
  @Property(tries = 300, seed = "5")
  void everyMethodKeepsGroupsAndKernels(@ForAll long seed, @ForAll Objective objective) {
    Problem problem = SmallProblems.of(seed, objective);
    Assume.that(problem.followsOrder() && SmallProblems.optimum(problem) < POSITIVE_INFINITY);
    for (Planner planner : Methods.load().all()) {
      if (planner instanceof Faulty || planner instanceof RoundRobin) {
        continue;
      }
      Score score;
      try {
        score = Scorer.score(problem, planner.plan(problem, BUDGET));
      } catch (NoPlanException declined) {
        continue;
      }
      for (var violation : score.violations()) {
        boolean deadlock = violation.rule() == Rule.CYCLE && objective == Objective.MAKESPAN;
        assertTrue(
            !deadlock
                && violation.rule() != Rule.COLOCATION
                && violation.rule() != Rule.UNSUPPORTED,
            planner.name() + ": " + violation);
      }
    }
  }
}
