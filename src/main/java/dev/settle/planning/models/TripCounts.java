package dev.settle.planning.models;

import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Solver;
import dev.settle.dataflow.analyses.Constants;
import dev.settle.graph.Attribute;
import dev.settle.graph.Value;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Node;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.eclipse.collections.api.list.primitive.ImmutableLongList;
import org.jspecify.annotations.Nullable;

/**
 * Finds the number of iterations of a loop that runs while a counter is below a limit. The
 * constants analysis gives the counter's first value, its step and the limit.
 */
final class TripCounts {
  /** A value that a loop carries: what it is at first, and what it becomes in each iteration. */
  private record Counter(Value first, Value next) {}

  private final Model model;
  private @Nullable Solution constants;

  TripCounts(Model model) {
    this.model = model;
  }

  /** Returns the count for a {@code For}, a {@code While} or a {@code LoopCond}, if it is known. */
  OptionalDouble of(Node loop) {
    if (loop.type().equals("For")) {
      return loop.inputCount() < 3
          ? OptionalDouble.empty()
          : count(loop.op().operand(0), loop.op().operand(1), loop.op().operand(2));
    }
    if (loop.type().equals("LoopCond")) {
      return loop.inputCount() == 0
          ? OptionalDouble.empty()
          : least(loop.op().operand(0), TripCounts::ofMerge);
    }
    List<Value> predicates = results(loop, "cond");
    List<Value> nexts = results(loop, "body");
    if (predicates.isEmpty() || nexts.size() != loop.inputCount()) {
      return OptionalDouble.empty();
    }
    return least(
        predicates.get(0),
        value ->
            Optional.of(value)
                .filter(
                    argument ->
                        argument instanceof Value.Argument && argument.index() < nexts.size())
                .map(
                    argument ->
                        new Counter(
                            loop.op().operand(argument.index()), nexts.get(argument.index()))));
  }

  /** Returns the first data input of a node that comes from the given op. */
  static Optional<Node> inputOf(Node node, String op) {
    return IntStream.range(0, node.inputCount())
        .mapToObj(node::source)
        .flatMap(Optional::stream)
        .filter(source -> Loops.is(source, op) && source.inputCount() > 0)
        .findFirst();
  }

  private List<Value> results(Node loop, String attribute) {
    return loop.attribute(attribute)
        .flatMap(value -> model.function(value.getFunc().getName()))
        .map(Body::results)
        .orElse(List.of());
  }

  private static Optional<Counter> ofMerge(Value value) {
    Optional<Node> merge = producer(value).filter(node -> Loops.is(node, "Merge"));
    Optional<Value> first =
        merge.flatMap(node -> inputOf(node, "Enter")).map(node -> node.op().operand(0));
    Optional<Value> next =
        merge.flatMap(node -> inputOf(node, "NextIteration")).map(node -> node.op().operand(0));
    return first.flatMap(start -> next.map(again -> new Counter(start, again)));
  }

  /**
   * Returns the least count among the comparisons of a conjunction. One that is not understood may
   * end the loop sooner, so the result is then an upper limit.
   */
  private OptionalDouble least(Value predicate, Function<Value, Optional<Counter>> counters) {
    OptionalDouble least = OptionalDouble.empty();
    Set<Node> seen = new HashSet<>();
    Deque<Value> terms = new ArrayDeque<>(List.of(predicate));
    while (!terms.isEmpty()) {
      Node term =
          producer(origin(terms.remove())).filter(node -> node.inputCount() == 2).orElse(null);
      if (term == null || !seen.add(term)) {
        continue;
      }
      if (term.type().equals("LogicalAnd")) {
        terms.addAll(List.of(term.op().operand(0), term.op().operand(1)));
      } else if (term.type().equals("Less")) {
        Optional<Counter> counter = counters.apply(origin(term.op().operand(0)));
        OptionalDouble own =
            counter.map(it -> count(it, term.op().operand(1))).orElse(OptionalDouble.empty());
        least = own.orElse(Double.MAX_VALUE) < least.orElse(Double.MAX_VALUE) ? own : least;
      }
    }
    return least;
  }

  private OptionalDouble count(Counter counter, Value limit) {
    return producer(origin(counter.next()))
        .filter(
            sum ->
                sum.inputCount() == 2 && (sum.type().equals("Add") || sum.type().equals("AddV2")))
        .map(sum -> count(counter.first(), limit, sum.op().operand(1)))
        .orElse(OptionalDouble.empty());
  }

  private OptionalDouble count(Value first, Value limit, Value step) {
    double stride = constant(step);
    double trips = Math.ceil((constant(limit) - constant(first)) / stride);
    return stride > 0 && !Double.isNaN(trips)
        ? OptionalDouble.of(Math.max(0, trips))
        : OptionalDouble.empty();
  }

  /** Returns the integer that a value always is, or else NaN. */
  private double constant(Value value) {
    if (constants == null) {
      constants = new Solver().solve(model.graph(), Constants.ANALYSIS);
    }
    Attribute fact = constants.get(Constants.ANALYSIS, value).value().orElse(null);
    ImmutableLongList integers = fact instanceof Attribute.Dense dense ? dense.integers() : null;
    return integers != null && integers.size() == 1 ? integers.get(0) : Double.NaN;
  }

  /** Looks through {@code Identity} nodes, of which the placer has found no cycle. */
  private static Value origin(Value value) {
    Value at = value;
    while (producer(at)
        .filter(node -> node.type().equals("Identity") && node.inputCount() == 1)
        .isPresent()) {
      at = at.owner().operand(0);
    }
    return at;
  }

  private static Optional<Node> producer(Value value) {
    return value.definingOp().flatMap(Node::find);
  }
}
