package dev.settle.graph.dialect.vector;

import dev.settle.graph.Attribute;
import dev.settle.graph.FloatFormat;
import dev.settle.graph.Op;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.graph.fold.DenseElements;
import dev.settle.graph.fold.Folds;
import dev.settle.graph.fold.Scalars;
import dev.settle.graph.fold.StrictFold;
import dev.settle.graph.fold.Width;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;

/** Folds {@code vector.bitcast} wherever the result is the same in either byte order. */
record Bitcast() implements StrictFold {
  private static final int WIDEST = 128;

  /** Returns the literal that a bitcast may have been given, which a second one gives back. */
  static Optional<Attribute> undone(Op second, Op first, long[] indices) {
    return first.is(second.name()) ? Folds.literal(first.operand(0)) : Optional.empty();
  }

  @Override
  public Optional<Attribute> evaluate(Value result, List<Optional<Attribute>> operands) {
    DenseElements source = operands.get(0).flatMap(DenseElements::of).orElse(null);
    Type element = ShapedType.elementOf(result.type());
    int from = Scalars.bitsOf(ShapedType.elementOf(result.owner().operand(0).type()));
    int to = Scalars.bitsOf(element);
    if (source == null || from == 0 || to == 0 || to > WIDEST || to % from != 0) {
      return Optional.empty();
    }
    if (source.isSplat()) {
      return repeated(source.get(0), from, element)
          .flatMap(scalar -> DenseElements.splat(scalar, result.type()));
    }
    return from == to && source.fits(result.type())
        ? DenseElements.build(result.type(), i -> repeated(source.get(i), from, element))
        : Optional.empty();
  }

  /** Fills an element of type {@code to} with copies of a scalar that has {@code width} bits. */
  private static Optional<Attribute> repeated(Attribute scalar, int width, Type to) {
    BigInteger part = new Width(width).unsigned(bits(scalar));
    BigInteger joined = BigInteger.ZERO;
    for (int shift = 0; shift < Scalars.bitsOf(to); shift += width) {
      joined = joined.or(part.shiftLeft(shift));
    }
    return Scalars.ofBits(joined, to);
  }

  private static BigInteger bits(Attribute scalar) {
    if (scalar instanceof Attribute.Real real) {
      return BigInteger.valueOf(FloatFormat.of(real.type()).orElseThrow().toBits(real.value()));
    }
    return Scalars.integer(scalar).orElseThrow();
  }
}
