package dev.settle.graph.fold;

import static java.math.BigInteger.ONE;

import dev.settle.graph.ShapedType;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.lattice.Interval;
import java.math.BigInteger;
import java.util.Optional;

/** Two's complement arithmetic on integers of {@code bits} bits. */
public record Width(int bits) {
  private static final Optional<Width> OF_INDEX = Optional.of(new Width(Long.SIZE));

  /** Returns the width of a signless integer type, or of {@code index}. */
  public static Optional<Width> of(Type type) {
    if (type instanceof Type.Int integer && integer.width() > 0) {
      return integer.width() == Long.SIZE ? OF_INDEX : Optional.of(new Width(integer.width()));
    }
    return type.equals(Types.INDEX) ? OF_INDEX : Optional.empty();
  }

  /** Returns the width of a signless integer, or of those in a vector or tensor. */
  public static Optional<Width> ofElements(Type type) {
    Optional<Width> scalar = of(type);
    if (scalar.isPresent()) {
      return scalar;
    }
    Optional<ShapedType> shaped = ShapedType.of(type);
    return shaped.isEmpty() || shaped.get().kind() == ShapedType.Kind.MEMREF
        ? Optional.empty()
        : of(shaped.get().element());
  }

  /** Returns the width of a type whose values, or elements, an {@link Interval} can bound. */
  public static Optional<Width> ofRange(Type type) {
    Optional<Width> width = ofElements(type);
    return width.isPresent() && width.get().bits <= Long.SIZE ? width : Optional.empty();
  }

  /** Returns how many integers there are of this width. */
  BigInteger count() {
    return ONE.shiftLeft(bits);
  }

  BigInteger min() {
    return ONE.shiftLeft(bits - 1).negate();
  }

  BigInteger max() {
    return min().not();
  }

  /** Returns the signed integers of this width, which must be at most 64 bits. */
  public Interval range() {
    long min = Long.MIN_VALUE >> (Long.SIZE - bits);
    return bits == Long.SIZE ? Interval.ALL : new Interval(min, ~min);
  }

  /** Returns a bound on what the numbers from {@code low} to {@code high} wrap around to. */
  Interval wrap(BigInteger low, BigInteger high) {
    BigInteger start = signed(low);
    BigInteger end = start.add(high.subtract(low));
    return fits(end) ? new Interval(start.longValue(), end.longValue()) : range();
  }

  /** Reads the low bits of {@code number} as unsigned. */
  public BigInteger unsigned(BigInteger number) {
    boolean isInRange = number.signum() >= 0 && number.bitLength() <= bits;
    return isInRange ? number : number.and(count().subtract(ONE));
  }

  /** Reads the low bits of {@code number} as signed. */
  public BigInteger signed(BigInteger number) {
    return fits(number) ? number : unsigned(number.subtract(min())).add(min());
  }

  /** Returns whether {@code number} is a signed integer of this width. */
  boolean fits(BigInteger number) {
    return number.bitLength() < bits;
  }
}
