package dev.settle.dataflow.analyses;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Inputs;
import dev.settle.dataflow.Link;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Guard;
import dev.settle.graph.fold.Fold;
import dev.settle.graph.fold.Folds;
import dev.settle.graph.fold.IntegerRanges;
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
          .widening(RangeWidening::at)
          .deciding(Ranges::mayPass);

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
    return atUse(op.input(index), RangeTypes.numbers(in.get(index), op.operand(index).type()));
  }

  /**
   * The solver does not know that this depends on what the value is compared with, so it cannot use
   * the fact of that. An edit to a literal there does make it visit the value's users again.
   */
  private static Interval atUse(Use use, Interval numbers) {
    return PassedTests.before(use)
        .map(test -> RangeGuards.refine(use.value(), numbers, test, Ranges::evident))
        .orElse(numbers);
  }

  private static Interval evident(Value value) {
    return Folds.literal(value)
        .map(IntegerRanges::of)
        .orElseGet(() -> RangeTypes.numbers(Interval.ALL, value.type()));
  }

  private static Interval carry(Link link, Interval fact, Function<Value, Interval> tested) {
    if (Folds.isFed(link.target())) {
      return RangeTypes.any(link.target().type());
    }
    Interval numbers = RangeTypes.numbers(fact, link.source().type());
    if (link.use().isPresent()) {
      numbers = atUse(link.use().get(), numbers);
    }
    // What a recursive call returns is not the value of that name that its caller tested.
    boolean isReturned = link.from().isReturn() && link.use().isPresent();
    if (link.guard() instanceof Guard.Test test && !isReturned) {
      Function<Value, Interval> compared =
          other -> RangeTypes.numbers(tested.apply(other), other.type());
      for (Guard.Test passed : RangeGuards.withImplied(test)) {
        numbers = RangeGuards.refine(link.source(), numbers, passed, compared);
      }
    }
    return RangeTypes.fact(numbers, link.target().type());
  }

  private static boolean mayPass(Interval fact, Guard.Test test) {
    Interval numbers = RangeTypes.numbers(fact, test.value().type());
    boolean isTestable = RangeGuards.isTestable(test.value());
    return !(isTestable ? RangeGuards.passing(test, numbers) : numbers).isEmpty();
  }
}
