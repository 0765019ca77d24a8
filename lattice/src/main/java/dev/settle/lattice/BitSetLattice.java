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
  public boolean leq(Bits a, Bits b) {
    return b.containsAll(a);
  }

  @Override
  public boolean isDistributive() {
    return true;
  }

  @Override
  public List<Bits> atoms(Bits fact) {
    return switch (fact.size()) {
      case 0 -> List.of();
      case 1 -> List.of(fact);
      default -> fact.stream().mapToObj(Bits::of).toList();
    };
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
