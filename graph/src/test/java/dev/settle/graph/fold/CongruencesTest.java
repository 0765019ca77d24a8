package dev.settle.graph.fold;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.lattice.Congruence;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Four bits are few enough to try every pair of numbers with every pair of facts about them. */
class CongruencesTest {
  private static final Width WIDTH = new Width(4);

  /** Returns the facts that hold of a number, from the least known to the most. */
  private static List<Congruence> factsOf(long number) {
    return IntStream.rangeClosed(0, WIDTH.bits())
        .mapToObj(bits -> Congruences.wrap(new Congruence(bits, number), WIDTH))
        .toList();
  }

  private static void assertCovers(Congruence greater, Congruence lesser, Object... about) {
    assertEquals(greater, greater.join(lesser), () -> List.of(about).toString());
  }

  @ParameterizedTest
  @EnumSource
  void aFoldIsSoundAndMonotoneBothWays(IntegerOp operation) {
    for (long a = -8; a < 8; a++) {
      for (long b = -8; b < 8; b++) {
        Optional<Long> result =
            operation
                .apply(BigInteger.valueOf(a), BigInteger.valueOf(b), WIDTH)
                .map(number -> WIDTH.signed(number).longValue());
        checkForward(operation, factsOf(a), factsOf(b), result);
        if (result.isPresent()) {
          checkBackward(operation, factsOf(result.get()), true, factsOf(b), a);
          checkBackward(operation, factsOf(result.get()), false, factsOf(a), b);
        }
      }
    }
  }

  private static void checkForward(
      IntegerOp operation, List<Congruence> left, List<Congruence> right, Optional<Long> result) {
    for (int i = 0; i < left.size(); i++) {
      for (int j = 0; j < right.size(); j++) {
        Congruence a = left.get(i);
        Congruence b = right.get(j);
        Congruence made = Congruences.fold(operation, a, b, WIDTH);
        result.ifPresent(number -> assertCovers(made, Congruence.of(number), a, b));
        assertCovers(Congruences.fold(operation, before(left, i), b, WIDTH), made, a, b);
        assertCovers(Congruences.fold(operation, a, before(right, j), WIDTH), made, a, b);
      }
    }
  }

  private static void checkBackward(
      IntegerOp operation,
      List<Congruence> results,
      boolean isLeft,
      List<Congruence> others,
      long operand) {
    for (int i = 0; i < results.size(); i++) {
      for (int j = 0; j < others.size(); j++) {
        Congruence result = results.get(i);
        Congruence other = others.get(j);
        Congruence found = Congruences.operand(operation, result, isLeft, other, WIDTH);
        assertCovers(found, Congruence.of(operand), result, other);
        assertCovers(
            Congruences.operand(operation, before(results, i), isLeft, before(others, j), WIDTH),
            found,
            result,
            other);
      }
    }
  }

  private static Congruence before(List<Congruence> facts, int position) {
    return facts.get(Math.max(0, position - 1));
  }

  @Test
  void aProductWrapsAroundAtSixtyFourBits() {
    Congruence large = new Congruence(40, 0);
    Congruence product = Congruences.fold(IntegerOp.MULTIPLY, large, large, new Width(64));
    assertEquals(Congruence.of(0), product);
    assertEquals("9223372036854775808n", Congruence.of(0).join(Congruence.of(1L << 63)).toString());
    assertTrue(large.isMultipleOf(-16) && !large.isMultipleOf(3) && !large.isMultipleOf(0));
  }
}
