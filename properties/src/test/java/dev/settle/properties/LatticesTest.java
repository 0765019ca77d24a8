package dev.settle.properties;

import dev.settle.lattice.Bits;
import dev.settle.lattice.Congruence;
import dev.settle.lattice.FactMap;
import dev.settle.lattice.Flat;
import dev.settle.lattice.Interval;
import dev.settle.lattice.Lattice;
import dev.settle.lattice.Lattices;
import dev.settle.lattice.Pair;
import dev.settle.lattice.Subset;
import dev.settle.lattice.device.DeviceSet;
import dev.settle.lattice.shape.PartialShape;
import dev.settle.lattice.shape.TensorFact;
import dev.settle.properties.generators.Devices;
import java.util.Optional;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Group;

/** Every lattice that Settle ships, alone and composed. */
@SuppressWarnings("ClassCanBeStatic") // A jqwik group is an inner class.
class LatticesTest {
  private abstract static class Subject<T> implements LatticeLaws<T> {
    private final Lattice<T> lattice;
    private final Arbitrary<T> facts;

    Subject(Lattice<T> lattice, Arbitrary<T> facts) {
      this.lattice = lattice;
      this.facts = facts;
    }

    @Override
    public Lattice<T> lattice() {
      return lattice;
    }

    @Override
    public Arbitrary<T> facts() {
      return facts;
    }
  }

  @Group
  class DeviceIntersection extends Subject<DeviceSet> {
    DeviceIntersection() {
      super(DeviceSet.INTERSECTION, Devices.sets());
    }
  }

  @Group
  class PartialShapes extends Subject<PartialShape> {
    PartialShapes() {
      super(PartialShape.LATTICE, shapes());
    }
  }

  @Group
  class DualOfPartialShapes extends Subject<PartialShape> {
    DualOfPartialShapes() {
      super(Lattices.dual(PartialShape.LATTICE), shapes());
    }
  }

  @Group
  class TensorFacts extends Subject<TensorFact> {
    TensorFacts() {
      super(TensorFact.LATTICE, tensorFacts());
    }
  }

  @Group
  class DualOfTensorFacts extends Subject<TensorFact> {
    DualOfTensorFacts() {
      super(Lattices.dual(TensorFact.LATTICE), tensorFacts());
    }
  }

  private static Arbitrary<long[]> sizes() {
    return Arbitraries.of(PartialShape.UNKNOWN, 1L, 2L).array(long[].class).ofMaxSize(2);
  }

  private static Arbitrary<PartialShape> shapes() {
    return Arbitraries.oneOf(
        sizes().map(PartialShape::of), Arbitraries.of(PartialShape.NONE, PartialShape.UNRANKED));
  }

  private static Arbitrary<TensorFact> tensorFacts() {
    Arbitrary<TensorFact> tensors =
        Arbitraries.oneOf(shapes().map(TensorFact::of), sizes().map(TensorFact::vector));
    Arbitrary<Long> lengths = Arbitraries.longs().between(-1, 1);
    return Arbitraries.oneOf(
        tensors, Combinators.combine(tensors, tensors, lengths).as(TensorFact::holding));
  }

  @Group
  class Any extends Subject<Boolean> {
    Any() {
      super(Lattices.ANY, Samples.booleans());
    }
  }

  @Group
  class Every extends Subject<Boolean> {
    Every() {
      super(Lattices.EVERY, Samples.booleans());
    }
  }

  @Group
  class Flats extends Subject<Flat<Integer>> {
    Flats() {
      super(Lattices.flat(), Samples.flats(Arbitraries.of(0, 1, 2)));
    }
  }

  @Group
  class Powerset extends Subject<Subset<Integer>> {
    Powerset() {
      super(Lattices.powerset(), Samples.subsets(Arbitraries.integers().between(0, 6)));
    }
  }

  @Group
  class BoundedPowerset extends Subject<Subset<Integer>> {
    BoundedPowerset() {
      super(
          Lattices.boundedPowerset(3),
          Samples.subsets(Arbitraries.integers().between(0, 4))
              .filter(set -> set.isAll() || set.elements().size() <= 3));
    }
  }

  @Group
  class BitSets extends Subject<Bits> {
    BitSets() {
      super(Lattices.bitSet(200), Samples.bits(200));
    }
  }

  @Group
  class Intervals extends Subject<Interval> {
    Intervals() {
      super(Lattices.intervals(-128, 0, 127), Samples.intervals());
    }

    @Override
    public Interval grow(Interval fact) {
      return Samples.grown(fact);
    }
  }

  @Group
  class Congruences extends Subject<Congruence> {
    Congruences() {
      super(Lattices.congruences(), Samples.congruences());
    }
  }

  @Group
  class Product extends Subject<Pair<Interval, Interval>> {
    Product() {
      super(
          Lattices.product(Lattices.intervals(), Lattices.intervals(5)),
          Combinators.combine(Samples.intervals(), Samples.intervals()).as(Pair::new));
    }

    @Override
    public Pair<Interval, Interval> grow(Pair<Interval, Interval> fact) {
      return new Pair<>(Samples.grown(fact.first()), Samples.grown(fact.second()));
    }
  }

  @Group
  class Lifted extends Subject<Optional<Interval>> {
    Lifted() {
      super(Lattices.lifted(Lattices.intervals()), Samples.intervals().optional());
    }

    @Override
    public Optional<Interval> grow(Optional<Interval> fact) {
      return fact.map(Samples::grown);
    }
  }

  @Group
  class MapOfIntervals extends Subject<FactMap<String, Interval>> {
    MapOfIntervals() {
      super(Lattices.map(Lattices.intervals()), Samples.maps(Samples.intervals()));
    }

    @Override
    public FactMap<String, Interval> grow(FactMap<String, Interval> fact) {
      return fact.with("x", Samples.grown(fact.get("x")));
    }
  }

  @Group
  class DualOfMapOfLifted extends Subject<FactMap<String, Optional<Bits>>> {
    DualOfMapOfLifted() {
      super(
          Lattices.dual(Lattices.map(Lattices.lifted(Lattices.bitSet(3)))),
          Samples.maps(Samples.bits(3).optional()));
    }
  }
}
