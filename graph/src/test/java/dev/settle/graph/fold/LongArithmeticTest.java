package dev.settle.graph.fold;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.lattice.Interval;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class LongArithmeticTest {
  private static final List<IntegerOp> OPERATIONS =
      List.of(IntegerOp.ADD, IntegerOp.SUBTRACT, IntegerOp.MULTIPLY);
  private static final List<Overflow> PROMISES =
      List.of(
          Overflow.WRAPS,
          new Overflow(true, false),
          new Overflow(false, true),
          new Overflow(true, true));

  @Test
  void agreesWithWideArithmeticOnEveryIntervalOfNarrowTypes() {
    for (int bits = 1; bits <= 3; bits++) {
      Interval all = new Width(bits).range();
      assertAgree(new Width(bits), LongStream.rangeClosed(all.min(), all.max()).toArray());
    }
  }

  @Test
  void agreesWithWideArithmeticAtTheEndsOfWideTypes() {
    for (int bits : new int[] {32, 64}) {
      long min = new Width(bits).range().min();
      long root = 1L << (bits / 2);
      assertAgree(new Width(bits), min, min + 1, -root, -1, 0, 1, 2, root / 2, ~min - 1, ~min);
    }
  }

  private static void assertAgree(Width width, long... ends) {
    List<Interval> intervals = new ArrayList<>();
    for (int low = 0; low < ends.length; low++) {
      for (int high = low; high < ends.length; high++) {
        intervals.add(new Interval(ends[low], ends[high]));
      }
    }
    for (IntegerOp operation : OPERATIONS) {
      int answered = 0;
      for (Overflow promise : PROMISES) {
        for (Interval a : intervals) {
          for (Interval b : intervals) {
            Optional<Interval> quick = LongArithmetic.fold(operation, a, b, width, promise);
            if (quick.isPresent()) {
              answered++;
              assertEquals(
                  IntegerRanges.byPieces(operation, a, b, width, promise),
                  quick.get(),
                  () -> List.of(operation, a, b, width, promise).toString());
            }
          }
        }
      }
      assertTrue(answered > 0);
    }
  }
}
