package dev.settle.graph.dialect.tensorflow;

import dev.settle.graph.Attribute;
import dev.settle.graph.FloatFormat;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.graph.fold.Comparison;
import dev.settle.graph.fold.FloatOp;
import dev.settle.graph.fold.Fold;
import dev.settle.graph.fold.Folds;
import dev.settle.graph.fold.IntegerOp;
import dev.settle.graph.fold.Scalars;
import dev.settle.graph.fold.StrictFold;
import dev.settle.graph.fold.Width;
import dev.settle.lattice.Congruence;
import dev.settle.lattice.Flat;
import dev.settle.lattice.Interval;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Folds the TensorFlow ops that predicates and indices are made of, on tensors of rank zero.
 * TensorFlow flushes denormals to zero on some devices, so nothing that takes or gives one folds.
 */
final class TfFolds {
  private TfFolds() {}

  static Optional<Fold> of(String opName) {
    Fold fold =
        switch (opName) {
          case "tf.Const", "tf.HostConst" -> new Const();
          case "tf.Identity", "tf.IdentityN", "tf.Snapshot", "tf.StopGradient" -> Folds.IDENTITY;
          case "tf.Merge", "tf.RefMerge" -> new MergeFold();
          case "tf.Add", "tf.AddV2" -> new Arithmetic(IntegerOp.ADD, FloatOp.ADD);
          case "tf.Sub" -> new Arithmetic(IntegerOp.SUBTRACT, FloatOp.SUBTRACT);
          case "tf.Mul" -> new Arithmetic(IntegerOp.MULTIPLY, FloatOp.MULTIPLY);
          case "tf.FloorDiv" -> new Arithmetic(IntegerOp.FLOOR_DIVIDE_SIGNED, null);
          case "tf.Minimum" -> new Arithmetic(IntegerOp.MIN_SIGNED, null);
          case "tf.Maximum" -> new Arithmetic(IntegerOp.MAX_SIGNED, null);
          case "tf.LogicalAnd" -> new Arithmetic(IntegerOp.AND, null);
          case "tf.LogicalOr" -> new Arithmetic(IntegerOp.OR, null);
          case "tf.FloorMod" -> new FloorMod();
          case "tf.Equal" -> new Compare(Comparison.EQUAL);
          case "tf.NotEqual" -> new Compare(Comparison.NOT_EQUAL);
          case "tf.Less" -> new Compare(Comparison.LESS);
          case "tf.LessEqual" -> new Compare(Comparison.LESS_OR_EQUAL);
          case "tf.Greater" -> new Compare(Comparison.GREATER);
          case "tf.GreaterEqual" -> new Compare(Comparison.GREATER_OR_EQUAL);
          case "tf.ToBool", "tf.LogicalNot", "tf.Squeeze", "tf.Neg", "tf.Cast" -> new Unary();
          default -> null;
        };
    return Optional.ofNullable(fold);
  }

  /** To TensorFlow, true is 1. */
  private static Optional<BigInteger> integer(Attribute scalar) {
    return Scalars.integer(scalar).map(n -> scalar instanceof Attribute.Bool ? n.negate() : n);
  }

  /** It gives no {@link Fold#literal}, because a constant on a branch that is not taken is dead. */
  private record Const() implements Fold {
    @Override
    public Flat<Attribute> constant(Value result, IntFunction<Flat<Attribute>> operands) {
      return Folds.LITERAL.constant(result, operands);
    }

    @Override
    public Interval range(Value output, Width width, IntFunction<Interval> operands) {
      return Folds.LITERAL.range(output, width, operands);
    }

    @Override
    public Congruence congruence(Value output, Width width, IntFunction<Congruence> operands) {
      return Folds.LITERAL.congruence(output, width, operands);
    }
  }

  private record Unary() implements StrictFold {
    @Override
    public Optional<Attribute> evaluate(Value result, List<Optional<Attribute>> operands) {
      Type type = result.type().element();
      Optional<Attribute> operand = operands.size() == 1 ? operands.get(0) : Optional.empty();
      return operand
          .flatMap(tensor -> apply(result.owner(), tensor, type))
          .map(scalar -> Scalars.tensor(scalar, type));
    }

    /** TensorFlow wraps a loop's predicate in a {@code ToBool}, even if it is a truth value. */
    @Override
    public Optional<Value> copied(Value result) {
      Op op = result.owner();
      boolean changesNothing =
          op.is("tf.ToBool")
              && op.operandCount() > 0
              && op.operand(0).type().equals(Type.tensor(Types.I1));
      return changesNothing && result.index() == 0 ? Optional.of(op.operand(0)) : Optional.empty();
    }

