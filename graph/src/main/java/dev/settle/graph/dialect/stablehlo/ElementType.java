package dev.settle.graph.dialect.stablehlo;

import dev.settle.graph.Attribute;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.graph.fold.Scalars;
import dev.settle.graph.fold.Width;
import java.math.BigInteger;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The type of the elements of an integer tensor. In StableHLO a signless type is signed, but for
 * {@code i1}, in which true is greater than false.
 */
record ElementType(Type type, Width width, boolean isUnsigned) {
  private static final Pattern UNSIGNED = Pattern.compile("ui([1-9][0-9]?)");

  /** Returns the type of the elements of {@code value}, if they are integers or truth values. */
  static Optional<ElementType> of(Value value) {
    Type type = ShapedType.elementOf(value.type());
    Optional<Width> signless = Width.of(type);
    if (signless.isPresent()) {
      return Optional.of(new ElementType(type, signless.get(), type.equals(Types.I1)));
    }
    Matcher unsigned = UNSIGNED.matcher(type.toString());
    return unsigned.matches()
        ? Optional.of(new ElementType(type, new Width(Integer.parseInt(unsigned.group(1))), true))
        : Optional.empty();
  }

  boolean isTruthValue() {
    return type.equals(Types.I1);
  }

  /**
   * Returns the bits of an element as a signed number, which is how {@code IntegerOp} takes them.
   */
  Optional<BigInteger> bits(Optional<Attribute> element) {
    return element.flatMap(Scalars::integer).map(width::signed);
  }

  /** Returns the number that an element stands for. */
  Optional<BigInteger> number(Optional<Attribute> element) {
    return isUnsigned ? bits(element).map(width::unsigned) : bits(element);
  }

  /** Returns the element that has the low bits of {@code number}. */
  Attribute wrap(BigInteger number) {
    return Scalars.ofInteger(number, type)
        .orElseGet(() -> new Attribute.Int(width.unsigned(number), type));
  }
}
