package dev.settle.lattice;

import java.util.ArrayList;
import java.util.List;

/** See {@link Lattices#map}. */
class MapLattice<K, V> implements Lattice<FactMap<K, V>> {
  private final Lattice<V> values;
  private final FactMap<K, V> bottom;
  private final FactMap<K, V> top;

  MapLattice(Lattice<V> values) {
    this.values = values;
    this.bottom = FactMap.constant(values.bottom());
    this.top = FactMap.constant(values.top());
  }

  @Override
  public FactMap<K, V> bottom() {
    return bottom;
  }

  @Override
  public FactMap<K, V> top() {
    return top;
  }

  @Override
  public FactMap<K, V> join(FactMap<K, V> a, FactMap<K, V> b) {
    return a.pointwise(b, values::join);
  }

  @Override
  public boolean isDistributive() {
    return values.isDistributive();
  }

  @Override
  public List<FactMap<K, V>> atoms(FactMap<K, V> fact) {
    List<FactMap<K, V>> atoms = new ArrayList<>();
    fact.entries()
        .forEachKeyValue(
            (key, value) -> values.atoms(value).forEach(atom -> atoms.add(bottom.with(key, atom))));
    // The keys that are not listed cannot be taken one by one, so they stay together.
    for (V atom : values.atoms(fact.otherwise())) {
      atoms.add(
          new FactMap<>(
              fact.entries()
                  .collectValues((key, value) -> values.leq(atom, value) ? atom : values.bottom()),
              atom));
    }
    return atoms;
  }

  @Override
  public FactMap<K, V> widen(FactMap<K, V> old, FactMap<K, V> next) {
    return old.pointwise(next, values::widen);
  }

  @Override
  public FactMap<K, V> narrow(FactMap<K, V> old, FactMap<K, V> next) {
    return old.pointwise(next, values::narrow);
  }

  static final class WithMeet<K, V> extends MapLattice<K, V> implements MeetLattice<FactMap<K, V>> {
    private final MeetLattice<V> meets;

    WithMeet(MeetLattice<V> values) {
      super(values);
      this.meets = values;
    }

    @Override
    public FactMap<K, V> meet(FactMap<K, V> a, FactMap<K, V> b) {
      return a.pointwise(b, meets::meet);
    }
  }
}
