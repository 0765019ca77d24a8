package dev.settle.lattice;

/** See {@link Lattices#boundedPowerset}. */
final class BoundedPowersetLattice<E> implements MeetLattice<Subset<E>> {
  private final Subset<E> empty = Subset.empty();
  private final Subset<E> all = Subset.all();
  private final int limit;

  BoundedPowersetLattice(int limit) {
    if (limit < 1) {
      throw new IllegalArgumentException("the limit must be at least 1, but is " + limit);
    }
    this.limit = limit;
  }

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
    Subset<E> union = a.union(b);
    return union.isAll() || union.size() <= limit ? union : all;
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
