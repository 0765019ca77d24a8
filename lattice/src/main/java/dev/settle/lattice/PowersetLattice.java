package dev.settle.lattice;

import java.util.List;
import java.util.Optional;

/** See {@link Lattices#powerset}. */
final class PowersetLattice<E> implements MeetLattice<Subset<E>> {
  private final Subset<E> empty = Subset.empty();
  private final Subset<E> all = Subset.all();

  @Override
  public Subset<E> bottom() {
    return empty;
  }

  @Override
  public Subset<E> top() {
    return all;
  }

  @Override
  public Subset<E> join(Subset<E> a, Subset<E> b) {
    return a.union(b);
  }

  @Override
  public boolean leq(Subset<E> a, Subset<E> b) {
    return b.containsAll(a);
  }

  @Override
  public boolean isDistributive() {
    return true;
  }

  @Override
  public List<Subset<E>> atoms(Subset<E> fact) {
    return fact.atoms();
  }

  @Override
  public Optional<Subset<E>> excess(Subset<E> fact, Subset<E> base) {
    return !fact.isAll() && fact.containsAll(base)
        ? Optional.of(fact.minus(base))
        : Optional.empty();
  }

  @Override
  public Subset<E> meet(Subset<E> a, Subset<E> b) {
    return a.intersection(b);
  }

  @Override
  public Subset<E> narrow(Subset<E> old, Subset<E> next) {
    return meet(old, next);
  }
}
