package dev.settle.graph.dialect.affine;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.fold.IntegerRanges;
import dev.settle.graph.verify.Checks;
import dev.settle.graph.verify.Violation;
import dev.settle.lattice.Interval;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.eclipse.collections.api.list.primitive.LongList;

/**
 * The bounds of one induction variable. It starts at the greatest result of {@code lower}, and
 * stays below the least of {@code upper}.
 */
record LoopBounds(AppliedMap lower, AppliedMap upper, long step) {
  static final String FOR_LOWER = "lowerBoundMap";
  static final String FOR_UPPER = "upperBoundMap";
  static final String FOR_STEP = "step";
  static final String LOWER_MAP = "lowerBoundsMap";
  static final String UPPER_MAP = "upperBoundsMap";
  static final String LOWER_GROUPS = "lowerBoundsGroups";
  static final String UPPER_GROUPS = "upperBoundsGroups";
  static final String STEPS = "steps";

  /** Returns those of each induction variable of an {@code affine.for} or {@code parallel}. */
  static List<LoopBounds> of(Op loop) {
    return loop.is("affine.for") ? List.of(ofFor(loop)) : ofParallel(loop);
  }

  static LoopBounds ofFor(Op loop) {
    AppliedMap lower = AppliedMap.of(loop, FOR_LOWER, 0);
    AppliedMap upper = AppliedMap.of(loop, FOR_UPPER, lower.end());
    return new LoopBounds(
        lower, upper, step(loop, Checks.attribute(loop, FOR_STEP, Attribute.class)));
  }

  private static List<LoopBounds> ofParallel(Op loop) {
    List<Attribute> steps =
        Checks.attribute(loop, STEPS, Attribute.Array.class).elements().castToList();
    AppliedMap lower = AppliedMap.of(loop, LOWER_MAP, 0);
    AppliedMap upper = AppliedMap.of(loop, UPPER_MAP, lower.end());
    List<AppliedMap> starts = groups(lower, LOWER_GROUPS, steps.size());
    List<AppliedMap> ends = groups(upper, UPPER_GROUPS, steps.size());
    List<LoopBounds> bounds = new ArrayList<>();
    for (int i = 0; i < steps.size(); i++) {
      bounds.add(new LoopBounds(starts.get(i), ends.get(i), step(loop, steps.get(i))));
    }
    return bounds;
  }

  private static long step(Op loop, Attribute step) {
    if (step instanceof Attribute.Int number && number.value().longValue() > 0) {
      return number.value().longValue();
    }
    throw new Violation(loop, "needs a positive step, but has " + step);
  }

  /** Splits a map's results among the induction variables, by the sizes in {@code attribute}. */
  private static List<AppliedMap> groups(AppliedMap all, String attribute, int count) {
    LongList sizes = Checks.attribute(all.op(), attribute, Attribute.Dense.class).integers();
    boolean isSplat = sizes.size() == 1;
    if (!isSplat) {
      Checks.number(all.op(), attribute, sizes.size(), count);
    }
    List<AppliedMap> groups = new ArrayList<>();
    int start = 0;
    for (int i = 0; i < count; i++) {
      long size = sizes.get(isSplat ? 0 : i);
      if (size < 1 || size > all.results().size() - start) {
        throw new Violation(all.op(), "has '" + attribute + "' that do not fit their map");
      }
      int end = start + (int) size;
      groups.add(all.giving(all.results().subList(start, end)));
      start = end;
    }
    Checks.number(all.op(), "bounds", all.results().size(), start);
    return groups;
  }

  /** Bounds the induction variable, given a bound on each operand of the loop. */
  Interval counter(IntFunction<Interval> operands) {
    return IntegerRanges.risingCounter(
        AffineRanges.max(lower, operands), AffineRanges.min(upper, operands), Interval.of(step));
  }

  /** Returns whether the induction variable is sure to take at least one value. */
  boolean isNeverEmpty(IntFunction<Interval> operands) {
    return AffineRanges.max(lower, operands).max() < AffineRanges.min(upper, operands).min();
  }
}
