package dev.settle.lattice;

import java.util.List;
import java.util.Optional;

/**
 * The facts of an analysis and how they combine: a bounded join-semilattice.
 *
 * <p>Facts are immutable, never null, and compared with {@code equals}. Forward and backward
 * analyses alike start at {@link #bottom} and only {@link #join}.
 *
 * @param <T> the type of a fact
 */
public interface Lattice<T> {
  /** Returns the least fact, "nothing seen yet". It is the identity of {@link #join}. */
  T bottom();

  /** Returns the greatest fact, "could be anything". */
  T top();

  /**
   * Returns the least upper bound. It must be commutative, associative and idempotent. Returning
   * {@code a} itself when {@code b} adds nothing is not required, but spares an allocation.
   */
  T join(T a, T b);

  /** Returns whether {@code b} covers {@code a}, which is so when joining adds nothing to it. */
  default boolean leq(T a, T b) {
    return join(b, a).equals(b);
  }

  /**
   * Returns an upper bound of both facts, such that any sequence of widenings stops growing. The
   * default is the join, which suits a lattice without long ascending chains.
   */
  default T widen(T old, T next) {
    return join(old, next);
  }

  /**
   * Recovers precision that {@link #widen} gave away. Given {@code next} below {@code old}, returns
   * a fact between the two, such that any sequence of narrowings stops shrinking. The default keeps
   * {@code old}.
   */
  default T narrow(T old, T next) {
    return old;
  }

  /**
   * Returns whether the lattice is distributive, with few enough {@link #atoms} that a solver may
   * follow each by itself, as it can the members of a set. The default is false.
   */
  default boolean isDistributive() {
    return false;
  }

  /**
   * Splits a fact into parts whose join it is, and that cannot be split further: a set into sets of
   * one member. Bottom has none. The default leaves any other fact whole, which suits a lattice
   * with few facts.
   */
  default List<T> atoms(T fact) {
    return fact.equals(bottom()) ? List.of() : List.of(fact);
  }

  /**
   * If {@code fact} has all the {@link #atoms} of {@code base}, returns the join of its others. It
   * spares a solver the atoms that it has seen, so a lattice may always decline, as by default.
   */
  default Optional<T> excess(T fact, T base) {
    return Optional.empty();
  }

  /** Returns a new cell that holds {@link #bottom}. */
  default Cell<T> newCell() {
    return new Cell<>(this);
  }
}
