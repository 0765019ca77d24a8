package dev.settle.graph.fold;

import dev.settle.graph.Attribute;
import dev.settle.graph.Type;
import dev.settle.lattice.Congruence;
import dev.settle.lattice.Interval;
import java.math.BigInteger;
import java.util.Optional;

/**
 * {@link IntegerOp} on the low bits of signed integers. An operand is a single number if all the
 * bits of its width are known, and {@link #wrap} makes a result so.
 */
public final class Congruences {
  private Congruences() {}

  /** Returns what all elements of a constant share. One that is no integer may be anything. */
  public static Congruence of(Attribute constant) {
    return IntegerRanges.elements(constant)
        .mapToObj(Congruence::of)
        .reduce(Congruence::join)
        .orElse(Congruence.ANY);
  }

  static Congruence of(Interval numbers) {
    if (numbers.isEmpty()) {
      return Congruence.NONE;
    }
    return numbers.isSingle() ? Congruence.of(numbers.min()) : Congruence.ANY;
  }

  static Interval range(Congruence numbers, Type type) {
    if (numbers.isEmpty() || numbers.isSingle()) {
      return numbers.isEmpty() ? Interval.EMPTY : Interval.of(numbers.residue());
    }
    return Width.ofRange(type).map(Width::range).orElse(Interval.ALL);
  }

  /** Returns the signed numbers of a width that these wrap around to. */
  public static Congruence wrap(Congruence numbers, Width width) {
    int spare = Long.SIZE - width.bits();
    return numbers.bits() < width.bits()
        ? numbers
        : Congruence.of((numbers.residue() << spare) >> spare);
  }

  /** Returns the numbers of a width, read as unsigned. */
  public static Congruence unsigned(Congruence numbers, Width width) {
    return numbers.bits() < width.bits()
        ? numbers
        : Congruence.of(numbers.lowBits(width.bits()).residue());
  }

  /** Returns what holds of a counter after any number of steps. */
  public static Congruence counter(Congruence start, Congruence step) {
    return step.isEmpty() ? step : start.lowBits(step.trailingZeros());
  }

  /** Returns what holds of every result that is defined. */
  public static Congruence fold(IntegerOp operation, Congruence a, Congruence b, Width width) {
    if (a.isEmpty() || b.isEmpty()) {
      return Congruence.NONE;
    }
    Optional<BigInteger> exact =
        a.isSingle() && b.isSingle()
            ? operation.apply(
                BigInteger.valueOf(a.residue()), BigInteger.valueOf(b.residue()), width)
            : Optional.empty();
    Congruence result =
        exact.isPresent() ? Congruence.of(exact.get().longValue()) : ofBits(operation, a, b, width);
    return wrap(result, width);
  }

  private static Congruence ofBits(IntegerOp operation, Congruence a, Congruence b, Width width) {
    int shared = Math.min(a.bits(), b.bits());
    long x = a.residue();
    long y = b.residue();
    return switch (operation) {
      case ADD -> new Congruence(shared, x + y);
      case SUBTRACT -> new Congruence(shared, x - y);
      case XOR -> new Congruence(shared, x ^ y);
      case MULTIPLY -> product(a, b);
      case AND -> known((x & y) | (a.mask() & ~x) | (b.mask() & ~y), x & y);
      case OR -> known((a.mask() & b.mask()) | x | y, x | y);
      case MIN_SIGNED, MAX_SIGNED, MIN_UNSIGNED, MAX_UNSIGNED -> a.join(b);
      case SHIFT_LEFT ->
          isDistance(b, width)
              ? product(a, Congruence.of(1L << y))
              : new Congruence(a.trailingZeros(), 0);
      case SHIFT_RIGHT_SIGNED, SHIFT_RIGHT_UNSIGNED ->
          isDistance(b, width) ? shiftedRight(a, (int) y) : Congruence.ANY;
      case FLOOR_DIVIDE_SIGNED, DIVIDE_UNSIGNED ->
          isPowerOfTwo(b) ? shiftedRight(a, b.trailingZeros()) : Congruence.ANY;
      case DIVIDE_SIGNED, CEIL_DIVIDE_SIGNED, CEIL_DIVIDE_UNSIGNED ->
          isPowerOfTwo(b) && a.isMultipleOf(y)
              ? shiftedRight(a, b.trailingZeros())
              : Congruence.ANY;
      case REMAINDER_SIGNED ->
          isPowerOfTwo(b) && a.isMultipleOf(y) ? Congruence.of(0) : a.lowBits(b.trailingZeros());
      case REMAINDER_UNSIGNED ->
          isPowerOfTwo(b) && a.bits() >= b.trailingZeros()
              ? Congruence.of(x & (y - 1))
              : a.lowBits(b.trailingZeros());
      case ADD_CARRY, MULTIPLY_HIGH_SIGNED, MULTIPLY_HIGH_UNSIGNED -> Congruence.ANY;
    };
  }

  /** The unknown part of each factor is multiplied by at least the other's power of two. */
  private static Congruence product(Congruence a, Congruence b) {
    int bits = Math.min(a.bits() + b.trailingZeros(), b.bits() + a.trailingZeros());
    return new Congruence(Math.min(bits, Long.SIZE), a.residue() * b.residue());
  }

  /** Keeps the bits below the first that {@code mask} does not have. */
  private static Congruence known(long mask, long bits) {
    return new Congruence(Long.numberOfTrailingZeros(~mask), bits);
  }

  private static Congruence shiftedRight(Congruence a, int distance) {
    return new Congruence(Math.max(0, a.bits() - distance), a.residue() >>> distance);
  }

  private static boolean isDistance(Congruence b, Width width) {
    return b.isSingle() && b.residue() >= 0 && b.residue() < width.bits();
  }

  private static boolean isPowerOfTwo(Congruence b) {
    return b.isSingle() && b.residue() > 0 && Long.bitCount(b.residue()) == 1;
  }

  /**
   * Works {@link #fold} backward: returns what holds of one operand, given the result and the other
   * operand.
   */
  public static Congruence operand(
      IntegerOp operation, Congruence result, boolean isLeft, Congruence other, Width width) {
    if (result.isEmpty() || other.isEmpty()) {
      return Congruence.NONE;
    }
    return switch (operation) {
      case ADD -> fold(IntegerOp.SUBTRACT, result, other, width);
      case SUBTRACT ->
          isLeft
              ? fold(IntegerOp.ADD, result, other, width)
              : fold(IntegerOp.SUBTRACT, other, result, width);
      case XOR -> fold(IntegerOp.XOR, result, other, width);
      case AND -> {
        long kept = result.mask() & (other.residue() | result.residue());
        yield known(kept, result.residue());
      }
      case OR -> {
        long kept = result.mask() & ((other.mask() & ~other.residue()) | ~result.residue());
        yield known(kept, result.residue());
      }
      case REMAINDER_SIGNED, REMAINDER_UNSIGNED ->
          isLeft ? result.lowBits(other.trailingZeros()) : Congruence.ANY;
      default -> Congruence.ANY;
    };
  }
}
