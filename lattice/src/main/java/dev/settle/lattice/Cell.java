package dev.settle.lattice;

/**
 * The fact of a value while a solver computes it. It starts at bottom, and each update says whether
 * it moved. A cell is not safe for use by several threads while it is being updated.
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

  /**
   * Joins in a fact that starts here, such as the device of an op, and was not computed from other
   * facts. Returns {@code CHANGE} exactly when the fact grew.
   */
  public ChangeResult seed(T origin) {
    return join(origin);
  }

  /** Makes the cell hold {@code start}, so that a solver can use one cell for many values. */
  public final void reset(T start) {
    fact = start;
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
