package dev.settle.properties;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.settle.lattice.Cell;
import dev.settle.lattice.ChangeResult;
import dev.settle.lattice.Interval;
import dev.settle.lattice.Lattice;
import dev.settle.lattice.Lattices;
import dev.settle.lattice.MeetLattice;
import java.util.Optional;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Lattices with one fault each, which the right law must find. */
class BrokenLatticesTest {
  /**
   * The numbers up to a limit, joined by their maximum. It is lawful until a method is replaced.
   */
  static class Maximum implements Lattice<Integer>, LatticeLaws<Integer> {
    @Override
    public Integer bottom() {
      return 0;
    }

    @Override
    public Integer top() {
      return Integer.MAX_VALUE;
    }

    @Override
    public Integer join(Integer a, Integer b) {
      return Math.max(a, b);
    }

    @Override
    public Lattice<Integer> lattice() {
      return this;
    }

    @Override
    public Arbitrary<Integer> facts() {
      return Arbitraries.integers().between(0, 20);
    }
  }

  static class FirstWins extends Maximum {
    @Override
    public Integer join(Integer a, Integer b) {
      return a == 0 || b.equals(top()) ? b : a;
    }
  }

  static class OneAboveBoth extends Maximum {
    @Override
    public Integer join(Integer a, Integer b) {
      boolean isPlain = a.equals(b) || Math.min(a, b) == 0 || Math.max(a, b) == top();
      return Math.max(a, b) + (isPlain ? 0 : 1);
    }
  }

  static class Sum extends Maximum {
    @Override
    public Integer join(Integer a, Integer b) {
      return (int) Math.min((long) a + b, top());
    }
  }

  static class HighBottom extends Maximum {
    @Override
    public Integer bottom() {
      return 1;
    }
  }

  static class LowTop extends Maximum {
    @Override
    public Integer top() {
      return 10;
    }
  }

  static class StrictOrder extends Maximum {
    @Override
    public boolean leq(Integer a, Integer b) {
      return a < b;
    }
  }

  static class JoinForMeet extends Maximum implements MeetLattice<Integer> {
    @Override
    public Integer meet(Integer a, Integer b) {
      return join(a, b);
    }
  }

  static class AlwaysChanges extends Maximum {
    @Override
    public Cell<Integer> newCell() {
      return new Cell<>(this) {
        @Override
        public ChangeResult join(Integer other) {
          return super.join(other).or(ChangeResult.CHANGE);
        }
      };
    }
  }

  static class ForgetfulWidening extends Maximum {
    @Override
    public Integer widen(Integer old, Integer next) {
      return next;
    }
  }

  static class RestlessWidening extends Maximum {
    @Override
    public Integer widen(Integer old, Integer next) {
      return join(old, next).equals(top()) ? top() : join(old, next) + 1;
    }
  }

  /** Jumps, but only a few steps ahead, so a loop that counts keeps it going. */
  static class TimidWidening extends Maximum {
    @Override
    public Integer widen(Integer old, Integer next) {
      return next <= old ? old : (int) Math.min(next + 5L, top());
    }

    @Override
    public Integer grow(Integer fact) {
      return fact.equals(top()) ? fact : fact + 1;
    }
  }

  /** Widens the upper bound, and lets the lower one sink for ever. It has no {@code grow}. */
  static class IgnoresTheLowerBound implements Lattice<Interval>, LatticeLaws<Interval> {
    @Override
    public Interval bottom() {
      return Interval.EMPTY;
    }

    @Override
    public Interval top() {
      return Interval.ALL;
    }

    @Override
    public Interval join(Interval a, Interval b) {
      return a.hull(b);
    }

    @Override
    public Interval widen(Interval old, Interval next) {
      return new Interval(old.hull(next).min(), Lattices.intervals().widen(old, next).max());
    }

    @Override
    public Lattice<Interval> lattice() {
      return this;
    }

