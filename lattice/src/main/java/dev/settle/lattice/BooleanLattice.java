package dev.settle.lattice;

/** See {@link Lattices#ANY}. */
final class BooleanLattice implements MeetLattice<Boolean> {
  @Override
  public Boolean bottom() {
    return false;
  }

  @Override
  public Boolean top() {
    return true;
  }

  @Override
  public Boolean join(Boolean a, Boolean b) {
    return a || b;
  }

  @Override
  public boolean isDistributive() {
    return true;
  }

  @Override
  public Boolean meet(Boolean a, Boolean b) {
    return a && b;
  }

  @Override
  public Boolean narrow(Boolean old, Boolean next) {
    return meet(old, next);
  }
}
