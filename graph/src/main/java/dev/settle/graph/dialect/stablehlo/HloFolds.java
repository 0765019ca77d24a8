package dev.settle.graph.dialect.stablehlo;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Value;
import dev.settle.graph.fold.DenseElements;
import dev.settle.graph.fold.ElementwiseFold;
import dev.settle.graph.fold.Fold;
import dev.settle.graph.fold.Folds;
import dev.settle.graph.fold.IntegerOp;
import dev.settle.graph.fold.IntegerRanges;
import dev.settle.graph.fold.ShapeFolds;
import dev.settle.graph.fold.StrictFold;
import dev.settle.graph.fold.UnaryIntegerOp;
import dev.settle.graph.fold.Width;
import dev.settle.lattice.Congruence;
import dev.settle.lattice.Flat;
import dev.settle.lattice.Interval;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import java.util.stream.LongStream;

/**
 * What StableHLO's ops compute on integers and truth values. Arithmetic on floats is left alone,
 * since XLA may do it in another precision or order.
 */
final class HloFolds {
  private HloFolds() {}

  static Optional<Fold> of(String opName) {
    Fold fold =
        switch (opName.substring("stablehlo.".length())) {
          case "add" -> new Arithmetic(IntegerOp.ADD, IntegerOp.ADD, IntegerOp.OR);
          case "subtract" -> Arithmetic.of(IntegerOp.SUBTRACT);
          case "multiply" -> Arithmetic.of(IntegerOp.MULTIPLY);
          case "and" -> Arithmetic.of(IntegerOp.AND);
          case "or" -> Arithmetic.of(IntegerOp.OR);
          case "xor" -> Arithmetic.of(IntegerOp.XOR);
          case "minimum" -> Arithmetic.of(IntegerOp.MIN_SIGNED, IntegerOp.MIN_UNSIGNED);
          case "maximum" -> Arithmetic.of(IntegerOp.MAX_SIGNED, IntegerOp.MAX_UNSIGNED);
          case "divide" -> Arithmetic.of(IntegerOp.DIVIDE_SIGNED, IntegerOp.DIVIDE_UNSIGNED);
          case "remainder" ->
              Arithmetic.of(IntegerOp.REMAINDER_SIGNED, IntegerOp.REMAINDER_UNSIGNED);
          case "shift_left" -> Arithmetic.of(IntegerOp.SHIFT_LEFT);
          case "shift_right_arithmetic" -> Arithmetic.of(IntegerOp.SHIFT_RIGHT_SIGNED);
          case "shift_right_logical" -> Arithmetic.of(IntegerOp.SHIFT_RIGHT_UNSIGNED);
          case "negate" -> new Unary(UnaryIntegerOp.NEGATE);
          case "not" -> new Unary(UnaryIntegerOp.NOT);
          case "abs" -> new Unary(UnaryIntegerOp.ABSOLUTE);
          case "popcnt" -> new Unary(UnaryIntegerOp.POPULATION);
          case "count_leading_zeros" -> new Unary(UnaryIntegerOp.LEADING_ZEROS);
          case "compare" -> new CompareFold();
          case "select" -> Folds.SELECT;
          case "clamp" -> new Clamp();
          case "convert" -> new Convert();
          case "iota", "dynamic_iota" -> new Iota();
          case "get_dimension_size" -> new DimensionSize();
          case "reshape", "dynamic_reshape" -> ShapeFolds.RESHAPE;
          case "broadcast",
              "broadcast_in_dim",
              "dynamic_broadcast_in_dim",
              "transpose",
              "reverse",
              "slice",
              "dynamic_slice",
              "gather" ->
              ShapeFolds.copying(1);
          case "pad", "dynamic_update_slice" -> ShapeFolds.copying(2);
          case "concatenate" -> new Concatenate();
          default -> null;
        };
    return Optional.ofNullable(fold);
  }

