package dev.settle.dataflow.analyses;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Inputs;
import dev.settle.dataflow.Link;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.graph.fold.Fold;
import dev.settle.graph.fold.Folds;
import dev.settle.graph.fold.Width;
import dev.settle.lattice.Interval;
import java.util.Optional;
import java.util.function.Function;

/** Bounds on integers, which hold even where arithmetic wraps around. */
public final class Ranges {
  /**
   * The least and the greatest that an integer, or each element of a tensor of them, may be.
   * Numbers are signed, except that an {@code i1} is 0 or 1. A value that is no signless integer of
   * at most 64 bits, nor an {@code index}, has top. Bottom means that no run computes the value.
   *
   * <p>Whatever is solved with it sees only the branches that it leaves open.
   */
  public static final Analysis<Interval> ANALYSIS =
      Analysis.forward("ranges", RangeWidening.COMMON, Ranges::transfer)
          .boundary(unseen -> RangeTypes.any(unseen.value().type()))
          .regionArguments(Ranges::transfer)
          .along(Ranges::carry)
          .refining(RangeGuards::refine)
          .widening(RangeWidening::at)
          .deciding(RangeGuards::mayPass);

  private Ranges() {}

  /** Returns the fact of a value about which only its type is known. */
  public static Interval ofType(Type type) {
    return RangeTypes.any(type);
  }

  private static Interval transfer(Op op, int output, Inputs<Interval> in) {
    Type type = in.output().type();
    Optional<Width> width = Width.ofRange(type);
    if (width.isEmpty()) {
      return Interval.ALL;
    }
    Optional<Fold> fold = Folds.of(op);
    if (fold.isEmpty() || Folds.isFed(in.output())) {
      return RangeTypes.any(type);
    }
    Interval numbers = fold.get().range(in.output(), width.get(), index -> operand(op, index, in));
    return RangeTypes.fact(numbers, type);
  }

  private static Interval operand(Op op, int index, Inputs<Interval> in) {
    return RangeTypes.numbers(in.get(index), op.operand(index).type());
  }

  private static Interval carry(Link link, Interval fact, Function<Value, Interval> tested) {
    Type type = link.target().type();
    return Folds.isFed(link.target())
        ? RangeTypes.any(type)
        : RangeTypes.fact(RangeTypes.numbers(fact, link.source().type()), type);
  }
}
