package dev.settle.lattice;

import java.util.Optional;

/**
 * The standard lattices, and ways to build a lattice from others. A composed lattice widens and
 * narrows each of its parts in that part's own way, and has a meet if all of its parts do.
 */
public final class Lattices {
  /** "On some path": false below true, joined by or. */
  public static final MeetLattice<Boolean> ANY = new BooleanLattice();

  /** "On every path": true below false, joined by and. */
  public static final MeetLattice<Boolean> EVERY = dual(ANY);

  private Lattices() {}

  /** Returns the lattice in which two different values join to top, as constants do. */
  public static <T> MeetLattice<Flat<T>> flat() {
    return new FlatLattice<>();
  }

  /**
   * Returns sets ordered by inclusion. It does not widen, so an analysis must draw its elements
   * from a finite supply, such as the ops of the graph.
   */
  public static <E> MeetLattice<Subset<E>> powerset() {
    return new PowersetLattice<>();
  }

  /**
   * Returns the sets of at most {@code limit} elements, ordered by inclusion, below the set of
   * everything. A union of more is that top, so a fact grows at most {@code limit + 1} times
   * however many elements there are. A larger set is no fact of this lattice.
   *
   * @throws IllegalArgumentException if {@code limit} is less than 1
   */
  public static <E> MeetLattice<Subset<E>> boundedPowerset(int limit) {
    return new BoundedPowersetLattice<>(limit);
  }

  /** Returns the sets of the numbers from 0 to {@code size - 1}, ordered by inclusion. */
  public static MeetLattice<Bits> bitSet(int size) {
    return new BitSetLattice(Bits.below(size));
  }

  /**
   * Returns intervals of integers, ordered by inclusion. Widening moves a growing bound out to the
   * next threshold or, past the last, to the end of {@code long}. Narrowing moves it back in.
   */
  public static MeetLattice<Interval> intervals(long... thresholds) {
    return new IntervalLattice(thresholds);
  }

  /** Returns congruences modulo powers of two, ordered by inclusion. No chain is longer than 66. */
  public static MeetLattice<Congruence> congruences() {
    return new CongruenceLattice();
  }

  /** Returns pairs of facts, ordered part by part. */
  public static <A, B> Lattice<Pair<A, B>> product(Lattice<A> first, Lattice<B> second) {
    return new ProductLattice<>(first, second);
  }

  /** Returns pairs of facts, ordered part by part, with a meet. */
  public static <A, B> MeetLattice<Pair<A, B>> product(
      MeetLattice<A> first, MeetLattice<B> second) {
    return new ProductLattice.WithMeet<>(first, second);
  }

  /**
   * Returns maps from keys to facts, ordered key by key. An analysis must draw its keys from a
   * finite supply, such as the variables of a program.
   */
  public static <K, V> Lattice<FactMap<K, V>> map(Lattice<V> values) {
    return new MapLattice<>(values);
  }

  /** Returns maps from keys to facts, ordered key by key, with a meet. */
  public static <K, V> MeetLattice<FactMap<K, V>> map(MeetLattice<V> values) {
    return new MapLattice.WithMeet<>(values);
  }

  /**
   * Returns the lattice with a new bottom, the empty {@code Optional}, below all of its facts. It
   * tells "not reached" from a bottom that means something.
   */
  public static <T> Lattice<Optional<T>> lifted(Lattice<T> lattice) {
    return new LiftedLattice<>(lattice);
  }

  /** Returns the lattice with a new bottom below all of its facts, with a meet. */
  public static <T> MeetLattice<Optional<T>> lifted(MeetLattice<T> lattice) {
    return new LiftedLattice.WithMeet<>(lattice);
  }

  /**
   * Returns the lattice upside down: its top is the new bottom, and its meet the new join. A
   * widening has no mirror image, so the dual does not widen and suits a lattice whose descending
   * chains are short. The dual of a dual is the original, with its widening.
   */
  public static <T> MeetLattice<T> dual(MeetLattice<T> lattice) {
    return lattice instanceof DualLattice<T> dual ? dual.original() : new DualLattice<>(lattice);
  }
}
