package dev.settle.planning.choices;

import dev.settle.planning.Budget;
import org.eclipse.collections.api.list.primitive.ImmutableIntList;

/**
 * An answer to {@link Choices}.
 *
 * @param picks the option that each item takes
 * @param total their cost
 * @param lowerBound no picks cost less
 */
public record Selection(ImmutableIntList picks, double total, double lowerBound) {
  /** Returns whether no picks cost less, but for rounding. */
  public boolean isProven() {
    return total <= lowerBound * (1 + Budget.TOLERANCE);
  }
}
