package dev.settle.graph.fold;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.lattice.Congruence;
import dev.settle.lattice.Interval;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The folds of ops that ask about a shape, or move elements without changing them. */
public final class ShapeFolds {
  /** Gives the size of operand 0 along the dimension that operand 1 names. */
  public static final Fold DIMENSION = new Dimension();

  /** Gives the rank of operand 0. */
  public static final Fold RANK = new Rank();

  /** Gives the elements of operand 0, in the same order, in the result's shape. */
  public static final Fold RESHAPE = new Reshape();

  /** Gives the element of operand 0 at the indices that the other operands are. */
  public static final Fold EXTRACT = new Extract();

  /** Gives the vector or tensor whose elements are the operands. */
  public static final Fold FROM_ELEMENTS = new FromElements();

  /** As {@link #copying}, of all operands, as in a concatenation. */
  public static final Fold COPYING_ALL = new Copying(Integer.MAX_VALUE);

  /**
   * For an op whose flow derives each output from values with the same elements, as between a
   * tensor and a body that sees its elements. The output has their ranges, and no constant.
   */
  public static final Fold CARRIED = bounded(output -> Interval.EMPTY);

  private ShapeFolds() {}

  /** Returns the range of an index below {@code size}, which is not positive if it is unknown. */
  public static Interval indices(long size) {
    return new Interval(0, (size > 0 ? size : Long.MAX_VALUE) - 1);
  }

  /**
   * Returns the fold of an op whose every element is one of those of its first {@code sources}
   * operands, as in a splat, a broadcast, a transpose, a slice or an insertion. It is constant if
   * those are splats of one scalar.
   */
  public static Fold copying(int sources) {
    return new Copying(sources);
  }

  /** Returns the fold of an op whose outputs lie in a range that the op alone tells, like an id. */
  public static Fold bounded(Function<Value, Interval> bound) {
    return new Bounded(bound);
  }

  private static Interval hullOf(int count, Op op, IntFunction<Interval> operands) {
    return op.operandCount() < count
        ? Interval.ALL
        : IntStream.range(0, count).mapToObj(operands).reduce(Interval.EMPTY, Interval::hull);
  }

  private static Optional<Attribute> integer(long number, Value result) {
    return Scalars.ofInteger(BigInteger.valueOf(number), result.type());
  }

  /** Returns the number that an operand is, if it lies from 0 up to {@code size}. */
  private static Optional<Integer> index(Optional<Attribute> operand, long size) {
    return operand
        .flatMap(Scalars::integer)
        .filter(it -> it.signum() >= 0 && it.bitLength() < Integer.SIZE && it.intValue() < size)
        .map(BigInteger::intValue);
  }

  private record Bounded(Function<Value, Interval> bound) implements Fold {
    @Override
    public Interval range(Value output, Width width, IntFunction<Interval> operands) {
      return bound.apply(output);
    }
  }

  private record Dimension() implements StrictFold {
    private static final Interval ANY_SIZE = Interval.above(-1);

    @Override
    public Optional<Attribute> evaluate(Value result, List<Optional<Attribute>> operands) {
      if (operands.size() != 2) {
        return Optional.empty();
      }
      return ShapedType.of(result.owner().operand(0).type())
          .flatMap(type -> index(operands.get(1), type.sizes().size()).map(type.sizes()::get))
          .filter(size -> size != Type.Tensor.DYNAMIC)
          .flatMap(size -> integer(size, result));
    }

    @Override
    public Interval range(Value output, Width width, IntFunction<Interval> operands) {
      Op op = output.owner();
      Optional<ShapedType> type =
          op.operandCount() == 2 ? ShapedType.of(op.operand(0).type()) : Optional.empty();
      if (type.filter(ShapedType::isRanked).isEmpty()) {
        return ANY_SIZE;
      }
      // A dimension that the type lacks is undefined behaviour, and adds nothing.
      Interval asked = operands.apply(1);
      return IntStream.range(0, type.get().sizes().size())
          .filter(asked::contains)
          .mapToLong(type.get().sizes()::get)
          .mapToObj(size -> size == Type.Tensor.DYNAMIC ? ANY_SIZE : Interval.of(size))
          .reduce(Interval.EMPTY, Interval::hull);
    }
  }

