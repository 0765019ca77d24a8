package dev.settle.planning.choices;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.planning.Budget;
import dev.settle.planning.units.WorkLimit;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ChoicesTest {
  private static final long STEPS = 300_000_000;

  @Property(tries = 300, seed = "1")
  void findsTheOptimumWhateverTheLinksCost(@ForAll long seed) {
    Random random = new Random(seed);
    Choices problem = random(random, 1 + random.nextInt(7), 2 + random.nextInt(3), 12, false);
    Selection found = problem.solve(STEPS);
    assertEquals(exhaustive(problem, new int[problem.size()], 0), found.total(), 1e-6);
    assertTrue(found.isProven());
  }

  @Property(tries = 300, seed = "2")
  void oneCutSolvesTwoDevices(@ForAll long seed) {
    Choices problem = random(new Random(seed), 9, 2, 20, true);
    int[] picks = new CutSearch(problem, limit()).optimum().orElseThrow();
    assertEquals(exhaustive(problem, new int[9], 0), problem.total(picks), 1e-6);
  }

  @Property(tries = 200, seed = "3")
  void theLocalSearchIsWithinTwiceTheOptimumAndItsBoundHolds(@ForAll long seed) {
    Choices problem = random(new Random(seed), 7, 3, 12, true);
    double best = exhaustive(problem, new int[7], 0);
    assertTrue(problem.total(new CutSearch(problem, limit()).localOptimum()) <= 2 * best + 1e-6);
    assertTrue(problem.solve(0).lowerBound() <= best + 1e-6);
  }

  @Test
  void provesThousandsOfTangledItemsOnTwoDevicesButNotOnThree() {
    assertTrue(random(new Random(4), 3000, 2, 9000, true).solve(STEPS).isProven());
    assertFalse(random(new Random(4), 1000, 4, 6000, true).solve(STEPS).isProven());
  }

  private static WorkLimit limit() {
    return WorkLimit.atMost(Budget.ofIterations(STEPS), STEPS);
  }

  /** With {@code byKind}, a link costs nothing within a kind, and one amount across kinds. */
  private static Choices random(Random random, int items, int kinds, int links, boolean byKind) {
    Choices problem = new Choices();
    for (int item = 0; item < items; item++) {
      int sure = random.nextInt(kinds);
      int[] own =
          IntStream.range(0, kinds).filter(k -> k == sure || random.nextInt(5) > 0).toArray();
      problem.addItem(own, random.doubles(own.length, 0, 100).toArray());
    }
    for (int link = 0; link < links && items > 1; link++) {
      int from = random.nextInt(items);
      int to = (from + 1 + random.nextInt(items - 1)) % items;
      double across = random.nextDouble(40);
      double[][] table = new double[problem.options(from)][problem.options(to)];
      for (int a = 0; a < table.length; a++) {
        for (int b = 0; b < table[a].length; b++) {
          boolean isWithin = problem.kinds.get(from)[a] == problem.kinds.get(to)[b];
          double usual = isWithin ? 0 : across;
          table[a][b] = byKind ? usual : random.nextDouble(100);
        }
      }
      problem.addLink(from, to, table);
    }
    return problem;
  }

  private static double exhaustive(Choices problem, int[] picks, int item) {
    if (item == picks.length) {
      return problem.total(picks);
    }
    double best = Double.POSITIVE_INFINITY;
    for (picks[item] = 0; picks[item] < problem.options(item); picks[item]++) {
      best = Math.min(best, exhaustive(problem, picks, item + 1));
    }
    return best;
  }
}
