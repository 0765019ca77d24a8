package dev.settle.dataflow.analyses;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.lattice.Interval;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tries every pair of intervals of three-bit integers. */
class RangeFoldsTest {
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
  @ValueSource(
      strings = {
        "addi",
        "subi",
        "muli",
        "andi",
        "ori",
        "xori",
        "minsi",
        "maxsi",
        "minui",
        "maxui",
        "divsi",
        "divui",
        "ceildivsi",
        "ceildivui",
        "floordivsi",
        "remsi",
        "remui",
        "shli",
        "shrsi",
        "shrui"
      })
  void isExactOnNumbersAndMonotone(String kind) {
    for (Interval a : INTERVALS) {
      for (Interval b : INTERVALS) {
        Interval result = RangeFolds.fold(kind, a, b, WIDTH);
        if (a.isSingle() && b.isSingle()) {
          assertEquals(exact(kind, a.min(), b.min()), result, a + " and " + b);
        }
        for (Interval less : oneLess(a)) {
          assertTrue(result.contains(RangeFolds.fold(kind, less, b, WIDTH)), a + " and " + b);
        }
        for (Interval less : oneLess(b)) {
          assertTrue(result.contains(RangeFolds.fold(kind, a, less, WIDTH)), a + " and " + b);
        }
      }
    }
  }

  private static Interval exact(String kind, long a, long b) {
    return IntegerFolds.fold(kind, 0, BigInteger.valueOf(a), BigInteger.valueOf(b), WIDTH)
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
    "addi, 1, 2, 10, 20, '[11, 22]'",
    "addi, 100, 110, 100, 100, '[-56, -46]'",
    "addi, 0, 127, 1, 1, '[-128, 127]'",
    "muli, -3, 2, -5, 4, '[-12, 15]'",
    "divsi, 10, 20, 2, 5, '[2, 10]'",
    "divsi, 10, 20, 0, 5, '[-128, 127]'",
    "andi, -128, 127, 0, 15, '[0, 15]'",
    "andi, -7, -3, -5, -2, '[-8, -3]'",
    "ori, 1, 4, 2, 9, '[2, 15]'",
    "xori, 1, 4, 2, 9, '[0, 15]'",
    "xori, 1, 4, -3, -2, '[-8, -1]'",
    "remsi, -128, 127, 10, 10, '[-9, 9]'",
    "remsi, 2, 5, -10, -8, '[0, 5]'",
    "remui, -128, 127, 10, 10, '[0, 9]'",
    "remui, 2, 5, 10, 10, '[0, 5]'"
  })
  void isTight(String kind, long aMin, long aMax, long bMin, long bMax, String expected) {
    Interval a = new Interval(aMin, aMax);
    Interval b = new Interval(bMin, bMax);
    assertEquals(expected, RangeFolds.fold(kind, a, b, new Width(8)).toString());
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
