package dev.settle.graph.dialect.vector;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.graph.fold.DenseElements;
import dev.settle.graph.fold.Fold;
import dev.settle.graph.fold.Folds;
import dev.settle.graph.fold.Scalars;
import dev.settle.graph.fold.ShapeFolds;
import dev.settle.graph.fold.StrictFold;
import dev.settle.graph.fold.TracedFold;
import dev.settle.graph.fold.Width;
import dev.settle.lattice.Interval;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** What the ops of {@code vector} compute. */
final class VectorFolds {
  private VectorFolds() {}

  static Optional<Fold> of(String opName) {
    Fold fold =
        switch (opName) {
          case "vector.broadcast", "vector.splat" ->
              new Rearranging(1, ElementSources::ofBroadcast);
          case "vector.extract", "vector.extractelement" ->
              new TracedFold(new Rearranging(1, ElementSources::ofExtract), VectorFolds::origin);
          case "vector.insert", "vector.insertelement" ->
              new Rearranging(2, ElementSources::ofInsert);
          case "vector.extract_strided_slice" -> new Rearranging(1, ElementSources::ofSlice);
          case "vector.insert_strided_slice" -> new Rearranging(2, ElementSources::ofInsertedSlice);
          case "vector.transpose" -> new Rearranging(1, ElementSources::ofTranspose);
          case "vector.shuffle" -> new Rearranging(2, ElementSources::ofShuffle);
          case "vector.interleave" -> new Rearranging(2, ElementSources::ofInterleave);
          case "vector.deinterleave" -> new Rearranging(1, ElementSources::ofDeinterleave);
          case "vector.to_elements" -> new Rearranging(1, ElementSources::ofToElements);
          case "vector.from_elements" -> ShapeFolds.FROM_ELEMENTS;
          case "vector.shape_cast" -> ShapeFolds.RESHAPE;
          case "vector.scalable.extract", "vector.flat_transpose" -> ShapeFolds.copying(1);
          case "vector.scalable.insert" -> ShapeFolds.copying(2);
          case "vector.bitcast" -> new TracedFold(new Bitcast(), Bitcast::undone);
          case "vector.constant_mask" -> (StrictFold) VectorFolds::constantMask;
          case "vector.create_mask" -> (StrictFold) VectorFolds::createMask;
          case "vector.step" -> new Step();
          case "vector.vscale" -> ShapeFolds.bounded(scale -> Interval.above(0));
          case VectorDialect.MASK -> ShapeFolds.CARRIED;
          default -> null;
        };
    return Optional.ofNullable(fold);
  }

  /** Returns the literal that the source of an extraction put at its position. */
  private static Optional<Attribute> origin(Op extract, Op maker, long[] dynamic) {
    long[] position = ElementSources.position(extract, dynamic);
    if (maker.is("vector.from_elements")) {
      return TracedFold.listedElement(maker, position);
    }
    boolean insertsThere =
        maker.is("vector.insert")
            && maker.operandCount() == 2
            && Arrays.equals(position, ElementSources.numbers(maker, "static_position"));
    return insertsThere ? Folds.literal(maker.operand(0)) : Optional.empty();
  }

  /** Along a scalable dimension, a constant mask that covers the least size covers all of it. */
  private static Optional<Attribute> constantMask(Value mask, List<Optional<Attribute>> operands) {
    return mask(mask.type(), ElementSources.numbers(mask.owner(), "mask_dim_sizes"));
  }

  private static Optional<Attribute> createMask(Value mask, List<Optional<Attribute>> operands) {
    long[] bounds =
        operands.stream()
            .flatMap(it -> it.flatMap(Scalars::integer).stream())
            .mapToLong(Number::longValue)
            .toArray();
    boolean isStatic = ShapedType.of(mask.type()).filter(ShapedType::isStatic).isPresent();
    return isClear(bounds) || (isStatic && bounds.length == operands.size())
        ? mask(mask.type(), bounds)
        : Optional.empty();
  }

  /** Returns the mask that is set below {@code bounds}. A mask of rank 0 has one bound too. */
  private static Optional<Attribute> mask(Type type, long[] bounds) {
    if (isClear(bounds)) {
      return DenseElements.splat(Attribute.of(false), type);
    }
    long[] sizes = ShapedType.of(type).map(it -> it.sizes().toArray()).orElse(new long[0]);
    if (bounds.length < sizes.length) {
      return Optional.empty();
    }
    long[] last = LongStream.of(sizes).map(size -> size - 1).toArray();
    if (isBelow(last, bounds)) {
      return DenseElements.splat(Attribute.of(true), type);
    }
    return DenseElements.build(
        type,
        position ->
            Optional.of(Attribute.of(isBelow(DenseElements.index(type, position), bounds))));
  }

  private static boolean isClear(long[] bounds) {
    return LongStream.of(bounds).anyMatch(bound -> bound <= 0);
  }

  private static boolean isBelow(long[] index, long[] bounds) {
    return IntStream.range(0, index.length).allMatch(axis -> index[axis] < bounds[axis]);
  }

  /** Counts the lanes from 0. */
  private record Step() implements StrictFold {
    @Override
    public Optional<Attribute> evaluate(Value result, List<Optional<Attribute>> operands) {
      return DenseElements.build(
          result.type(), lane -> Optional.of(Attribute.of(lane, Types.INDEX)));
    }

    @Override
    public Interval range(Value output, Width width, IntFunction<Interval> operands) {
      return ShapeFolds.indices(ShapedType.of(output.type()).map(ShapedType::count).orElse(0L));
    }
  }
}