  private record Rank() implements StrictFold {
    @Override
    public Optional<Attribute> evaluate(Value result, List<Optional<Attribute>> operands) {
      return rank(result.owner()).flatMap(rank -> integer(rank, result));
    }

    @Override
    public Interval range(Value output, Width width, IntFunction<Interval> operands) {
      return rank(output.owner()).map(Interval::of).orElse(Interval.above(-1));
    }

    private static Optional<Integer> rank(Op op) {
      return op.operandCount() == 0
          ? Optional.empty()
          : ShapedType.of(op.operand(0).type()).filter(ShapedType::isRanked).map(ShapedType::rank);
    }
  }

  private record Copying(int sources) implements StrictFold {
    @Override
    public Optional<Attribute> evaluate(Value result, List<Optional<Attribute>> operands) {
      List<Optional<Attribute>> scalars =
          operands.stream()
              .limit(sources)
              .map(it -> it.flatMap(DenseElements::splatValue))
              .distinct()
              .toList();
      return scalars.size() == 1
          ? scalars.get(0).flatMap(scalar -> DenseElements.splat(scalar, result.type()))
          : Optional.empty();
    }

    @Override
    public Interval range(Value output, Width width, IntFunction<Interval> operands) {
      Op op = output.owner();
      return hullOf(sources == Integer.MAX_VALUE ? op.operandCount() : sources, op, operands);
    }

    @Override
    public Congruence congruence(Value output, Width width, IntFunction<Congruence> operands) {
      int given = output.owner().operandCount();
      int count = sources == Integer.MAX_VALUE ? given : sources;
      return given < count
          ? Congruence.ANY
          : IntStream.range(0, count).mapToObj(operands).reduce(Congruence.NONE, Congruence::join);
    }
  }

  private record Reshape() implements StrictFold {
    @Override
    public Optional<Attribute> evaluate(Value result, List<Optional<Attribute>> operands) {
      return operands.stream()
          .findFirst()
          .flatMap(source -> source.flatMap(DenseElements::of))
          .flatMap(elements -> elements.as(result.type()));
    }

    @Override
    public Interval range(Value output, Width width, IntFunction<Interval> operands) {
      return hullOf(1, output.owner(), operands);
    }
  }

  private record Extract() implements StrictFold {
    @Override
    public Optional<Attribute> evaluate(Value result, List<Optional<Attribute>> operands) {
      if (operands.isEmpty() || !(operands.get(0).orElse(null) instanceof Attribute.Dense dense)) {
        return Optional.empty();
      }
      return DenseElements.of(dense)
          .flatMap(
              all ->
                  all.isSplat()
                      ? Optional.of(all.get(0))
                      : position(dense.type(), operands).map(all::get))
          .flatMap(scalar -> DenseElements.splat(scalar, result.type()));
    }

    private static Optional<Integer> position(Type source, List<Optional<Attribute>> operands) {
      long[] sizes = ShapedType.of(source).orElseThrow().sizes().toArray();
      if (operands.size() != sizes.length + 1) {
        return Optional.empty();
      }
      int position = 0;
      for (int axis = 0; axis < sizes.length; axis++) {
        Optional<Integer> index = index(operands.get(axis + 1), sizes[axis]);
        if (index.isEmpty()) {
          return Optional.empty();
        }
        position = position * (int) sizes[axis] + index.get();
      }
      return Optional.of(position);
    }

    @Override
    public Interval range(Value output, Width width, IntFunction<Interval> operands) {
      return hullOf(1, output.owner(), operands);
    }
  }

  private record FromElements() implements StrictFold {
    @Override
    public Optional<Attribute> evaluate(Value result, List<Optional<Attribute>> operands) {
      return DenseElements.build(
          result.type(),
          position -> position < operands.size() ? operands.get(position) : Optional.empty());
    }

    @Override
    public Interval range(Value output, Width width, IntFunction<Interval> operands) {
      return hullOf(output.owner().operandCount(), output.owner(), operands);
    }
  }
}
