package dev.settle.graph.dialect.core;

import dev.settle.graph.Attribute;
import dev.settle.graph.FloatFormat;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.graph.fold.ElementwiseFold;
import dev.settle.graph.fold.Fold;
import dev.settle.graph.fold.Folds;
import dev.settle.graph.fold.Scalars;
import dev.settle.graph.fold.UnaryIntegerOp;
import dev.settle.graph.fold.Width;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Predicate;

/**
 * What the ops of {@code math} compute, where that is exact. The last digit of a sine or a
 * logarithm depends on the library that a program is linked with, so those are not folded.
 */
final class MathFolds {
  private MathFolds() {}

  static Optional<Fold> of(String opName) {
    Fold fold =
        switch (opName) {
          case "math.absi" -> Folds.integer(UnaryIntegerOp.ABSOLUTE);
          case "math.ctlz" -> Folds.integer(UnaryIntegerOp.LEADING_ZEROS);
          case "math.cttz" -> Folds.integer(UnaryIntegerOp.TRAILING_ZEROS);
          case "math.ctpop" -> Folds.integer(UnaryIntegerOp.POPULATION);
          case "math.ipowi" -> new Power();
          case "math.absf" -> exact(Math::abs);
          case "math.ceil" -> exact(Math::ceil);
          case "math.floor" -> exact(Math::floor);
          case "math.trunc" -> exact(MathFolds::truncated);
          case "math.round" -> exact(MathFolds::roundedAwayFromZero);
          case "math.roundeven" -> exact(Math::rint);
          case "math.sqrt" -> exact(Math::sqrt);
          case "math.isnan" -> test(number -> Double.isNaN(number.value()));
          case "math.isinf" -> test(number -> Double.isInfinite(number.value()));
          case "math.isfinite" -> test(number -> Double.isFinite(number.value()));
          case "math.isnormal" -> test(MathFolds::isNormal);
          default -> null;
        };
    return Optional.ofNullable(fold);
  }

  /** Which NaN such a function gives is not defined. */
  private static ElementwiseFold exact(DoubleUnaryOperator function) {
    return (result, operands) ->
        onlyFloat(operands)
            .map(number -> function.applyAsDouble(number.value()))
            .filter(number -> !number.isNaN())
            .flatMap(number -> Scalars.ofReal(number, ShapedType.elementOf(result.type())));
  }

  private static ElementwiseFold test(Predicate<Attribute.Real> holds) {
    return (result, operands) ->
        onlyFloat(operands).map(number -> Attribute.of(holds.test(number)));
  }

  private static Optional<Attribute.Real> onlyFloat(List<Optional<Attribute>> operands) {
    return operands.size() == 1
            && operands.get(0).orElse(null) instanceof Attribute.Real number
            && FloatFormat.of(number.type()).isPresent()
        ? Optional.of(number)
        : Optional.empty();
  }

  private static boolean isNormal(Attribute.Real number) {
    return Double.isFinite(number.value()) && number.value() != 0 && !Scalars.isDenormal(number);
  }

  private static double truncated(double number) {
    return number < 0 ? Math.ceil(number) : Math.floor(number);
  }

  private static double roundedAwayFromZero(double number) {
    double whole = truncated(number);
    return Math.abs(number - whole) >= 0.5 ? whole + Math.signum(number) : whole;
  }

  /** A negative power is a quotient, which is rounded toward zero. */
  private record Power() implements ElementwiseFold {
    @Override
    public Optional<Attribute> element(Value result, List<Optional<Attribute>> operands) {
      List<BigInteger> numbers =
          operands.stream().flatMap(it -> it.flatMap(Scalars::integer).stream()).toList();
      Type type = ShapedType.elementOf(result.type());
      return Width.of(type)
          .filter(width -> numbers.size() == 2)
          .flatMap(width -> power(numbers.get(0), numbers.get(1), width))
          .flatMap(number -> Scalars.ofInteger(number, type));
    }

    private static Optional<BigInteger> power(BigInteger base, BigInteger exponent, Width width) {
      if (exponent.signum() >= 0 || base.abs().equals(BigInteger.ONE)) {
        return Optional.of(base.modPow(exponent.abs(), BigInteger.ONE.shiftLeft(width.bits())));
      }
      return base.signum() == 0 ? Optional.empty() : Optional.of(BigInteger.ZERO);
    }
  }
}