    @Override
    public Arbitrary<Interval> facts() {
      return Samples.intervals();
    }
  }

  /** Its {@code grow} moves only the bound that it does widen. */
  static class IgnoresTheUpperBound extends IgnoresTheLowerBound {
    @Override
    public Interval widen(Interval old, Interval next) {
      return new Interval(Lattices.intervals().widen(old, next).min(), old.hull(next).max());
    }

    @Override
    public Interval grow(Interval fact) {
      return fact.min() == Long.MIN_VALUE ? fact : fact.hull(Interval.of(fact.min() - 1));
    }
  }

  static class EagerNarrowing extends Maximum {
    @Override
    public Integer narrow(Integer old, Integer next) {
      return bottom();
    }
  }

  /** Its join makes a new fact each time, whose hash code is that of its identity. */
  static class IdentityHash implements Lattice<IdentityHash.Flag>, LatticeLaws<IdentityHash.Flag> {
    record Flag(boolean isSet) {
      @Override
      public int hashCode() {
        return System.identityHashCode(this);
      }
    }

    @Override
    public Flag bottom() {
      return new Flag(false);
    }

    @Override
    public Flag top() {
      return new Flag(true);
    }

    @Override
    public Flag join(Flag a, Flag b) {
      return new Flag(a.isSet() || b.isSet());
    }

    @Override
    public Lattice<Flag> lattice() {
      return this;
    }

    @Override
    public Arbitrary<Flag> facts() {
      return Samples.booleans().map(Flag::new);
    }
  }

  static Stream<Arguments> faults() {
    return Stream.of(
        arguments(FirstWins.class, "joinCommutes", "join is commutative"),
        arguments(OneAboveBoth.class, "joinAssociates", "join is associative"),
        arguments(Sum.class, "joinIsIdempotent", "join is idempotent"),
        arguments(HighBottom.class, "bottomIsLeast", "bottom is the least fact"),
        arguments(LowTop.class, "topIsGreatest", "top is the greatest fact"),
        arguments(StrictOrder.class, "orderAgreesWithJoin", "leq holds exactly when"),
        arguments(IdentityHash.class, "equalityIsByValue", "have different hash codes"),
        arguments(JoinForMeet.class, "meetAbsorbs", "absorbs join"),
        arguments(AlwaysChanges.class, "cellsReportChange", "reports CHANGE exactly when"),
        arguments(ForgetfulWidening.class, "wideningCoversTheJoin", "widening covers the join"),
        arguments(RestlessWidening.class, "wideningEnds", "widening ends"),
        arguments(TimidWidening.class, "wideningEndsOnAGrowingChain", "widening ends"),
        arguments(
            IgnoresTheLowerBound.class, "wideningEndsOnAGrowingChain", "widening still turns"),
        arguments(
            IgnoresTheUpperBound.class, "wideningEndsOnAGrowingChain", "widening still turns"),
        arguments(EagerNarrowing.class, "narrowingStaysBetween", "narrowing stays between"));
  }

  @ParameterizedTest
  @MethodSource("faults")
  void theRightLawFails(Class<?> subject, String law, String words) {
    String message = Verdict.failure(subject, law);

    assertTrue(message.startsWith("Broken law: ") && message.contains(words), message);
    assertEquals(Optional.empty(), Verdict.of(Maximum.class, law));
  }

  @Test
  void otherLawsStillHold() {
    assertEquals(Optional.empty(), Verdict.of(FirstWins.class, "joinAssociates"));
    assertEquals(Optional.empty(), Verdict.of(OneAboveBoth.class, "joinCommutes"));
    assertEquals(Optional.empty(), Verdict.of(RestlessWidening.class, "wideningCoversTheJoin"));
  }

  @Test
  void aFailureShowsTheSmallestFacts() {
    String message = Verdict.failure(Sum.class, "joinIsIdempotent");

    assertTrue(message.contains("join(a, a) is 2, but a is 1.\nCounterexample:\n1\n"), message);
  }
}