  /** An op on two integers, with what it means for signed ones, unsigned ones and truth values. */
  private record Arithmetic(IntegerOp signed, IntegerOp unsigned, IntegerOp logical)
      implements ElementwiseFold {
    static Arithmetic of(IntegerOp operation) {
      return of(operation, operation);
    }

    static Arithmetic of(IntegerOp signed, IntegerOp unsigned) {
      return new Arithmetic(signed, unsigned, unsigned);
    }

    private IntegerOp on(ElementType type) {
      if (type.isTruthValue()) {
        return logical;
      }
      return type.isUnsigned() ? unsigned : signed;
    }

    @Override
    public Optional<Attribute> element(Value result, List<Optional<Attribute>> operands) {
      Optional<ElementType> type = ElementType.of(result);
      Optional<BigInteger> left = type.flatMap(it -> it.bits(operands.get(0)));
      Optional<BigInteger> right = type.flatMap(it -> it.bits(operands.get(1)));
      if (type.isEmpty() || left.isEmpty() || right.isEmpty()) {
        return Optional.empty();
      }
      return on(type.get())
          .apply(left.get(), right.get(), type.get().width())
          .map(type.get()::wrap);
    }

    @Override
    public Interval range(Value output, Width width, IntFunction<Interval> operands) {
      return ElementType.of(output)
          .map(type -> Folds.integer(on(type)).range(output, width, operands))
          .orElse(Interval.ALL);
    }

    @Override
    public Optional<IntegerOp> operation() {
      return signed == logical ? Optional.of(signed) : Optional.empty();
    }

    @Override
    public Optional<IntegerOp> operation(Op op) {
      return ElementType.of(op.result(0)).map(this::on);
    }

    @Override
    public Interval operandRange(
        Value result, Interval known, int operand, IntFunction<Interval> operands) {
      return ElementType.of(result)
          .map(type -> Folds.integer(on(type)).operandRange(result, known, operand, operands))
          .orElse(Interval.ALL);
    }

    @Override
    public Congruence congruence(Value output, Width width, IntFunction<Congruence> operands) {
      return ElementType.of(output)
          .map(type -> Folds.integer(on(type)).congruence(output, width, operands))
          .orElse(Congruence.ANY);
    }

    @Override
    public Congruence operandCongruence(
        Value result, Congruence known, int operand, IntFunction<Congruence> operands) {
      return ElementType.of(result)
          .map(type -> Folds.integer(on(type)).operandCongruence(result, known, operand, operands))
          .orElse(Congruence.ANY);
    }
  }

  /** An op on the bits of one integer, which is the same whether they are signed or not. */
  private record Unary(UnaryIntegerOp integerOp) implements ElementwiseFold {
    @Override
    public Optional<Attribute> element(Value result, List<Optional<Attribute>> operands) {
      return ElementType.of(result)
          .filter(type -> integerOp != UnaryIntegerOp.ABSOLUTE || !type.isUnsigned())
          .flatMap(
              type ->
                  type.bits(operands.get(0))
                      .map(bits -> type.wrap(integerOp.apply(bits, type.width()))));
    }

    @Override
    public Interval range(Value output, Width width, IntFunction<Interval> operands) {
      return Folds.integer(integerOp).range(output, width, operands);
    }

    @Override
    public Congruence congruence(Value output, Width width, IntFunction<Congruence> operands) {
      return Folds.integer(integerOp).congruence(output, width, operands);
    }
  }

  /** The operands are the least value, the value and the greatest. */
  private record Clamp() implements ElementwiseFold {
    @Override
    public Optional<Attribute> element(Value result, List<Optional<Attribute>> operands) {
      return ElementType.of(result).flatMap(type -> clamp(type, operands));
    }

    private static Optional<Attribute> clamp(ElementType type, List<Optional<Attribute>> operands) {
      List<BigInteger> numbers = operands.stream().flatMap(it -> type.number(it).stream()).toList();
      return numbers.size() < operands.size()
          ? Optional.empty()
          : Optional.of(type.wrap(numbers.get(1).max(numbers.get(0)).min(numbers.get(2))));
    }

    @Override
    public Interval range(Value output, Width width, IntFunction<Interval> operands) {
      if (width.bits() == 1) {
        return Interval.ALL;
      }
      Interval raised =
          IntegerRanges.fold(IntegerOp.MAX_SIGNED, operands.apply(1), operands.apply(0), width);
      return IntegerRanges.fold(IntegerOp.MIN_SIGNED, raised, operands.apply(2), width);
    }
  }

  /** True becomes 1, and any number but zero becomes true. */
  private record Convert() implements ElementwiseFold {
    @Override
    public Optional<Attribute> element(Value result, List<Optional<Attribute>> operands) {
      Value source = result.owner().operand(0);
      if (ShapedType.elementOf(source.type()).equals(ShapedType.elementOf(result.type()))) {
        return operands.get(0);
      }
      Optional<BigInteger> number =
          ElementType.of(source).flatMap(from -> from.number(operands.get(0)));
      return ElementType.of(result)
          .flatMap(
              to ->
                  number.map(
                      it -> to.isTruthValue() ? Attribute.of(it.signum() != 0) : to.wrap(it)));
    }

