package dev.settle.planning.comparison;

import java.util.List;
import java.util.OptionalDouble;

/**
 * One problem, with what each method made of it.
 *
 * @param inMilliseconds false if the values are in whatever unit the graph's file uses
 * @param cells one for each method of the comparison, in its order
 */
public record Instance(
    String name, boolean inMilliseconds, OptionalDouble bound, List<Cell> cells) {
  /** Copies the list. */
  public Instance {
    cells = List.copyOf(cells);
  }

  boolean isFinished() {
    return cells.stream().allMatch(cell -> cell.pending() == 0);
  }

  /** Returns the least mean of the methods that have a plan with every seed. */
  OptionalDouble best() {
    return cells.stream().filter(Cell::isComplete).mapToDouble(Cell::mean).min();
  }

  /** Returns a method's mean over the best, or nothing if it lacks a plan with some seed. */
  OptionalDouble ratio(int method) {
    Cell cell = cells.get(method);
    if (!cell.isComplete()) {
      return OptionalDouble.empty();
    }
    double best = best().orElseThrow();
    return OptionalDouble.of(Digits.areSame(cell.mean(), best) ? 1 : cell.mean() / best);
  }
}
