package dev.settle.planning.run;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.Corpus;
import dev.settle.graph.InputException;
import dev.settle.planning.Budget;
import dev.settle.planning.Plan;
import dev.settle.planning.Planner;
import dev.settle.planning.Problem;
import dev.settle.planning.baselines.Heft;
import dev.settle.planning.formats.Goal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class OutcomeTest {
  private static final Problem PROBLEM =
      Workloads.read(
              Corpus.example("planning/branches.json"), Goal.parse("makespan"), Optional.empty())
          .problem();

  private final List<Budget> given = new ArrayList<>();

  private final Planner spy =
      new Planner() {
        @Override
        public String name() {
          return "spy";
        }

        @Override
        public Plan plan(Problem problem, Budget budget) {
          given.add(budget);
          return new Heft().plan(problem, budget);
        }
      };

  @Test
  void aProvenBoundCostsTheMethodNothing() {
    LowerBound bound = new LowerBound(20, Duration.ofHours(9));

    Outcome outcome =
        Outcome.of(PROBLEM, spy, Budget.of(Duration.ofHours(10)).withThreads(2), bound);

    assertEquals(20, outcome.lowerBound());
    assertEquals(bound.time(), outcome.boundTime());
    assertEquals(20, given.get(0).floor());
    assertEquals(2, given.get(0).threads());
    assertTrue(given.get(0).nanosLeft() > Duration.ofHours(9).toNanos());
  }

  @Test
  void anInfiniteBoundStopsTheRun() {
    LowerBound bound = new LowerBound(Double.POSITIVE_INFINITY, Duration.ZERO);

    assertThrows(
        InputException.class, () -> Outcome.of(PROBLEM, spy, Budget.ofIterations(1), bound));
    assertEquals(List.of(), given);
  }

  @Test
  void aQuickBoundLeavesTheMethodEveryThread() {
    Outcome alone = Outcome.of(PROBLEM, spy, Budget.of(Duration.ofHours(1)).withThreads(1));
    Outcome beside = Outcome.of(PROBLEM, spy, Budget.of(Duration.ofHours(1)).withThreads(2));

    assertEquals(alone.lowerBound(), beside.lowerBound());
    assertEquals(beside.lowerBound(), given.get(1).floor(), 1e-6);
    assertEquals(2, given.get(1).threads());
    assertFalse(beside.boundTime().isZero() || beside.methodTime().isZero());
  }

  @Test
  void aBoundThatEndsLaterRaisesTheFloor() {
    Budget budget = Budget.ofIterations(100);
    BackgroundBound proof = new BackgroundBound(PROBLEM, budget);
    Budget method = budget.withFloor(proof::soFar).share(0.5);

    double bound = proof.await().value();

    assertTrue(bound > 0);
    assertEquals(bound, method.floor());
  }
}
