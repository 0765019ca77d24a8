package dev.settle.graph.dialect.tensorflow.shape;

import static dev.settle.lattice.shape.PartialShape.UNKNOWN;

import dev.settle.graph.shape.Elements;
import dev.settle.graph.shape.ShapeQuery;
import dev.settle.lattice.shape.PartialShape;
import dev.settle.lattice.shape.ShapeMismatch;
import dev.settle.lattice.shape.Sizes;
import dev.settle.lattice.shape.TensorFact;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;

/** Ops that cut a box out of a tensor. */
final class SliceRules {
  /** What a slice takes along one axis of its input. */
  private record Run(long start, long step, long count) {
    static Run whole(long size) {
      return new Run(0, 1, size);
    }
  }

  private SliceRules() {}

  static void addTo(RuleTable rules) {
    rules.fact(SliceRules::slice, "Slice");
    rules.fact(SliceRules::stridedSlice, "StridedSlice");
    rules.shape(op -> op.listedShape(0), "StridedSliceGrad");
    rules.equation("...->...", "TensorStridedSliceUpdate XlaDynamicUpdateSlice");
    rules.shape(op -> op.listedShape(2), "XlaDynamicSlice");
  }

  private static TensorFact slice(ShapeQuery op) {
    PartialShape input = op.shape(0).unify(PartialShape.ofRank(op.shape(2, 1).size(0)));
    if (!input.hasRank()) {
      return TensorFact.ANY;
    }
    long[] begin = op.values(1, input.rank());
    long[] sizes = op.values(2, input.rank());
    List<Run> runs = new ArrayList<>();
    for (int axis = 0; axis < sizes.length; axis++) {
      long count = sizes[axis] == -1 ? Sizes.subtract(input.size(axis), begin[axis]) : sizes[axis];
      runs.add(new Run(begin[axis], 1, count));
    }
    return take(op.fact(0), runs);
  }

  /** Each entry of the operands is one index of Python's {@code x[a:b:c, ..., None, i]}. */
  private static TensorFact stridedSlice(ShapeQuery op) {
    PartialShape input = op.shape(0);
    long entries = op.shape(1, 1).unify(op.shape(2)).unify(op.shape(3)).size(0);
    if (!input.hasRank() || entries == UNKNOWN || entries >= Long.SIZE) {
      return TensorFact.ANY;
    }
    int count = (int) entries;
    long[] begin = op.values(1, count);
    long[] end = op.values(2, count);
    long[] steps = op.values(3, count);
    List<Run> runs = new ArrayList<>();
    LongArrayList sizes = new LongArrayList();
    for (int entry = 0; entry < count; entry++) {
      if (isSet(op, "ellipsis_mask", entry)) {
        long later =
            IntStream.range(entry + 1, count).filter(i -> !isSet(op, "new_axis_mask", i)).count();
        takeWhole(input, input.rank() - later, runs, sizes);
      } else if (isSet(op, "new_axis_mask", entry)) {
        sizes.add(1);
      } else if (isSet(op, "shrink_axis_mask", entry)) {
        runs.add(new Run(fromStart(begin[entry], input.size(runs.size())), 1, 1));
      } else {
        Run run = run(op, entry, begin[entry], end[entry], steps[entry], input.size(runs.size()));
        runs.add(run);
        sizes.add(run.count());
      }
    }
    takeWhole(input, input.rank(), runs, sizes);
    return Elements.reshaped(take(op.fact(0), runs), PartialShape.of(sizes.toArray()));
  }

  /** Takes all of each axis that is left before {@code endAxis}. */
  private static void takeWhole(
      PartialShape input, long endAxis, List<Run> runs, LongArrayList sizes) {
    while (runs.size() < endAxis) {
      long size = input.size(runs.size());
      runs.add(Run.whole(size));
      sizes.add(size);
    }
  }

  private static Run run(ShapeQuery op, int entry, long begin, long end, long step, long size) {
    ShapeMismatch.unless(step != 0);
    if (size == UNKNOWN || step == UNKNOWN) {
      return Run.whole(UNKNOWN);
    }
    // Going backward, a run stops before index -1.
    long lowest = step > 0 ? 0 : -1;
    long highest = lowest + size;
    long start = step > 0 ? lowest : highest;
    long stop = step > 0 ? highest : lowest;
    if (!isSet(op, "begin_mask", entry)) {
      start = clamp(fromStart(begin, size), lowest, highest);
    }
    if (!isSet(op, "end_mask", entry)) {
      stop = clamp(fromStart(end, size), lowest, highest);
    }
    long count = Sizes.divideUp(Sizes.subtract(stop, start), step);
    return new Run(start, step, Sizes.apply(Math::max, count, 0));
  }

  private static long fromStart(long index, long size) {
    return index < 0 ? Sizes.add(index, size) : index;
  }

  private static long clamp(long index, long lowest, long highest) {
    return index == UNKNOWN ? UNKNOWN : Math.max(lowest, Math.min(highest, index));
  }

  private static boolean isSet(ShapeQuery op, String mask, int entry) {
    return (op.integer(mask, 0) >> entry & 1) != 0;
  }

  private static TensorFact take(TensorFact input, List<Run> runs) {
    PartialShape shape = PartialShape.of(runs.stream().mapToLong(Run::count).toArray());
    return Elements.picked(
        input,
        shape,
        (axis, index) -> {
          Run run = runs.get((int) axis);
          return Sizes.add(run.start(), Sizes.multiply(index, run.step()));
        });
  }
}
