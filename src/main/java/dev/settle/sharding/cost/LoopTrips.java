package dev.settle.sharding.cost;

import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Solver;
import dev.settle.dataflow.analyses.Ranges;
import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import dev.settle.graph.fold.Comparison;
import dev.settle.graph.fold.Folds;
import dev.settle.graph.fold.IntegerOp;
import dev.settle.graph.sharding.ShardingRole;
import dev.settle.graph.sharding.ShardingRules;
import dev.settle.lattice.Interval;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Counts the trips of loops that step a counter to a limit, as {@code scan} and {@code fori_loop}
 * do. {@link Ranges} gives the start, the step and the limit. It is solved on the first question.
 */
public final class LoopTrips {
  private final OpGraph graph;
  private final Map<Op, OptionalLong> counted = new HashMap<>();
  private @Nullable Solution ranges;

  /** Counts the loops of a graph, which must not change afterwards. */
  public LoopTrips(OpGraph graph) {
    this.graph = graph;
  }

  /** Returns whether an op is a loop: a condition and a body, which both get its operands. */
  static boolean isLoop(Op op) {
    return ShardingRules.role(op) == ShardingRole.DATA_FLOW
        && op.regions().size() == 2
        && !op.regionArguments().isEmpty();
  }

  /** Returns how often a loop's body runs, if that is the same whenever the loop does. */
  public OptionalLong of(Op loop) {
    return isLoop(loop) ? counted.computeIfAbsent(loop, this::count) : OptionalLong.empty();
  }

  private OptionalLong count(Op loop) {
    List<Op> exits = loop.region(0).exits();
    Optional<Op> test = exits.size() == 1 ? exits.get(0).operand(0).definingOp() : Optional.empty();
    Optional<Comparison> comparison = test.flatMap(Comparison::of);
    if (comparison.isEmpty() || comparison.get().isUnsigned()) {
      return OptionalLong.empty();
    }
    Value left = test.get().operand(0);
    Value right = test.get().operand(1);
    OptionalLong trips = count(loop, left, comparison.get(), right);
    return trips.isPresent() ? trips : count(loop, right, comparison.get().swapped(), left);
  }

  private OptionalLong count(Op loop, Value counter, Comparison goesOn, Value limit) {
    if (!loop.region(0).entry().arguments().contains(counter)) {
      return OptionalLong.empty();
    }
    OptionalLong start = constant(loop.operand(counter.index()));
    OptionalLong step = step(loop, counter.index());
    OptionalLong end = constant(limit);
    if (start.isEmpty() || end.isEmpty()) {
      return OptionalLong.empty();
    }
    if (!holds(goesOn, start.getAsLong(), end.getAsLong())) {
      return OptionalLong.of(0);
    }
    if (step.isEmpty()) {
      return OptionalLong.empty();
    }
    try {
      long distance = Math.subtractExact(end.getAsLong(), start.getAsLong());
      return step.getAsLong() < 0
          ? upTo(Math.negateExact(distance), Math.negateExact(step.getAsLong()), goesOn.swapped())
          : upTo(distance, step.getAsLong(), goesOn);
    } catch (ArithmeticException overflow) {
      return OptionalLong.empty();
    }
  }

  private static boolean holds(Comparison comparison, long a, long b) {
    if (a == b) {
      return comparison.ifEqual();
    }
    return a < b ? comparison.ifLess() : comparison.ifGreater();
  }

  /** Counts the trips of a counter that rises from 0 and is compared with {@code limit}. */
  private static OptionalLong upTo(long limit, long step, Comparison goesOn) {
    if (step == 0 || !goesOn.ifLess()) {
      return OptionalLong.empty();
    }
    if (goesOn.ifGreater()) {
      boolean hitsLimit = !goesOn.ifEqual() && limit >= 0 && limit % step == 0;
      return hitsLimit ? OptionalLong.of(limit / step) : OptionalLong.empty();
    }
    long last = goesOn.ifEqual() ? limit : Math.decrementExact(limit);
    return OptionalLong.of(last < 0 ? 0 : Math.incrementExact(last / step));
  }

  /** Returns what the body adds to one of the loop's values. */
  private OptionalLong step(Op loop, int index) {
    Block body = loop.region(1).entry();
    List<Op> exits = loop.region(1).exits();
    Optional<Op> update =
        exits.size() == 1 ? exits.get(0).operand(index).definingOp() : Optional.empty();
    IntegerOp operation =
        update.flatMap(Folds::of).flatMap(fold -> fold.operation(update.get())).orElse(null);
    if (operation != IntegerOp.ADD && operation != IntegerOp.SUBTRACT) {
      return OptionalLong.empty();
    }
    Value left = update.get().operand(0);
    Value right = update.get().operand(1);
    if (left.equals(body.argument(index))) {
      int sign = operation == IntegerOp.ADD ? 1 : -1;
      return constant(right).stream().map(amount -> sign * amount).findFirst();
    }
    boolean isSwapped = operation == IntegerOp.ADD && right.equals(body.argument(index));
    return isSwapped ? constant(left) : OptionalLong.empty();
  }

  private OptionalLong constant(Value value) {
    if (ranges == null) {
      ranges = new Solver().solve(graph, Ranges.ANALYSIS);
    }
    Interval range = ranges.get(Ranges.ANALYSIS, value);
    return range.isSingle() ? OptionalLong.of(range.min()) : OptionalLong.empty();
  }
}
