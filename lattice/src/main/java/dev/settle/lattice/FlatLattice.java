package dev.settle.lattice;

/** See {@link Lattices#flat}. */
final class FlatLattice<T> implements MeetLattice<Flat<T>> {
  @Override
  public Flat<T> bottom() {
    return Flat.bottom();
  }

  @Override
  public Flat<T> top() {
    return Flat.top();
  }

  @Override
  public boolean leq(Flat<T> a, Flat<T> b) {
    return a.isBottom() || b.isTop() || a.equals(b);
  }

  @Override
  public Flat<T> join(Flat<T> a, Flat<T> b) {
    if (leq(b, a)) {
      return a;
    }
    return leq(a, b) ? b : top();
  }

  @Override
  public Flat<T> meet(Flat<T> a, Flat<T> b) {
    if (leq(a, b)) {
      return a;
    }
    return leq(b, a) ? b : bottom();
  }

  @Override
  public Flat<T> narrow(Flat<T> old, Flat<T> next) {
    return meet(old, next);
  }
}