    @Override
    public Interval range(Value output, Width width, IntFunction<Interval> operands) {
      Optional<Width> from = Width.ofRange(output.owner().operand(0).type());
      if (from.isEmpty()) {
        return Interval.ALL;
      }
      if (width.bits() > 1) {
        return (from.get().bits() == 1 ? Folds.UNSIGNED_CAST : Folds.SIGNED_CAST)
            .range(output, width, operands);
      }
      Interval numbers = operands.apply(0);
      if (numbers.isEmpty() || numbers.equals(Interval.of(0))) {
        return numbers;
      }
      return numbers.contains(0) ? width.range() : Interval.of(-1);
    }

    /** JAX converts a value to its own type to mark that type as no longer weak. */
    @Override
    public Optional<Value> copied(Value result) {
      return Optional.of(result.owner().operand(0))
          .filter(source -> source.type().equals(result.type()));
    }

    @Override
    public Congruence congruence(Value output, Width width, IntFunction<Congruence> operands) {
      boolean keepsBits =
          width.bits() > 1
              && Width.ofRange(output.owner().operand(0).type())
                  .filter(from -> from.bits() > 1)
                  .isPresent();
      return keepsBits
          ? Folds.SIGNED_CAST.congruence(output, width, operands)
          : ElementwiseFold.super.congruence(output, width, operands);
    }
  }

  /**
   * Returns the size of {@code value} along the dimension that an attribute names, if it is static.
   */
  private static OptionalLong size(Value value, Op op, String attribute) {
    long[] sizes =
        ShapedType.of(value.type()).map(type -> type.sizes().toArray()).orElse(new long[0]);
    long axis = op.attributes().integer(attribute).orElse(-1);
    boolean isStatic = axis >= 0 && axis < sizes.length && sizes[(int) axis] != ShapedType.DYNAMIC;
    return isStatic ? OptionalLong.of(sizes[(int) axis]) : OptionalLong.empty();
  }

  /** Each element is its own index along one dimension. */
  private record Iota() implements StrictFold {
    private static final String AXIS = "iota_dimension";

    @Override
    public Optional<Attribute> evaluate(Value result, List<Optional<Attribute>> operands) {
      OptionalLong size = size(result, result.owner(), AXIS);
      Optional<ElementType> type = ElementType.of(result).filter(it -> !it.isTruthValue());
      if (size.isEmpty() || type.isEmpty()) {
        return Optional.empty();
      }
      long stride =
          LongStream.of(ShapedType.of(result.type()).orElseThrow().sizes().toArray())
              .skip(result.owner().attributes().integer(AXIS).orElseThrow() + 1)
              .reduce(1, (product, next) -> product * next);
      return DenseElements.build(
          result.type(),
          position ->
              Optional.of(
                  type.get().wrap(BigInteger.valueOf(position / stride % size.getAsLong()))));
    }

    @Override
    public Interval range(Value output, Width width, IntFunction<Interval> operands) {
      long last = size(output, output.owner(), AXIS).orElse(0) - 1;
      return last >= 0 && width.range().contains(last) ? new Interval(0, last) : Interval.ALL;
    }
  }

  private record DimensionSize() implements StrictFold {
    @Override
    public Optional<Attribute> evaluate(Value result, List<Optional<Attribute>> operands) {
      OptionalLong size = sizeOfOperand(result);
      return ElementType.of(result)
          .filter(type -> size.isPresent())
          .flatMap(
              type ->
                  DenseElements.splat(
                      type.wrap(BigInteger.valueOf(size.getAsLong())), result.type()));
    }

    @Override
    public Interval range(Value output, Width width, IntFunction<Interval> operands) {
      OptionalLong size = sizeOfOperand(output);
      if (size.isEmpty()) {
        return width.range().intersection(Interval.above(-1));
      }
      return width.range().contains(size.getAsLong())
          ? Interval.of(size.getAsLong())
          : Interval.ALL;
    }

    private static OptionalLong sizeOfOperand(Value result) {
      return size(result.owner().operand(0), result.owner(), "dimension");
    }
  }

  private record Concatenate() implements Fold {
    @Override
    public Flat<Attribute> constant(Value result, IntFunction<Flat<Attribute>> operands) {
      return ShapeFolds.copying(result.owner().operandCount()).constant(result, operands);
    }

    @Override
    public Interval range(Value output, Width width, IntFunction<Interval> operands) {
      return ShapeFolds.copying(output.owner().operandCount()).range(output, width, operands);
    }
  }
}
