package dev.settle.lattice;

/** See {@link Lattices#congruences}. */
record CongruenceLattice() implements MeetLattice<Congruence> {
  @Override
  public Congruence bottom() {
    return Congruence.NONE;
  }

  @Override
  public Congruence top() {
    return Congruence.ANY;
  }

  @Override
  public Congruence join(Congruence a, Congruence b) {
    return a.join(b);
  }

  @Override
  public Congruence meet(Congruence a, Congruence b) {
    return a.meet(b);
  }
}
