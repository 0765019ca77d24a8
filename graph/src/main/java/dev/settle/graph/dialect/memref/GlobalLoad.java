package dev.settle.graph.dialect.memref;

import dev.settle.graph.Attribute;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Value;
import dev.settle.graph.fold.DenseElements;
import dev.settle.graph.fold.Fold;
import dev.settle.graph.fold.IndexFold;
import dev.settle.graph.fold.IntegerRanges;
import dev.settle.graph.fold.Width;
import dev.settle.lattice.Flat;
import dev.settle.lattice.Interval;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import org.eclipse.collections.api.list.primitive.LongList;

/**
 * The fold of a load from operand 0, which is known if that is a constant global.
 *
 * @param subscripts bounds each subscript of a load, given a bound on each operand
 */
public record GlobalLoad(BiFunction<Op, IntFunction<Interval>, List<Interval>> subscripts)
    implements Fold {
  static final String GET_GLOBAL = "memref.get_global";

  /** Returns the global that {@code buffer} is got from. */
  static Optional<Op> global(Value buffer) {
    Op getter = buffer.owner();
    return getter.isRegistered() && getter.is(GET_GLOBAL)
        ? getter
            .attributes()
            .get("name", Attribute.Symbol.class)
            .flatMap(name -> Func.resolveSymbol(getter, name))
        : Optional.empty();
  }

  private static Optional<DenseElements> contents(Value loaded) {
    Value buffer = loaded.owner().operand(0);
    Optional<Op> source = global(buffer);
    if (source.isEmpty()) {
      return Optional.empty();
    }
    return source
        .filter(global -> global.is("memref.global") && global.attributes().has("constant"))
        .flatMap(global -> global.attributes().get("initial_value", Attribute.Dense.class))
        .flatMap(DenseElements::of)
        .filter(elements -> elements.fits(buffer.type()))
        .filter(elements -> elements.get(0).valueType().equals(Optional.of(loaded.type())));
  }

  @Override
  public Flat<Attribute> constant(Value result, IntFunction<Flat<Attribute>> operands) {
    Optional<DenseElements> contents = contents(result);
    if (contents.isEmpty()) {
      return Flat.top();
    }
    Op load = result.owner();
    List<Interval> indices = subscripts.apply(load, i -> IndexFold.rangeOf(operands.apply(i)));
    if (indices.stream().anyMatch(Interval::isEmpty)) {
      return Flat.bottom();
    }
    return element(load, contents.get(), indices).map(Flat::of).orElse(Flat.top());
  }

  @Override
  public Interval range(Value output, Width width, IntFunction<Interval> operands) {
    Optional<DenseElements> contents = contents(output);
    if (contents.isEmpty()) {
      return Interval.ALL;
    }
    List<Interval> indices = subscripts.apply(output.owner(), operands);
    if (indices.stream().anyMatch(Interval::isEmpty)) {
      return Interval.EMPTY;
    }
    List<Attribute> candidates =
        element(output.owner(), contents.get(), indices)
            .map(List::of)
            .orElse(contents.get().values());
    return candidates.stream().map(IntegerRanges::of).reduce(Interval.EMPTY, Interval::hull);
  }

  /** Returns the element that a load gives, if all are equal or its subscripts are known. */
  private static Optional<Attribute> element(Op load, DenseElements all, List<Interval> indices) {
    if (all.isSplat()) {
      return Optional.of(all.get(0));
    }
    LongList sizes = ShapedType.of(load.operand(0).type()).orElseThrow().sizes();
    if (sizes.size() != indices.size()) {
      return Optional.empty();
    }
    long position = 0;
    for (int axis = 0; axis < sizes.size(); axis++) {
      Interval index = indices.get(axis);
      if (!index.isSingle() || index.min() < 0 || index.min() >= sizes.get(axis)) {
        return Optional.empty();
      }
      position = position * sizes.get(axis) + index.min();
    }
    return Optional.of(all.get((int) position));
  }
}
