package dev.settle.graph.fold;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import dev.settle.graph.Attribute;
import dev.settle.graph.FloatFormat;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import java.math.BigInteger;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Converts between numbers, scalar attributes and tensors of rank zero. */
public final class Scalars {
  private static final Pattern INTEGER = Pattern.compile("-?[0-9]+");
  private static final Pattern HEX = Pattern.compile("0x\\p{XDigit}+");
  private static final Pattern DECIMAL = Pattern.compile("-?[0-9]+(\\.[0-9]*)?([eE][-+]?[0-9]+)?");

  private static final Pattern SIGNEDNESS = Pattern.compile("([su])i([1-9][0-9]{0,7})");

  /** A longer literal is left as it was written: a model's weights are not worth reading. */
  private static final int SHORT_LITERAL = 2048;

  private Scalars() {}

  /** Returns the signed value of an integer, which for {@code true} is -1. */
  public static Optional<BigInteger> integer(Attribute scalar) {
    if (scalar instanceof Attribute.Bool bool) {
      return Optional.of(bool.value() ? ONE.negate() : ZERO);
    }
    return scalar instanceof Attribute.Int number ? Optional.of(number.value()) : Optional.empty();
  }

  /** Is {@link #integer(Attribute)}, for an operand that may vary. */
  static Optional<BigInteger> integerIn(Optional<Attribute> operand) {
    return operand.isPresent() ? integer(operand.get()) : Optional.empty();
  }

  /** Returns the value of a float. */
  public static Optional<Double> real(Attribute scalar) {
    return scalar instanceof Attribute.Real number ? Optional.of(number.value()) : Optional.empty();
  }

  /** Wraps {@code number} around to an integer type. There is no result for any other type. */
  public static Optional<Attribute> ofInteger(BigInteger number, Type type) {
    if (type.equals(Types.I1)) {
      return Optional.of(Attribute.of(number.testBit(0)));
    }
    Optional<Width> width = Width.of(type);
    return width.isPresent()
        ? Optional.of(new Attribute.Int(width.get().signed(number), type))
        : Optional.empty();
  }

  /** Rounds {@code number} to a float type. There is no result for any other type. */
  public static Optional<Attribute> ofReal(double number, Type type) {
    return FloatFormat.of(type).map(format -> new Attribute.Real(format.round(number), type));
  }

  /** Returns the tensor of rank zero that holds a scalar of type {@code element}. */
  public static Attribute tensor(Attribute scalar, Type element) {
    return new Attribute.Dense(literal(scalar), Type.tensor(element));
  }

  /** Spells a scalar without its type. */
  public static String literal(Attribute scalar) {
    String text = scalar.toString();
    int end = text.indexOf(" : ");
    return end < 0 ? text : text.substring(0, end);
  }

  /** Returns the scalar of an integer or float type that has these low bits. */
  public static Optional<Attribute> ofBits(BigInteger bits, Type type) {
    Matcher signedness = SIGNEDNESS.matcher(type.toString());
    if (signedness.matches()) {
      Width width = new Width(bitsOf(type));
      boolean isSigned = signedness.group(1).equals("s");
      return Optional.of(
          new Attribute.Int(isSigned ? width.signed(bits) : width.unsigned(bits), type));
    }
    return FloatFormat.of(type)
        .flatMap(format -> ofReal(format.fromBits(bits.longValue()), type))
        .or(() -> ofInteger(bits, type));
  }

  /** Returns the width of an integer or float type, or 0 for any other. */
  public static int bitsOf(Type type) {
    Matcher signedness = SIGNEDNESS.matcher(type.toString());
    if (signedness.matches()) {
      return Integer.parseInt(signedness.group(2));
    }
    return Width.of(type)
        .map(Width::bits)
        .or(() -> FloatFormat.of(type).map(FloatFormat::width))
        .orElse(0);
  }

  /** Spells a small dense constant as MLIR would, so that equal ones compare equal. */
  static Attribute canonical(Attribute constant) {
    if (constant instanceof Attribute.Dense dense && dense.literal().length() <= SHORT_LITERAL) {
      return DenseElements.of(dense).flatMap(all -> all.as(dense.type())).orElse(dense);
    }
    return constant;
  }

  /** Returns what a tensor of rank zero holds, or a scalar itself. */
  public static Optional<Attribute> element(Attribute constant) {
    if (!(constant instanceof Attribute.Dense dense)) {
      return Optional.of(constant);
    }
    return isScalar(dense.type()) ? DenseElements.splatValue(dense) : Optional.empty();
  }

  /** Returns whether a value of this type is sure to hold just one element. */
  public static boolean isScalar(Type type) {
    return Width.of(type).isPresent()
        || (type instanceof Type.Tensor tensor
            && tensor.shape() != null
            && tensor.shape().isEmpty());
  }

  /** Returns whether a value of this type holds just one signless integer, of at most 64 bits. */
  public static boolean isOneInteger(Type type) {
    return isScalar(type) && Width.ofRange(type).isPresent();
  }

  static Optional<Attribute> parse(String literal, Type type) {
    Optional<FloatFormat> format = FloatFormat.of(type);
    if (HEX.matcher(literal).matches()) {
      return ofBits(new BigInteger(literal.substring(2), 16), type);
    }
    if (format.isPresent() && DECIMAL.matcher(literal).matches()) {
      return ofReal(Double.parseDouble(literal), type);
    }
    if (INTEGER.matcher(literal).matches()) {
      // An unsigned type has no arithmetic here, but its numbers can be compared and tested.
      BigInteger number = new BigInteger(literal);
      return ofInteger(number, type).or(() -> Optional.of(new Attribute.Int(number, type)));
    }
    if (literal.equals("true") || literal.equals("false")) {
      return Optional.of(Attribute.of(literal.equals("true")));
    }
    return Optional.empty();
  }

  /**
   * Returns the number that a branch on this constant tests. A string counts as true unless it is
   * empty, and a float unless it is zero. A denormal is neither, as a processor may flush it.
   */
  public static Optional<BigInteger> selector(Attribute constant) {
    if (constant instanceof Attribute.Dense dense && isString(dense)) {
      return Optional.of(dense.literal().equals("\"\"") ? ZERO : ONE);
    }
    Optional<Attribute> scalar = element(constant).filter(number -> !isDenormal(number));
    return scalar
        .flatMap(Scalars::integer)
        .or(() -> scalar.flatMap(Scalars::real).map(number -> number == 0 ? ZERO : ONE));
  }

  /**
   * Returns whether a scalar is a float that is nearer to zero than any normal one, but not zero.
   */
  public static boolean isDenormal(Attribute scalar) {
    return scalar instanceof Attribute.Real real
        && real.value() != 0
        && FloatFormat.of(real.type())
            .filter(it -> Math.abs(real.value()) < it.minNormal())
            .isPresent();
  }

  /** MLIR holds the elements of a dialect's own type as strings. */
  private static boolean isString(Attribute.Dense dense) {
    return isScalar(dense.type())
        && dense.type().element() instanceof Type.Named named
        && named.text().startsWith("!")
        && dense.literal().startsWith("\"");
  }
}
