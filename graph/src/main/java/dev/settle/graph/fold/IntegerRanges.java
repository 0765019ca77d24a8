package dev.settle.graph.fold;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.lattice.Interval;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;

/**
 * {@link IntegerOp} on intervals of signed integers. Each operand is first split by sign. On such
 * pieces nearly every op is monotone in each operand, so its extremes lie at the corners.
 */
public final class IntegerRanges {
  static final Interval FALSE = Interval.of(0);
  static final Interval TRUE = Interval.of(-1);

  private static final Set<IntegerOp> MAY_PROMISE =
      EnumSet.of(IntegerOp.ADD, IntegerOp.SUBTRACT, IntegerOp.MULTIPLY, IntegerOp.SHIFT_LEFT);

  private IntegerRanges() {}

  /** Bounds a constant, or each of its elements. One that is no integer may be anything. */
  public static Interval of(Attribute constant) {
    if (constant instanceof Attribute.Int number) {
      return Interval.of(number.value().longValue());
    }
    return elements(constant).mapToObj(Interval::of).reduce(Interval::hull).orElse(Interval.ALL);
  }

  /** Reads the many elements of a large constant without making an attribute of each. */
  static LongStream elements(Attribute constant) {
    if (!(constant instanceof Attribute.Dense dense)) {
      return Scalars.integer(constant).stream().mapToLong(Number::longValue);
    }
    int bits = Width.ofRange(dense.type()).map(Width::bits).orElse(0);
    if (bits > 1 || !dense.literal().startsWith("\"")) {
      return LongStream.of(dense.integers().toArray());
    }
    return DenseElements.of(dense).stream()
        .flatMap(elements -> elements.values().stream())
        .flatMapToLong(IntegerRanges::elements);
  }

  /** Returns whether an op has that many operands at least, of a type that has ranges. */
  static boolean takesIntegers(Op op, int count) {
    return op.operandCount() >= count && Width.ofRange(op.operand(0).type()).isPresent();
  }

  /** Returns the negative numbers of an interval and the others, leaving out an empty piece. */
  static List<Interval> bySign(Interval numbers) {
    if (numbers.min() < 0 && numbers.max() >= 0) {
      return List.of(new Interval(numbers.min(), -1), new Interval(0, numbers.max()));
    }
    return numbers.isEmpty() ? List.of() : List.of(numbers);
  }

  /** Bounds the result of an operation. A result that may be undefined may be anything. */
  public static Interval fold(IntegerOp operation, Interval left, Interval right, Width width) {
    return fold(operation, left, right, width, Overflow.WRAPS);
  }

  /** Bounds the result of an operation that may promise not to wrap around. */
  static Interval fold(
      IntegerOp operation, Interval left, Interval right, Width width, Overflow promise) {
    Optional<Interval> plain = LongArithmetic.fold(operation, left, right, width, promise);
    return plain.isPresent() ? plain.get() : byPieces(operation, left, right, width, promise);
  }

  /** Is {@link #fold} for any operation, in arithmetic that cannot overflow. */
  static Interval byPieces(
      IntegerOp operation, Interval left, Interval right, Width width, Overflow promise) {
    boolean saturates = !promise.mayWrap() && MAY_PROMISE.contains(operation);
    Interval result = Interval.EMPTY;
    for (Interval a : bySign(left)) {
      for (Interval b : bySign(right)) {
        result =
            result.hull(
                saturates
                    ? saturated(operation, a, b, width, promise)
                    : onPieces(operation, a, b, width));
      }
    }
    return result;
  }

  private static Interval onPieces(IntegerOp operation, Interval a, Interval b, Width width) {
    if (a.isSingle() && b.isSingle()) {
      return atCorners(operation, a, b, width);
    }
    return switch (operation) {
      case AND -> and(a, b);
      case OR -> not(and(not(a), not(b)));
      case XOR -> xor(a, b);
      case REMAINDER_SIGNED -> b.contains(0) ? width.range() : signedRemainder(a, b);
      case REMAINDER_UNSIGNED -> b.contains(0) ? width.range() : unsignedRemainder(a, b, width);
      default -> atCorners(operation, a, b, width);
    };
  }

  private static Interval atCorners(IntegerOp operation, Interval a, Interval b, Width width) {
    return bound(corners(operation, ends(a), ends(b), width), width);
  }

  /** A result that would wrap around is poison, so the end of the type may stand for it. */
  private static Interval saturated(
      IntegerOp operation, Interval a, Interval b, Width width, Overflow promise) {
    UnaryOperator<BigInteger> read = promise.noSignedWrap() ? width::signed : width::unsigned;
    BigInteger least = promise.noSignedWrap() ? width.min() : ZERO;
    BigInteger greatest = least.add(width.count()).subtract(ONE);
    List<BigInteger> corners =
        corners(
            operation,
            ends(a).stream().map(read).toList(),
            ends(b).stream().map(read).toList(),
            width);
    return bound(corners.stream().map(corner -> corner.max(least).min(greatest)).toList(), width);
  }

