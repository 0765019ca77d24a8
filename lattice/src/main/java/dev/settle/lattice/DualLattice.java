package dev.settle.lattice;

/** See {@link Lattices#dual}. */
record DualLattice<T>(MeetLattice<T> original) implements MeetLattice<T> {
  @Override
  public T bottom() {
    return original.top();
  }

  @Override
  public T top() {
    return original.bottom();
  }

  @Override
  public T join(T a, T b) {
    return original.meet(a, b);
  }

  @Override
  public boolean isDistributive() {
    return original instanceof BooleanLattice;
  }

  @Override
  public T meet(T a, T b) {
    return original.join(a, b);
  }
}
