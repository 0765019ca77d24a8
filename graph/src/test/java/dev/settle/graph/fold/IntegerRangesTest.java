package dev.settle.graph.fold;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.lattice.Interval;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Tries every pair of intervals of three-bit integers. */
class IntegerRangesTest {
  private static final Width WIDTH = new Width(3);
  private static final List<Interval> INTERVALS = intervals();

  private static List<Interval> intervals() {
    List<Interval> all = new ArrayList<>(List.of(Interval.EMPTY));
    for (int min = -4; min < 4; min++) {
      for (int max = min; max < 4; max++) {
        all.add(new Interval(min, max));
      }
    }
    return all;
  }

  /** A fold that is exact on single numbers, and monotone, is sound. */
  @ParameterizedTest
  @EnumSource(IntegerOp.class)
  void isExactOnNumbersAndMonotone(IntegerOp kind) {
    for (Interval a : INTERVALS) {
      for (Interval b : INTERVALS) {
        Interval result = IntegerRanges.fold(kind, a, b, WIDTH);
        if (a.isSingle() && b.isSingle()) {
          assertEquals(exact(kind, a.min(), b.min()), result, a + " and " + b);
        }
        for (Interval less : oneLess(a)) {
          assertTrue(result.contains(IntegerRanges.fold(kind, less, b, WIDTH)), a + " and " + b);
        }
        for (Interval less : oneLess(b)) {
          assertTrue(result.contains(IntegerRanges.fold(kind, a, less, WIDTH)), a + " and " + b);
        }
      }
    }
  }

  private static Interval exact(IntegerOp kind, long a, long b) {
    return kind.apply(BigInteger.valueOf(a), BigInteger.valueOf(b), WIDTH)
        .map(number -> Interval.of(WIDTH.signed(number).longValue()))
        .orElse(WIDTH.range());
  }

  private static List<Interval> oneLess(Interval numbers) {
    return List.of(
        numbers.intersection(Interval.above(numbers.min())),
        numbers.intersection(Interval.below(numbers.max())));
  }

  @ParameterizedTest
  @CsvSource({
    "ADD, 1, 2, 10, 20, '[11, 22]'",
    "ADD, 100, 110, 100, 100, '[-56, -46]'",
    "ADD, 0, 127, 1, 1, '[-128, 127]'",
    "MULTIPLY, -3, 2, -5, 4, '[-12, 15]'",
    "DIVIDE_SIGNED, 10, 20, 2, 5, '[2, 10]'",
    "DIVIDE_SIGNED, 10, 20, 0, 5, '[-128, 127]'",
    "AND, -128, 127, 0, 15, '[0, 15]'",
    "AND, -7, -3, -5, -2, '[-8, -3]'",
    "OR, 1, 4, 2, 9, '[2, 15]'",
    "XOR, 1, 4, 2, 9, '[0, 15]'",
    "XOR, 1, 4, -3, -2, '[-8, -1]'",
    "REMAINDER_SIGNED, -128, 127, 10, 10, '[-9, 9]'",
    "REMAINDER_SIGNED, 2, 5, -10, -8, '[0, 5]'",
    "REMAINDER_UNSIGNED, -128, 127, 10, 10, '[0, 9]'",
    "REMAINDER_UNSIGNED, 2, 5, 10, 10, '[2, 5]'"
  })
  void isTight(IntegerOp kind, long aMin, long aMax, long bMin, long bMax, String expected) {
    Interval a = new Interval(aMin, aMax);
    Interval b = new Interval(bMin, bMax);
    assertEquals(expected, IntegerRanges.fold(kind, a, b, new Width(8)).toString());
  }

  @Test
  void aComparisonKeepsExactlyTheNumbersThatMayPass() {
    for (int bits = 0; bits < 16; bits++) {
      Comparison comparison =
          new Comparison((bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0, (bits & 8) != 0);
      for (Interval a : INTERVALS) {
        for (Interval b : INTERVALS) {
          assertEquals(passing(comparison, a, b), comparison.restrict(a, b));
        }
      }
    }
  }

  private static Interval passing(Comparison comparison, Interval a, Interval b) {
    Interval kept = Interval.EMPTY;
    for (long x = a.min(); x <= a.max(); x++) {
      for (long y = b.min(); y <= b.max(); y++) {
        if (comparison.holds(BigInteger.valueOf(x), BigInteger.valueOf(y), WIDTH)) {
          kept = kept.hull(Interval.of(x));
        }
      }
    }
    return kept;
  }
}
