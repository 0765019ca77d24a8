package dev.settle.lattice;

import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;

/** See {@link Lattices#intervals}. */
final class IntervalLattice implements MeetLattice<Interval> {
  private final NavigableSet<Long> thresholds = new TreeSet<>();

  IntervalLattice(long... given) {
    thresholds.add(Long.MIN_VALUE);
    thresholds.add(Long.MAX_VALUE);
    for (long threshold : given) {
      thresholds.add(threshold);
    }
  }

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
  public Interval meet(Interval a, Interval b) {
    return a.intersection(b);
  }

  @Override
  public Interval widen(Interval old, Interval next) {
    if (old.isEmpty()) {
      return next;
    }
    Long min = next.min() < old.min() ? thresholds.floor(next.min()) : Long.valueOf(old.min());
    Long max = next.max() > old.max() ? thresholds.ceiling(next.max()) : Long.valueOf(old.max());
    return new Interval(Objects.requireNonNull(min), Objects.requireNonNull(max));
  }

  /** Only a bound that widening may have set moves, and there are finitely many of those. */
  @Override
  public Interval narrow(Interval old, Interval next) {
    if (next.isEmpty()) {
      return next;
    }
    long min = thresholds.contains(old.min()) ? next.min() : old.min();
    long max = thresholds.contains(old.max()) ? next.max() : old.max();
    return old.intersection(new Interval(min, max));
  }
}
