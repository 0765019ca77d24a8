package dev.settle.properties.trials;

import dev.settle.lattice.Lattice;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Climbs chains of facts with a lattice's widening, which must cut each of them short. */
public final class WideningTrial<T> {
  private final Lattice<T> lattice;
  private final UnaryOperator<T> grow;

  /** Prepares a trial in which {@code grow} is the user's step up a chain. */
  public WideningTrial(Lattice<T> lattice, UnaryOperator<T> grow) {
    this.lattice = lattice;
    this.grow = grow;
  }

  /**
   * Climbs from {@code start} by the user's step. If the lattice is seen to widen, also climbs by
   * each number in the fact alone, so that a bound which the widening ignores cannot hide.
   *
   * @param other a second fact, to see whether the lattice widens
   */
  public void requireEnd(T start, T other) {
    climb(start, grow);
    List<UnaryOperator<T>> steps = new ArrayList<>(nudgesOf(start));
    steps.add(grow);
    boolean widens =
        widens(start, other) || steps.stream().anyMatch(step -> widens(start, step.apply(start)));
    if (widens) {
      steps.forEach(step -> climb(start, step));
      Evidence.WIDENING.metIf(() -> steps.stream().anyMatch(step -> rises(start, step)));
    }
  }

  /** A nudge that leaves the lattice, by passing its top, is not taken. */
  @SuppressWarnings("unchecked") // A nudge gives an object of the class that it was given.
  private List<UnaryOperator<T>> nudgesOf(T start) {
    List<UnaryOperator<T>> steps = new ArrayList<>();
    for (UnaryOperator<Object> nudge : Nudges.of(start)) {
      steps.add(
          fact -> {
            T next = (T) nudge.apply(fact);
            return Checks.isBelow(lattice, next, lattice.top()) ? next : fact;
          });
    }
    return steps;
  }

  private boolean widens(T old, T added) {
    T joined = lattice.join(old, added);
    return !lattice.widen(old, joined).equals(joined);
  }

  private boolean rises(T fact, UnaryOperator<T> step) {
    return !Checks.isBelow(lattice, step.apply(fact), fact);
  }

  private void climb(T start, UnaryOperator<T> step) {
    Chains.requireEnd(
        "widening",
        start,
        List.of(start),
        (old, unused) -> lattice.widen(old, lattice.join(old, step.apply(old))));
  }
}
