package dev.settle.lattice;

import java.util.List;

/** See {@link Lattices#bitSet}. */
record BitSetLattice(Bits top) implements MeetLattice<Bits> {
  @Override
  public Bits bottom() {
    return Bits.EMPTY;
  }

  @Override
  public Bits join(Bits a, Bits b) {
    return a.union(b);
  }

  @Override
  public boolean isDistributive() {
    return true;
  }

  @Override
  public List<Bits> atoms(Bits fact) {
    return fact.stream().mapToObj(Bits::of).toList();
  }

  @Override
  public Bits meet(Bits a, Bits b) {
    return a.intersection(b);
  }

  @Override
  public Bits narrow(Bits old, Bits next) {
    return meet(old, next);
  }
}
