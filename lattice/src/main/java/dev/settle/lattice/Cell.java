package dev.settle.lattice;

/**
 * The fact that a solver holds for a value. It starts at bottom, and each update says whether it
 * moved. A cell is not safe for use by several threads while it is being updated.
 *
 * @param <T> the type of a fact
 */
public class Cell<T> {
  private final Lattice<T> lattice;
  private T fact;

  /** Makes a cell that holds the lattice's bottom. */
  public Cell(Lattice<T> lattice) {
    this.lattice = lattice;
    this.fact = lattice.bottom();
  }

  /** Returns the current fact. */
  public final T get() {
    return fact;
  }

  /** Joins {@code other} in. Returns {@code CHANGE} exactly when the fact grew. */
  public ChangeResult join(T other) {
    return moveTo(lattice.join(fact, other));
  }

  /** Widens the fact to cover {@code other}. Returns {@code CHANGE} exactly when it grew. */
  public final ChangeResult widen(T other) {
    return moveTo(lattice.widen(fact, other));
  }

  /** Narrows the fact towards {@code other}. Returns {@code CHANGE} exactly when it shrank. */
  public final ChangeResult narrow(T other) {
    return moveTo(lattice.narrow(fact, other));
  }

  private ChangeResult moveTo(T next) {
    if (next == fact || next.equals(fact)) {
      return ChangeResult.NO_CHANGE;
    }
    fact = next;
    return ChangeResult.CHANGE;
  }

  @Override
  public String toString() {
    return fact.toString();
  }
}
