package dev.settle.properties;

import dev.settle.lattice.Bits;
import dev.settle.lattice.Congruence;
import dev.settle.lattice.FactMap;
import dev.settle.lattice.Flat;
import dev.settle.lattice.Interval;
import dev.settle.lattice.Subset;
import dev.settle.properties.generators.Devices;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import org.eclipse.collections.api.factory.Maps;

/** Facts for the tests of the shipped lattices and analyses. */
final class Samples {
  private Samples() {}

  static Path file(String name) {
    return Path.of("src/test/resources/programs", name);
  }

  static Arbitrary<Boolean> booleans() {
    return Arbitraries.of(false, true);
  }

  static <T> Arbitrary<Flat<T>> flats(Arbitrary<T> values) {
    return Arbitraries.oneOf(
        values.map(Flat::of),
        values.map(Flat::of),
        Arbitraries.of(List.of(Flat.<T>bottom(), Flat.<T>top())));
  }

  static <T> Arbitrary<Subset<T>> subsets(Arbitrary<T> elements) {
    return elements.list().ofMaxSize(4).map(Subset::copyOf);
  }

  static Arbitrary<Bits> bits(int size) {
    return Devices.ids()
        .map(id -> id.index() % size)
        .list()
        .ofMaxSize(5)
        .map(list -> Bits.of(list.stream().mapToInt(Integer::intValue).toArray()));
  }

  /** Numbers near zero and near the ends of each common type. */
  static Arbitrary<Long> numbers() {
    Arbitrary<Long> centres =
        Arbitraries.of(0L, 0L, 0L, 128L, -128L, 1L << 31, -1L << 31, Long.MIN_VALUE);
    return Combinators.combine(centres, Arbitraries.longs().between(-9, 9)).as(Long::sum);
  }

  static Arbitrary<Interval> intervals() {
    return Arbitraries.oneOf(
        numbers().map(Interval::of),
        Combinators.combine(numbers(), numbers())
            .as((a, b) -> Interval.of(a).hull(Interval.of(b))));
  }

  static Arbitrary<Congruence> congruences() {
    return Combinators.combine(numbers(), Arbitraries.of(0, 1, 2, 3, 7, 8, 32, 64))
        .as((number, bits) -> Congruence.of(number).lowBits(bits));
  }

  /** Returns the interval with its upper end moved on by one. */
  static Interval grown(Interval fact) {
    return fact.max() == Long.MAX_VALUE ? fact : fact.hull(Interval.of(fact.max() + 1));
  }

  static <V> Arbitrary<FactMap<String, V>> maps(Arbitrary<V> facts) {
    return Combinators.combine(
            facts, Arbitraries.maps(Arbitraries.of("x", "y", "z"), facts).ofMaxSize(3))
        .as((otherwise, entries) -> new FactMap<>(Maps.immutable.ofAll(entries), otherwise));
  }
}
