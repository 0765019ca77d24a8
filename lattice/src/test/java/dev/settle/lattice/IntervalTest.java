package dev.settle.lattice;

import static dev.settle.lattice.Interval.ALL;
import static dev.settle.lattice.Interval.EMPTY;
import static java.lang.Long.MAX_VALUE;
import static java.lang.Long.MIN_VALUE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class IntervalTest {
  private final MeetLattice<Interval> plain = Lattices.intervals();
  private final MeetLattice<Interval> stepped = Lattices.intervals(100, -10, 10);

  @Test
  void boundsAreIncluded() {
    Interval interval = new Interval(1, 3);
    assertEquals(
        List.of(1L, 2L, 3L), LongStream.range(0, 5).filter(interval::contains).boxed().toList());
    assertTrue(Interval.of(7).isSingle());
    assertFalse(Interval.of(7).isEmpty());
    assertFalse(interval.isSingle());
    assertEquals(EMPTY, new Interval(3, 2));
    assertEquals("[[1, 3], -, *]", List.of(interval, EMPTY, ALL).toString());
  }

  @Test
  void nothingLiesBeyondTheEndsOfLong() {
    assertEquals(new Interval(MIN_VALUE, 4), Interval.below(5));
    assertEquals(new Interval(6, MAX_VALUE), Interval.above(5));
    assertEquals(EMPTY, Interval.below(MIN_VALUE));
    assertEquals(EMPTY, Interval.above(MAX_VALUE));
  }

  @Test
  void joinIsTheHullAndMeetTheIntersection() {
    assertEquals(new Interval(1, 9), plain.join(new Interval(1, 2), new Interval(8, 9)));
    assertEquals(new Interval(3, 5), plain.meet(new Interval(1, 5), new Interval(3, 9)));
    assertEquals(EMPTY, plain.meet(new Interval(1, 2), new Interval(8, 9)));
    assertEquals(Interval.of(4), plain.join(plain.bottom(), Interval.of(4)));
    assertEquals(Interval.of(4), plain.meet(plain.top(), Interval.of(4)));
  }

  @Test
  void wideningMovesOnlyAGrowingBound() {
    Interval old = new Interval(0, 1);
    assertEquals(new Interval(0, MAX_VALUE), plain.widen(old, new Interval(0, 2)));
    assertEquals(new Interval(MIN_VALUE, 1), plain.widen(old, new Interval(-1, 1)));
    assertEquals(old, plain.widen(EMPTY, old));
    assertEquals(old, plain.widen(old, EMPTY));
  }

  @Test
  void wideningStopsAtTheNextThreshold() {
    assertEquals(new Interval(-10, 10), stepped.widen(Interval.of(0), new Interval(-1, 10)));
    assertEquals(new Interval(0, 100), stepped.widen(Interval.of(0), Interval.of(11)));
  }

  @Test
  void narrowingMovesOnlyABoundAtAThreshold() {
    assertEquals(new Interval(0, 50), stepped.narrow(new Interval(0, 100), new Interval(1, 50)));
    assertEquals(new Interval(1, 99), stepped.narrow(new Interval(-10, 99), new Interval(1, 50)));
    assertEquals(new Interval(1, 50), plain.narrow(ALL, new Interval(1, 50)));
    assertEquals(EMPTY, plain.narrow(new Interval(0, 9), EMPTY));
  }

  @Test
  void containsAnIntervalThatSharesItsEnds() {
    Interval interval = new Interval(1, 3);

    assertTrue(interval.contains(interval));
    assertFalse(interval.contains(new Interval(0, 3)));
    assertFalse(interval.contains(new Interval(1, 4)));
  }
}
