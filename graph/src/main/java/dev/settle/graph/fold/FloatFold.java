package dev.settle.graph.fold;

import dev.settle.graph.Attribute;
import dev.settle.graph.FloatFormat;
import dev.settle.graph.Op;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;

/** The folds that compare, negate and cast floats, as {@code arith} and {@code llvm} do. */
public enum FloatFold implements ElementwiseFold {
  /** Compares two floats by the op's {@code predicate}. */
  COMPARE,
  NEGATE,
  /** Converts a float to another format, if that is exact. */
  RESIZE,
  FROM_SIGNED,
  FROM_UNSIGNED,
  TO_SIGNED,
  TO_UNSIGNED,
  /** Reads the bits of each element as a float or an integer of the same width. */
  BITCAST;

  /** The {@code predicate} of a comparison that is {@code ueq}, the first unordered one. */
  private static final int FIRST_UNORDERED = 8;

  private static final int ALWAYS = 15;

  @Override
  public Optional<Attribute> element(Value result, List<Optional<Attribute>> operands) {
    Op op = result.owner();
    if (operands.size() == 1 && keepsShape(op.operand(0).type(), result.type())) {
      return operands
          .get(0)
          .flatMap(
              value ->
                  unary(
                      value,
                      ShapedType.elementOf(op.operand(0).type()),
                      ShapedType.elementOf(result.type())));
    }
    if (operands.size() != 2 || this != COMPARE) {
      return Optional.empty();
    }
    Optional<Double> left = operands.get(0).flatMap(Scalars::real);
    Optional<Double> right = operands.get(1).flatMap(Scalars::real);
    // A NaN on one side decides a comparison, whatever is on the other.
    Optional<Double> nan = left.filter(a -> a.isNaN()).or(() -> right.filter(b -> b.isNaN()));
    return nan.or(() -> left)
        .flatMap(
            a ->
                nan.or(() -> right)
                    .flatMap(b -> compare(op.attributes().integer("predicate").orElse(-1), a, b)))
        .map(Attribute::of);
  }

  /** LLVM's bitcast may divide the bits into another number of elements. */
  private static boolean keepsShape(Type from, Type to) {
    return ShapedType.of(from)
        .map(ShapedType::sizes)
        .equals(ShapedType.of(to).map(ShapedType::sizes));
  }

  /** The predicates are false, six ordered ones, ord, the same six unordered, uno and true. */
  private static Optional<Boolean> compare(long predicate, double a, double b) {
    if (predicate < 0 || predicate > ALWAYS) {
      return Optional.empty();
    }
    if (Double.isNaN(a) || Double.isNaN(b)) {
      return Optional.of(predicate >= FIRST_UNORDERED);
    }
    return Optional.of(
        switch ((int) predicate) {
          case 1, 8 -> a == b;
          case 2, 9 -> a > b;
          case 3, 10 -> a >= b;
          case 4, 11 -> a < b;
          case 5, 12 -> a <= b;
          case 6, 13 -> a != b;
          case 7, ALWAYS -> true;
          default -> false;
        });
  }

  private Optional<Attribute> unary(Attribute value, Type from, Type to) {
    Optional<BigInteger> signed = Scalars.integer(value);
    Optional<Double> real = Scalars.real(value);
    return switch (this) {
      case FROM_SIGNED -> signed.flatMap(n -> toFloat(n, to));
      case FROM_UNSIGNED ->
          Width.of(from).flatMap(width -> signed.map(width::unsigned)).flatMap(n -> toFloat(n, to));
      case TO_SIGNED -> real.flatMap(x -> toInteger(x, to, true));
      case TO_UNSIGNED -> real.flatMap(x -> toInteger(x, to, false));
      case NEGATE -> real.flatMap(x -> Scalars.ofReal(negated(x), to));
      case RESIZE -> real.flatMap(x -> convert(x, to));
      case BITCAST ->
          signed
              .or(() -> real.flatMap(x -> bitsOf(x, from)))
              .flatMap(bits -> Scalars.ofBits(bits, to));
      case COMPARE -> Optional.empty();
    };
  }

  /** Java does not say what its minus does to the sign of a NaN. */
  private static double negated(double number) {
    return Double.longBitsToDouble(Double.doubleToRawLongBits(number) ^ Long.MIN_VALUE);
  }

  /** MLIR leaves a cast that would round to whoever runs it. A NaN is one however that rounds. */
  private static Optional<Attribute> convert(double number, Type to) {
    if (Double.isNaN(number)) {
      return Scalars.ofReal(FloatFormat.quiet(number), to);
    }
    boolean isExact = FloatFormat.of(to).filter(it -> it.round(number) == number).isPresent();
    return isExact ? Scalars.ofReal(number, to) : Optional.empty();
  }

  private static Optional<Attribute> toFloat(BigInteger number, Type type) {
    return FloatFormat.of(type).flatMap(format -> Scalars.ofReal(format.round(number), type));
  }

  /** Rounds toward zero. The result is undefined if the type cannot hold it. */
  private static Optional<Attribute> toInteger(double number, Type type, boolean signed) {
    if (!Double.isFinite(number)) {
      return Optional.empty();
    }
    BigInteger whole = new BigDecimal(number).toBigInteger();
    return Width.of(type)
        .filter(width -> whole.equals(signed ? width.signed(whole) : width.unsigned(whole)))
        .flatMap(width -> Scalars.ofInteger(whole, type));
  }

  private static Optional<BigInteger> bitsOf(double number, Type type) {
    return FloatFormat.of(type).map(format -> BigInteger.valueOf(format.toBits(number)));
  }
}
