package dev.settle.dataflow.analyses;

import dev.settle.graph.Type;
import dev.settle.graph.fold.Width;
import dev.settle.lattice.Interval;
import java.util.Optional;

/**
 * Converts between the facts of {@link Ranges} and the signed numbers that arithmetic works on.
 * They differ for {@code i1}, whose true is 1 to a person and -1 in two's complement.
 */
final class RangeTypes {
  private static final Interval TRUTH = new Interval(0, 1);

  private RangeTypes() {}

  /** Returns the fact of a value about which only its type is known. */
  static Interval any(Type type) {
    return fact(Interval.ALL, type);
  }

  /** Returns the fact of a value that is one of the signed {@code numbers}. */
  static Interval fact(Interval numbers, Type type) {
    Optional<Width> width = Width.ofRange(type);
    if (width.isEmpty()) {
      return numbers.isEmpty() ? numbers : Interval.ALL;
    }
    Interval possible = numbers.intersection(width.get().range());
    return width.get().bits() == 1 ? negated(possible) : possible;
  }

  /** Returns the signed numbers that a fact stands for. A widened one may exceed its type. */
  static Interval numbers(Interval fact, Type type) {
    Optional<Width> width = Width.ofRange(type);
    if (width.isEmpty()) {
      return fact;
    }
    return width.get().bits() == 1
        ? negated(fact.intersection(TRUTH))
        : fact.intersection(width.get().range());
  }

  private static Interval negated(Interval bits) {
    return bits.isEmpty() ? bits : new Interval(-bits.max(), -bits.min());
  }
}
