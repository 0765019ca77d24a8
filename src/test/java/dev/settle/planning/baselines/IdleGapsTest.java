package dev.settle.planning.baselines;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.planning.Dice;
import java.util.BitSet;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class IdleGapsTest {
  @Property(tries = 50, seed = "1")
  void theEarliestStartIsTheFirstThatAScanOfEveryMomentFinds(@ForAll long seed) {
    Dice dice = new Dice(seed);
    IdleGaps gaps = new IdleGaps();
    BitSet busy = new BitSet();
    for (int task = 0; task < 100; task++) {
      int ready = dice.below(500);
      int length = 1 + dice.below(8);
      int start = ready;
      while (!busy.get(start, start + length).isEmpty()) {
        start++;
      }

      assertEquals(start, gaps.earliestStart(ready, length));

      gaps.occupy(start, length);
      busy.set(start, start + length);
    }
  }
}
