package dev.settle.graph.dialect.memref;

import dev.settle.graph.Op;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.ods.OdsDialect;
import dev.settle.graph.fold.Folds;
import dev.settle.graph.fold.IntegerRanges;
import dev.settle.lattice.Interval;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.eclipse.collections.api.factory.primitive.LongLists;
import org.eclipse.collections.api.list.primitive.LongList;

/** The folds of the ops that ask for a memref's sizes, strides and offset. */
final class Sizes {
  private static final Interval ANY_SIZE = Interval.above(-1);

  /** A stride or the offset in {@code strided<[4, 1], offset: ?>}. */
  private static final Pattern NUMBER = Pattern.compile("-?\\d+|\\?");

  private Sizes() {}

  /** Bounds a {@code memref.dim}. Asking for a dimension that the type lacks is undefined. */
  static Interval dimension(Value result, IntFunction<Interval> operands) {
    Interval asked = operands.apply(1);
    if (asked.isEmpty()) {
      return Interval.EMPTY;
    }
    List<Interval> sizes = of(result.owner().operand(0));
    Interval found = sizes.isEmpty() ? ANY_SIZE : Interval.EMPTY;
    for (int axis = 0; axis < sizes.size(); axis++) {
      found = asked.contains(axis) ? found.hull(sizes.get(axis)) : found;
    }
    return found;
  }

  /** Bounds a result of {@code extract_strided_metadata}: the offset, a size or a stride. */
  static Interval metadata(Value result, IntFunction<Interval> operands) {
    Value memref = result.owner().operand(0);
    List<Interval> sizes = of(memref);
    List<Interval> layout = stridesThenOffset(memref, sizes.size());
    List<Interval> numbers = new ArrayList<>(List.of(Interval.ALL, layout.get(sizes.size())));
    numbers.addAll(sizes);
    numbers.addAll(layout.subList(0, sizes.size()));
    return result.index() < numbers.size() ? numbers.get(result.index()) : Interval.ALL;
  }

  /** Bounds each size, by the type or else by a constant that the defining op was given. */
  private static List<Interval> of(Value memref) {
    LongList stated =
        ShapedType.of(memref.type()).map(ShapedType::sizes).orElse(LongLists.immutable.empty());
    List<Value> given =
        memref.definingOp().filter(Op::isRegistered).map(Sizes::dynamicSizes).orElse(List.of());
    boolean allGiven = given.size() == stated.count(size -> size == ShapedType.DYNAMIC);
    List<Interval> sizes = new ArrayList<>();
    int next = 0;
    for (long size : stated.toArray()) {
      if (size != ShapedType.DYNAMIC) {
        sizes.add(Interval.of(size));
      } else {
        sizes.add(allGiven ? literal(given.get(next++)) : castAway(memref, sizes.size()));
      }
    }
    return sizes;
  }

  /** Bounds a size by the type that a {@code memref.cast} took it from. */
  private static Interval castAway(Value memref, int axis) {
    return memref
        .definingOp()
        .filter(op -> op.isRegistered() && op.is("memref.cast"))
        .flatMap(cast -> ShapedType.of(cast.operand(0).type()))
        .filter(source -> axis < source.rank())
        .map(source -> Interval.of(source.sizes().get(axis)))
        .filter(ANY_SIZE::contains)
        .orElse(ANY_SIZE);
  }

  private static Interval literal(Value size) {
    return Folds.literal(size).map(IntegerRanges::of).filter(ANY_SIZE::contains).orElse(ANY_SIZE);
  }

  private static List<Value> dynamicSizes(Op op) {
    return switch (op.name()) {
      case "memref.alloc", "memref.alloca" ->
          OdsDialect.definitionOf(op).operands(op, "dynamicSizes");
      case "memref.view", "memref.subview" -> OdsDialect.definitionOf(op).operands(op, "sizes");
      default -> List.of();
    };
  }

  private static List<Interval> stridesThenOffset(Value memref, int rank) {
    List<Interval> numbers = new ArrayList<>(Collections.nCopies(rank + 1, Interval.ALL));
    ShapedType type = ShapedType.of(memref.type()).orElse(null);
    if (type != null && type.layout().isEmpty()) {
      // With no layout, the elements lie in row-major order.
      numbers.set(rank, Interval.of(0));
      long stride = 1;
      for (int axis = rank - 1; axis >= 0 && stride > 0; axis--) {
        numbers.set(axis, Interval.of(stride));
        stride *= type.sizes().get(axis);
      }
    } else if (type != null && type.layout().startsWith("strided<")) {
      numbers.set(rank, Interval.of(0));
      List<String> stated =
          NUMBER.matcher(type.layout()).results().map(MatchResult::group).toList();
      for (int i = 0; i < Math.min(stated.size(), numbers.size()); i++) {
        String number = stated.get(i);
        numbers.set(
            i, number.equals("?") ? Interval.ALL : Interval.of(new BigInteger(number).longValue()));
      }
    }
    return numbers;
  }
}
