package dev.settle.graph.dialect.linalg;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.ods.OdsDialect;
import dev.settle.graph.fold.Fold;
import dev.settle.graph.fold.ShapeFolds;
import dev.settle.graph.fold.Width;
import dev.settle.lattice.Flat;
import dev.settle.lattice.Interval;
import java.util.function.IntFunction;

/** Each element that {@code linalg.pack} gives is one of its source's, or its padding. */
record PackFold() implements Fold {
  private static final int PADDING = 2;
  private static final Fold OF_SOURCE_AND_PADDING = ShapeFolds.copying(2);

  @Override
  public Flat<Attribute> constant(Value result, IntFunction<Flat<Attribute>> operands) {
    return OF_SOURCE_AND_PADDING.constant(result, withPaddingSecond(result.owner(), operands));
  }

  @Override
  public Interval range(Value output, Width width, IntFunction<Interval> operands) {
    return OF_SOURCE_AND_PADDING.range(output, width, withPaddingSecond(output.owner(), operands));
  }

  /** Operand 1 is the destination, of which no element remains. */
  private static <T> IntFunction<T> withPaddingSecond(Op pack, IntFunction<T> operands) {
    boolean isPadded = !OdsDialect.definitionOf(pack).operands(pack, "padding_value").isEmpty();
    int second = isPadded ? PADDING : 0;
    return index -> operands.apply(index == 1 ? second : index);
  }
}