  /** Returns the result for each pair of operands, or none if one of them is undefined. */
  private static List<BigInteger> corners(
      IntegerOp operation, List<BigInteger> left, List<BigInteger> right, Width width) {
    List<BigInteger> corners = new ArrayList<>();
    for (BigInteger x : left) {
      for (BigInteger y : right) {
        Optional<BigInteger> corner = operation.apply(x, y, width);
        if (corner.isEmpty()) {
          return List.of();
        }
        corners.add(corner.get());
      }
    }
    return corners;
  }

  private static Interval bound(List<BigInteger> corners, Width width) {
    return corners.isEmpty()
        ? width.range()
        : width.wrap(Collections.min(corners), Collections.max(corners));
  }

  private static List<BigInteger> ends(Interval piece) {
    return List.of(big(piece.min()), big(piece.max()));
  }

  /** Clearing bits makes a number smaller, unless it clears the sign. */
  private static Interval and(Interval a, Interval b) {
    long surelySet = a.min() & ~varyingBits(a) & b.min() & ~varyingBits(b);
    long maybeSet = (a.min() | varyingBits(a)) & (b.min() | varyingBits(b));
    long lesser = Long.compareUnsigned(a.max(), b.max()) < 0 ? a.max() : b.max();
    return new Interval(surelySet, Long.compareUnsigned(maybeSet, lesser) < 0 ? maybeSet : lesser);
  }

  private static Interval xor(Interval a, Interval b) {
    long varying = varyingBits(a) | varyingBits(b);
    long fixed = (a.min() ^ b.min()) & ~varying;
    return new Interval(fixed, fixed | varying);
  }

  private static Interval not(Interval numbers) {
    return new Interval(~numbers.max(), ~numbers.min());
  }

  /** Returns a mask of the low bits. Above them, all numbers of a piece have the same bits. */
  private static long varyingBits(Interval piece) {
    return (1L << big(piece.min() ^ piece.max()).bitLength()) - 1;
  }

  /** A remainder has the dividend's sign, and is nearer to zero than the divisor. */
  private static Interval signedRemainder(Interval a, Interval b) {
    if (b.isSingle() && a.min() / b.min() == a.max() / b.min()) {
      return new Interval(a.min() % b.min(), a.max() % b.min());
    }
    long largest = Math.max(b.max() - 1, ~b.min());
    return a.hull(Interval.of(0)).intersection(new Interval(-largest, largest));
  }

  private static Interval unsignedRemainder(Interval a, Interval b, Width width) {
    if (a.min() >= 0 && b.min() > 0) {
      return signedRemainder(a, b);
    }
    BigInteger belowDivisor = width.unsigned(big(b.max())).subtract(ONE);
    return width.wrap(ZERO, width.unsigned(big(a.max())).min(belowDivisor));
  }

  /** Bounds the result of a cast between integer types. */
  static Interval cast(Interval numbers, Width from, Width to, boolean unsigned) {
    if (to.range().contains(numbers) && (!unsigned || numbers.min() >= 0)) {
      return numbers;
    }
    Interval result = Interval.EMPTY;
    for (Interval piece : bySign(numbers)) {
      BigInteger offset = unsigned && piece.min() < 0 ? from.count() : ZERO;
      result = result.hull(to.wrap(big(piece.min()).add(offset), big(piece.max()).add(offset)));
    }
    return result;
  }

  /** As {@link #counter}, for a loop whose step must be positive and whose counter never wraps. */
  public static Interval risingCounter(Interval start, Interval end, Interval step) {
    Interval counter = counter(start, end, step, new Width(Long.SIZE));
    return counter.intersection(new Interval(start.min(), Long.MAX_VALUE));
  }

  /** Bounds the counter in the body of a loop that runs while it is less than {@code end}. */
  public static Interval counter(Interval start, Interval end, Interval step, Width width) {
    if (start.min() >= end.max() || step.isEmpty()) {
      return Interval.EMPTY;
    }
    BigInteger last = big(end.max() - 1);
    if (start.isSingle() && step.isSingle() && step.min() > 0) {
      last = last.subtract(last.subtract(big(start.min())).mod(big(step.min())));
    }
    boolean onlyRises = step.min() >= 0 && width.fits(last.add(big(step.max())));
    return onlyRises
        ? new Interval(start.min(), last.longValue())
        : width.range().intersection(Interval.below(end.max()));
  }

  private static BigInteger big(long number) {
    return BigInteger.valueOf(number);
  }
}
