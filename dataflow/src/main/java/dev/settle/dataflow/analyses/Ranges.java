package dev.settle.dataflow.analyses;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Inputs;
import dev.settle.dataflow.Link;
import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Guard;
import dev.settle.lattice.Interval;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.LongStream;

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

  private static final String ARITH = "arith.";
  private static final Interval FALSE = Interval.of(0);
  private static final Interval TRUE = Interval.of(-1);

  private Ranges() {}

  private static Interval transfer(Op op, int output, Inputs<Interval> in) {
    Type type = in.output().type();
    return RangeTypes.width(type)
        .map(width -> RangeTypes.fact(numbers(op, output, in, width), type))
        .orElse(Interval.ALL);
  }

  private static Interval numbers(Op op, int output, Inputs<Interval> in, Width width) {
    return switch (op.name()) {
      case "arith.constant", "tf.Const", "tf.HostConst" -> literal(op);
      case "tf.Identity", "tf.IdentityN", "tf.Snapshot", "tf.StopGradient" ->
          output < in.size() ? operand(op, output, in) : Interval.ALL;
      case "arith.extsi", "arith.trunci", "arith.index_cast" -> cast(op, in, width, false);
      case "arith.extui", "arith.index_castui" -> cast(op, in, width, true);
      case "tf.Merge", "tf.RefMerge", "tf_executor.Merge" -> arrival(in);
      case "arith.select" -> select(op, in);
      case "scf.for" ->
          op.attributes().has("unsignedCmp")
              ? Interval.ALL
              : RangeFolds.counter(
                  operand(op, 0, in), operand(op, 1, in), operand(op, 2, in), width);
      default -> binary(op, in, width);
    };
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
    return value.owner().is("arith.constant")
        ? literal(value.owner())
        : RangeTypes.numbers(Interval.ALL, value.type());
  }

  static Interval literal(Op op) {
    Attribute value = op.attributes().get("value").orElse(Attribute.Unit.PRESENT);
    LongStream elements =
        value instanceof Attribute.Dense dense && !dense.literal().startsWith("\"")
            ? LongStream.of(dense.integers().toArray())
            : Scalars.integer(value).stream().mapToLong(Number::longValue);
    return elements.mapToObj(Interval::of).reduce(Interval::hull).orElse(Interval.ALL);
  }

  private static Interval cast(Op op, Inputs<Interval> in, Width to, boolean unsigned) {
    return RangeTypes.width(op.operand(0).type())
        .map(from -> RangeFolds.cast(operand(op, 0, in), from, to, unsigned))
        .orElse(Interval.ALL);
  }

  /** The second result of a merge is the position of the input that arrived. */
  private static Interval arrival(Inputs<Interval> in) {
    Interval positions = Interval.EMPTY;
    for (int i = 0; i < in.size(); i++) {
      if (!in.get(i).isEmpty()) {
        positions = positions.hull(Interval.of(i));
      }
    }
    return positions;
  }

  private static Interval select(Op op, Inputs<Interval> in) {
    Interval condition = operand(op, 0, in);
    Interval ifTrue = condition.contains(TRUE) ? operand(op, 1, in) : Interval.EMPTY;
    return condition.contains(FALSE) ? ifTrue.hull(operand(op, 2, in)) : ifTrue;
  }

  private static Interval binary(Op op, Inputs<Interval> in, Width width) {
    if (in.size() < 2 || RangeTypes.width(op.operand(0).type()).isEmpty()) {
      return Interval.ALL;
    }
    Interval left = operand(op, 0, in);
    Interval right = operand(op, 1, in);
    Optional<Comparison> comparison = Comparison.of(op);
    if (comparison.isPresent()) {
      boolean mayHold = !comparison.get().restrict(left, right).isEmpty();
      boolean mayFail = !comparison.get().negated().restrict(left, right).isEmpty();
      return (mayHold ? TRUE : Interval.EMPTY).hull(mayFail ? FALSE : Interval.EMPTY);
    }
    String kind =
        op.name().startsWith(ARITH) && op.resultCount() == 1
            ? op.name().substring(ARITH.length())
            : TensorFolds.ON_INTEGERS.get(op.name());
    return kind == null ? Interval.ALL : RangeFolds.fold(kind, left, right, width);
  }

  private static Interval carry(Link link, Interval fact, Function<Value, Interval> tested) {
    Interval numbers = RangeTypes.numbers(fact, link.source().type());
    if (link.use().isPresent()) {
      numbers = atUse(link.use().get(), numbers);
    }
    // What a recursive call returns is not the value of that name that its caller tested.
    if (link.guard() instanceof Guard.Test test && !link.from().isReturn()) {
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
