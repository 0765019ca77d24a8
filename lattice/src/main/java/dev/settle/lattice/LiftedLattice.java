package dev.settle.lattice;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;

/** See {@link Lattices#lifted}. */
class LiftedLattice<T> implements Lattice<Optional<T>> {
  private final Lattice<T> inner;

  LiftedLattice(Lattice<T> inner) {
    this.inner = inner;
  }

  @Override
  public Optional<T> bottom() {
    return Optional.empty();
  }

  @Override
  public Optional<T> top() {
    return Optional.of(inner.top());
  }

  @Override
  public Optional<T> join(Optional<T> a, Optional<T> b) {
    return upward(a, b, inner::join);
  }

  @Override
  public boolean isDistributive() {
    return inner.isDistributive();
  }

  @Override
  public List<Optional<T>> atoms(Optional<T> fact) {
    if (fact.isEmpty()) {
      return List.of();
    }
    List<Optional<T>> atoms = new ArrayList<>(List.of(Optional.of(inner.bottom())));
    inner.atoms(fact.get()).forEach(atom -> atoms.add(Optional.of(atom)));
    return atoms;
  }

  @Override
  public Optional<T> widen(Optional<T> old, Optional<T> next) {
    return upward(old, next, inner::widen);
  }

  @Override
  public Optional<T> narrow(Optional<T> old, Optional<T> next) {
    return downward(old, next, inner::narrow);
  }

  /** Lifts an operator for which the new bottom is the identity. */
  private static <T> Optional<T> upward(Optional<T> a, Optional<T> b, BinaryOperator<T> operator) {
    if (b.isEmpty()) {
      return a;
    }
    return a.isEmpty() ? b : reuse(a, operator.apply(a.get(), b.get()));
  }

  /** Lifts an operator that the new bottom absorbs. */
  private static <T> Optional<T> downward(
      Optional<T> a, Optional<T> b, BinaryOperator<T> operator) {
    if (a.isEmpty() || b.isEmpty()) {
      return Optional.empty();
    }
    return reuse(a, operator.apply(a.get(), b.get()));
  }

  private static <T> Optional<T> reuse(Optional<T> old, T fact) {
    return fact.equals(old.orElseThrow()) ? old : Optional.of(fact);
  }

  static final class WithMeet<T> extends LiftedLattice<T> implements MeetLattice<Optional<T>> {
    private final MeetLattice<T> meets;

    WithMeet(MeetLattice<T> inner) {
      super(inner);
      this.meets = inner;
    }

    @Override
    public Optional<T> meet(Optional<T> a, Optional<T> b) {
      return downward(a, b, meets::meet);
    }
  }
}
