package dev.settle.lattice;

/** The numbers 0 to 100 under max. It widens to 100 and narrows only from there. */
final class Ceiling implements MeetLattice<Integer> {
  @Override
  public Integer bottom() {
    return 0;
  }

  @Override
  public Integer top() {
    return 100;
  }

  @Override
  public Integer join(Integer a, Integer b) {
    return Math.max(a, b);
  }

  @Override
  public Integer meet(Integer a, Integer b) {
    return Math.min(a, b);
  }

  @Override
  public Integer widen(Integer old, Integer next) {
    return next > old ? top() : old;
  }

  @Override
  public Integer narrow(Integer old, Integer next) {
    return old.equals(top()) ? next : old;
  }
}
