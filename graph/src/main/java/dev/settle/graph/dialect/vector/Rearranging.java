package dev.settle.graph.dialect.vector;

import dev.settle.graph.Attribute;
import dev.settle.graph.Value;
import dev.settle.graph.fold.DenseElements;
import dev.settle.graph.fold.Scalars;
import dev.settle.graph.fold.ShapeFolds;
import dev.settle.graph.fold.StrictFold;
import dev.settle.graph.fold.Width;
import dev.settle.lattice.Flat;
import dev.settle.lattice.Interval;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.eclipse.collections.api.factory.primitive.LongLists;
import org.eclipse.collections.api.list.primitive.LongList;

/**
 * The fold of an op that only moves elements.
 *
 * @param sources how many operands hold elements. The others are indices.
 */
record Rearranging(int sources, Mapping mapping) implements StrictFold {
  /** An element of an operand. One that lies outside the operand is poison. */
  record Element(int operand, LongList index) {
    Element(int operand, long[] index) {
      this(operand, LongLists.immutable.of(index));
    }
  }

  /** Says where the elements of a result come from. */
  @FunctionalInterface
  interface Mapping {
    /** Returns the source of the element at {@code index}, given the values of the op's indices. */
    Element source(Value result, long[] index, long[] dynamic);
  }

  @Override
  public Optional<Attribute> evaluate(Value result, List<Optional<Attribute>> operands) {
    if (operands.size() < sources) {
      return Optional.empty();
    }
    // A splat may be scalable or large, and is the same at any index.
    return ShapeFolds.copying(sources)
        .constant(result, i -> operands.get(i).map(Flat::of).orElse(Flat.top()))
        .value()
        .or(() -> byElement(result, operands));
  }

  private Optional<Attribute> byElement(Value result, List<Optional<Attribute>> operands) {
    List<Optional<DenseElements>> elements =
        operands.stream().limit(sources).map(it -> it.flatMap(DenseElements::of)).toList();
    long[] dynamic =
        operands.stream()
            .skip(sources)
            .flatMap(it -> it.flatMap(Scalars::integer).stream())
            .mapToLong(Number::longValue)
            .toArray();
    if (sources + dynamic.length < operands.size()) {
      return Optional.empty();
    }
    return DenseElements.build(
        result.type(),
        position -> {
          Element source =
              mapping.source(result, DenseElements.index(result.type(), position), dynamic);
          Value operand = result.owner().operand(source.operand());
          int from = DenseElements.position(operand.type(), source.index().toArray());
          return elements
              .get(source.operand())
              .filter(all -> from >= 0 && all.fits(operand.type()))
              .map(all -> all.get(from));
        });
  }

  @Override
  public Interval range(Value output, Width width, IntFunction<Interval> operands) {
    return ShapeFolds.copying(sources).range(output, width, operands);
  }
}
