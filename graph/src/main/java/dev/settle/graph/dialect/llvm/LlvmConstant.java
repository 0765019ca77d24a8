package dev.settle.graph.dialect.llvm;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.graph.fold.DenseElements;
import dev.settle.graph.fold.Fold;
import dev.settle.graph.fold.Folds;
import dev.settle.graph.fold.Scalars;
import dev.settle.graph.fold.Width;
import dev.settle.lattice.Flat;
import dev.settle.lattice.Interval;
import java.math.BigInteger;
import java.util.Optional;
import java.util.function.IntFunction;

/**
 * The fold of {@code llvm.mlir.constant} and {@code llvm.mlir.zero}. The attribute of the first
 * need not have the type of its result: an {@code index} often gives an {@code i64}.
 */
record LlvmConstant() implements Fold {
  @Override
  public Optional<Attribute> literal(Op op) {
    if (op.resultCount() != 1) {
      return Optional.empty();
    }
    Type type = op.result(0).type();
    Type element = ShapedType.elementOf(type);
    if (op.is("llvm.mlir.zero")) {
      return Scalars.ofInteger(BigInteger.ZERO, element)
          .or(() -> Scalars.ofReal(0, element))
          .flatMap(zero -> DenseElements.splat(zero, type));
    }
    Optional<Attribute> value = op.attributes().get("value");
    if (value.isPresent() && value.get().valueType().equals(Optional.of(type))) {
      return Folds.LITERAL.literal(op);
    }
    if (value.orElse(null) instanceof Attribute.Int number && type instanceof Type.Int) {
      return convert(number, type);
    }
    return value
        .flatMap(DenseElements::of)
        .filter(all -> all.fits(type))
        .flatMap(all -> convert(all, type));
  }

  private static Optional<Attribute> convert(DenseElements all, Type type) {
    Type element = ShapedType.elementOf(type);
    return all.isSplat()
        ? convert(all.get(0), element).flatMap(scalar -> DenseElements.splat(scalar, type))
        : DenseElements.build(type, position -> convert(all.get(position), element));
  }

  /** Releases of LLVM differ on how they widen a truth value or an unsigned number. */
  private static Optional<Attribute> convert(Attribute scalar, Type type) {
    if (!(scalar instanceof Attribute.Int number) || !(type instanceof Type.Int integer)) {
      return Optional.empty();
    }
    String from = number.type().toString();
    boolean isAmbiguous = from.startsWith("ui") && !from.equals("u" + integer);
    return isAmbiguous ? Optional.empty() : Scalars.ofInteger(number.value(), type);
  }

  @Override
  public Flat<Attribute> constant(Value result, IntFunction<Flat<Attribute>> operands) {
    return Flat.orTop(literal(result.owner()));
  }

  @Override
  public Interval range(Value output, Width width, IntFunction<Interval> operands) {
    Optional<Attribute> literal = literal(output.owner());
    if (literal.orElse(null) instanceof Attribute.Int number) {
      return Interval.of(number.value().longValue());
    }
    return literal.flatMap(DenseElements::of).stream()
        .flatMap(all -> all.values().stream())
        .map(
            scalar ->
                Scalars.integer(scalar).map(it -> Interval.of(it.longValue())).orElse(Interval.ALL))
        .reduce(Interval::hull)
        .orElse(Interval.ALL);
  }
}
