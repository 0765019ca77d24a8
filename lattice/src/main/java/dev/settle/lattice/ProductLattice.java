package dev.settle.lattice;

import java.util.ArrayList;
import java.util.List;

/** See {@link Lattices#product}. */
class ProductLattice<A, B> implements Lattice<Pair<A, B>> {
  private final Lattice<A> first;
  private final Lattice<B> second;
  private final Pair<A, B> bottom;
  private final Pair<A, B> top;

  ProductLattice(Lattice<A> first, Lattice<B> second) {
    this.first = first;
    this.second = second;
    this.bottom = new Pair<>(first.bottom(), second.bottom());
    this.top = new Pair<>(first.top(), second.top());
  }

  @Override
  public Pair<A, B> bottom() {
    return bottom;
  }

  @Override
  public Pair<A, B> top() {
    return top;
  }

  @Override
  public Pair<A, B> join(Pair<A, B> a, Pair<A, B> b) {
    return reuse(a, first.join(a.first(), b.first()), second.join(a.second(), b.second()));
  }

  @Override
  public boolean isDistributive() {
    return first.isDistributive() && second.isDistributive();
  }

  @Override
  public List<Pair<A, B>> atoms(Pair<A, B> fact) {
    List<Pair<A, B>> atoms = new ArrayList<>();
    first.atoms(fact.first()).forEach(atom -> atoms.add(new Pair<>(atom, bottom.second())));
    second.atoms(fact.second()).forEach(atom -> atoms.add(new Pair<>(bottom.first(), atom)));
    return atoms;
  }

  @Override
  public Pair<A, B> widen(Pair<A, B> old, Pair<A, B> next) {
    return reuse(
        old, first.widen(old.first(), next.first()), second.widen(old.second(), next.second()));
  }

  @Override
  public Pair<A, B> narrow(Pair<A, B> old, Pair<A, B> next) {
    return reuse(
        old, first.narrow(old.first(), next.first()), second.narrow(old.second(), next.second()));
  }

  private static <A, B> Pair<A, B> reuse(Pair<A, B> old, A first, B second) {
    return first.equals(old.first()) && second.equals(old.second())
        ? old
        : new Pair<>(first, second);
  }

  static final class WithMeet<A, B> extends ProductLattice<A, B>
      implements MeetLattice<Pair<A, B>> {
    private final MeetLattice<A> firstMeets;
    private final MeetLattice<B> secondMeets;

    WithMeet(MeetLattice<A> first, MeetLattice<B> second) {
      super(first, second);
      this.firstMeets = first;
      this.secondMeets = second;
    }

    @Override
    public Pair<A, B> meet(Pair<A, B> a, Pair<A, B> b) {
      return reuse(
          a, firstMeets.meet(a.first(), b.first()), secondMeets.meet(a.second(), b.second()));
    }
  }
}
