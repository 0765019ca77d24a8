package dev.settle.planning.search;

import static java.lang.Double.POSITIVE_INFINITY;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.planning.Budget;
import dev.settle.planning.Dice;
import dev.settle.planning.Objective;
import dev.settle.planning.Plan;
import dev.settle.planning.Problem;
import dev.settle.planning.SmallProblems;
import dev.settle.planning.baselines.GreedyFill;
import dev.settle.planning.score.Scorer;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** A state follows each move with its own sums, which must not drift from the scorer's. */
class StateTest {
  @Property(tries = 600, seed = "1")
  void aKeptMoveHasTheScorersValueAndAnUndoneOneLeavesNoTrace(
      @ForAll long seed, @ForAll Objective objective) {
    Problem problem = SmallProblems.of(seed, objective);
    Scorer scorer = new Scorer(problem);
    Plan start = new GreedyFill().plan(problem, Budget.ofIterations(0));
    Assume.that(problem.deviceCount() > 1 && scorer.score(start).feasible());
    Dice dice = new Dice(seed);
    State state = new SearchGraph(problem).stateOf(start, 1, dice);
    state.energy(Double.MAX_VALUE);
    state.keep();

    for (int move = 0; move < 30; move++) {
      Plan before = state.plan();
      boolean isValid = state.move(dice) && state.energy(Double.MAX_VALUE) < POSITIVE_INFINITY;
      if (isValid && dice.chance(0.5)) {
        state.keep();
        assertEquals(scorer.score(state.plan()).cost(), state.value(), 1e-9);
      } else {
        state.undo();
        assertEquals(before, state.plan());
      }
    }
  }
}
