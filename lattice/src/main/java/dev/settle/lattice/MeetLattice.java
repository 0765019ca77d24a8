package dev.settle.lattice;

/**
 * A lattice that also has greatest lower bounds. The solver never needs them, but {@link
 * Lattices#dual} does, to turn a "may" analysis into a "must" analysis.
 *
 * @param <T> the type of a fact
 */
public interface MeetLattice<T> extends Lattice<T> {
  /** Returns the greatest fact that both {@code a} and {@code b} cover. */
  T meet(T a, T b);
}