    private static Optional<Attribute> apply(Op op, Attribute tensor, Type type) {
      Optional<Boolean> truth = Scalars.selector(tensor).map(number -> number.signum() != 0);
      Optional<Attribute> scalar = Scalars.element(tensor);
      Optional<BigInteger> integer = scalar.flatMap(TfFolds::integer);
      return switch (op.name()) {
        case "tf.Squeeze" -> scalar;
        case "tf.ToBool" -> truth.map(Attribute::of);
        case "tf.LogicalNot" -> truth.map(value -> Attribute.of(!value));
        case "tf.Neg" -> integer.flatMap(number -> Scalars.ofInteger(number.negate(), type));
        case "tf.Cast" ->
            type.equals(Types.I1)
                ? truth.map(Attribute::of)
                : integer.flatMap(number -> Scalars.ofInteger(number, type));
        default -> Optional.empty();
      };
    }
  }

  /** An op on two scalars, whose result has the element type that its methods are given. */
  private interface Binary extends StrictFold {
    Optional<Attribute> onIntegers(BigInteger a, BigInteger b, Type type);

    default Optional<Attribute> onFloats(double a, double b, Type type) {
      return Optional.empty();
    }

    @Override
    default Optional<Attribute> evaluate(Value result, List<Optional<Attribute>> operands) {
      if (operands.size() != 2) {
        return Optional.empty();
      }
      Type type = result.type().element();
      Optional<Attribute> left = operands.get(0).flatMap(Scalars::element);
      Optional<Attribute> right = operands.get(1).flatMap(Scalars::element);
      return left.flatMap(a -> right.flatMap(b -> apply(a, b, type)))
          .map(scalar -> Scalars.tensor(scalar, type));
    }

    private Optional<Attribute> apply(Attribute left, Attribute right, Type type) {
      if (left instanceof Attribute.Real a && right instanceof Attribute.Real b) {
        boolean mayBeFlushed = Scalars.isDenormal(a) || Scalars.isDenormal(b);
        return mayBeFlushed ? Optional.empty() : onFloats(a.value(), b.value(), type);
      }
      return integer(left).flatMap(a -> integer(right).flatMap(b -> onIntegers(a, b, type)));
    }
  }

  private record Arithmetic(IntegerOp integerOp, @Nullable FloatOp floatOp) implements Binary {
    @Override
    public Optional<Attribute> onIntegers(BigInteger a, BigInteger b, Type type) {
      return Width.of(type)
          .flatMap(width -> integerOp.apply(a, b, width))
          .flatMap(number -> Scalars.ofInteger(number, type));
    }

    @Override
    public Optional<Attribute> onFloats(double a, double b, Type type) {
      Optional<FloatFormat> format = FloatFormat.of(type);
      if (floatOp == null || format.isEmpty()) {
        return Optional.empty();
      }
      double rounded = format.get().round(floatOp.apply(a, b));
      // What only rounds up to the least normal number may be flushed too.
      boolean mayBeFlushed = rounded != 0 && Math.abs(rounded) <= format.get().minNormal();
      return mayBeFlushed ? Optional.empty() : Scalars.ofReal(rounded, type);
    }

    @Override
    public Interval range(Value output, Width width, IntFunction<Interval> operands) {
      return Folds.integer(integerOp).range(output, width, operands);
    }

    @Override
    public Optional<IntegerOp> operation() {
      return Optional.of(integerOp);
    }

    @Override
    public Congruence congruence(Value output, Width width, IntFunction<Congruence> operands) {
      return Folds.integer(integerOp).congruence(output, width, operands);
    }

    @Override
    public Congruence operandCongruence(
        Value result, Congruence known, int operand, IntFunction<Congruence> operands) {
      return Folds.integer(integerOp).operandCongruence(result, known, operand, operands);
    }

    @Override
    public Interval operandRange(
        Value result, Interval known, int operand, IntFunction<Interval> operands) {
      return Folds.integer(integerOp).operandRange(result, known, operand, operands);
    }
  }

  /** The remainder that has the divisor's sign. */
  private record FloorMod() implements Binary {
    @Override
    public Optional<Attribute> onIntegers(BigInteger a, BigInteger b, Type type) {
      if (b.signum() == 0) {
        return Optional.empty();
      }
      return Scalars.ofInteger(
          b.signum() > 0 ? a.mod(b) : a.negate().mod(b.negate()).negate(), type);
    }
  }

  private record Compare(Comparison made) implements Binary {
    @Override
    public Optional<Attribute> onIntegers(BigInteger a, BigInteger b, Type type) {
      return Optional.of(Attribute.of(made.holds(a.compareTo(b))));
    }

    @Override
    public Optional<Attribute> onFloats(double a, double b, Type type) {
      if (Double.isNaN(a) || Double.isNaN(b)) {
        return Optional.of(Attribute.of(made.equals(Comparison.NOT_EQUAL)));
      }
      // Unlike Double.compare, == takes the two zeros for one number.
      return Optional.of(Attribute.of(made.holds(a == b ? 0 : Double.compare(a, b))));
    }

    @Override
    public Interval range(Value output, Width width, IntFunction<Interval> operands) {
      return Folds.comparison(this::comparison).range(output, width, operands);
    }

    @Override
    public Optional<Comparison> comparison(Op op) {
      return op.operandCount() < 2 ? Optional.empty() : Optional.of(made);
    }
  }
}
