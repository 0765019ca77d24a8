package dev.settle.planning.models;

import static java.lang.Double.NaN;

import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.shape.TensorShapes;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the number of iterations of a loop that counts up or down to a limit. Shape inference gives
 * the counter's first value, its step and the limit. The first value or the limit may also be where
 * an earlier loop's counter ended, as in a gradient.
 */
final class TripCounts {
  /**
   * A value that a loop carries: what it is at first, and what it becomes in each iteration.
   *
   * @param isCurrent whether a value of the loop's body is this one, as the iteration began
   */
  private record Counter(Value first, Value next, Predicate<Value> isCurrent) {}

  /** An arithmetic progression. What is not known is NaN. */
  private record Progression(double first, double step) {}

  private final Model model;
  private final Map<Node, Double> counted = new HashMap<>();
  private final TensorShapes shapes;

  // The body of the loop that is being counted, and the calls that lead to it and into the loop.
  private @Nullable Body outer;
  private List<Op> callsOutside = List.of();
  private List<Op> callsInside = List.of();

  TripCounts(Model model, TensorShapes shapes) {
    this.shapes = shapes;
    this.model = model;
  }

  /** Returns the count for a {@code For}, a {@code While} or a {@code LoopCond}, if it is known. */
  OptionalDouble of(Node loop, List<Op> calls) {
    outer = loop.body();
    callsOutside = calls;
    callsInside = BodyInstance.through(calls, loop);
    double trips = count(loop);
    counted.put(loop, trips);
    return Double.isNaN(trips) ? OptionalDouble.empty() : OptionalDouble.of(trips);
  }

  private double count(Node loop) {
    if (loop.type().equals("For")) {
      return loop.inputCount() < 3 ? NaN : countFor(loop.op());
    }
    if (loop.type().equals("LoopCond")) {
      return loop.inputCount() == 0 ? NaN : least(loop.op().operand(0), TripCounts::ofMerge);
    }
    List<Value> predicates = results(loop, "cond");
    return predicates.isEmpty() ? NaN : least(predicates.get(0), value -> ofArgument(loop, value));
  }

  private double countFor(Op loop) {
    double step = constant(loop.operand(2));
    Progression counter = new Progression(constant(loop.operand(0)), step);
    Progression limit = new Progression(constant(loop.operand(1)), 0);
    return step < 0 ? whileBelow(limit, counter, 0) : whileBelow(counter, limit, 0);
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

  private Optional<Counter> ofArgument(Node loop, Value value) {
    return value instanceof Value.Argument ? ofInput(loop, value.index()) : Optional.empty();
  }

  private Optional<Counter> ofInput(Node loop, int index) {
    List<Value> nexts = results(loop, "body");
    if (nexts.size() != loop.inputCount() || index >= nexts.size()) {
      return Optional.empty();
    }
    Predicate<Value> isCurrent = value -> value instanceof Value.Argument && value.index() == index;
    return Optional.of(new Counter(loop.op().operand(index), nexts.get(index), isCurrent));
  }

  private static Optional<Counter> ofMerge(Value value) {
    Optional<Node> merge = producer(value).filter(node -> Loops.is(node, "Merge"));
    Optional<Value> first =
        merge.flatMap(node -> inputOf(node, "Enter")).map(node -> node.op().operand(0));
    Optional<Value> next =
        merge.flatMap(node -> inputOf(node, "NextIteration")).map(node -> node.op().operand(0));
    Predicate<Value> isCurrent = inner -> operandOf(inner, "Switch").equals(Optional.of(value));
    return first.flatMap(start -> next.map(again -> new Counter(start, again, isCurrent)));
  }

  /**
   * Returns the least count among the comparisons of a conjunction, or NaN. One that is not
   * understood may end the loop sooner, so the result is then an upper limit.
   */
  private double least(Value predicate, Function<Value, Optional<Counter>> counters) {
    DoubleStream.Builder counts = DoubleStream.builder();
    Set<Node> seen = new HashSet<>();
    Deque<Value> terms = new ArrayDeque<>(List.of(predicate));
    while (!terms.isEmpty()) {
      Node term = binary(terms.remove()).orElse(null);
      if (term == null || !seen.add(term)) {
        continue;
      }
      if (term.type().equals("LogicalAnd")) {
        terms.addAll(List.of(term.op().operand(0), term.op().operand(1)));
      } else {
        counts.add(whileTrue(term, counters));
      }
    }
    return counts.build().filter(count -> !Double.isNaN(count)).min().orElse(NaN);
  }

  private double whileTrue(Node test, Function<Value, Optional<Counter>> counters) {
    Progression left = progression(origin(test.op().operand(0)), counters);
    Progression right = progression(origin(test.op().operand(1)), counters);
    return switch (test.type()) {
      case "Less" -> whileBelow(left, right, 0);
      case "LessEqual" -> whileBelow(left, right, 1);
      case "Greater" -> whileBelow(right, left, 0);
      case "GreaterEqual" -> whileBelow(right, left, 1);
      default -> NaN;
    };
  }

  /** Returns for how many steps {@code low < high + slack} holds, or NaN. */
  private static double whileBelow(Progression low, Progression high, int slack) {
    double distance = high.first() + slack - low.first();
    double speed = low.step() - high.step();
    if (distance <= 0) {
      return 0;
    }
    return speed > 0 ? Math.ceil(distance / speed) : NaN;
  }

  private Progression progression(Value value, Function<Value, Optional<Counter>> counters) {
    double fixed = constant(value);
    if (!Double.isNaN(fixed)) {
      return new Progression(fixed, 0);
    }
    return counters
        .apply(value)
        .map(counter -> new Progression(number(counter.first()), step(counter)))
        .orElse(new Progression(NaN, NaN));
  }

  /** Returns what each iteration adds to a counter, or NaN. */
  private double step(Counter counter) {
    if (counter.isCurrent().test(origin(counter.next()))) {
      return 0;
    }
    Node update = binary(counter.next()).orElse(null);
    if (update == null) {
      return NaN;
    }
    Value left = update.op().operand(0);
    Value right = update.op().operand(1);
    boolean onLeft = counter.isCurrent().test(origin(left));
    boolean onRight = counter.isCurrent().test(origin(right));
    Value other = onLeft ? right : left;
    return switch (update.type()) {
      case "Add", "AddV2" -> onLeft || onRight ? constant(other) : NaN;
      case "Sub" -> onLeft ? -constant(right) : NaN;
      default -> NaN;
    };
  }

  /** Returns a constant, or the last value of the counter of a loop already counted, or NaN. */
  private double number(Value value) {
    Value source = origin(value);
    Optional<Node> gate = operandOf(source, "Exit").flatMap(TripCounts::binary);
    Optional<Node> loop =
        gate.flatMap(node -> node.source(1)).or(() -> producer(source).filter(Loops::isLoop));
    Optional<Counter> counter =
        gate.isPresent()
            ? ofMerge(gate.get().op().operand(0))
            : loop.flatMap(node -> ofInput(node, source.index()));
    double trips = loop.map(counted::get).orElse(NaN);
    double last = counter.map(it -> constant(it.first()) + trips * step(it)).orElse(NaN);
    return Double.isNaN(last) ? constant(value) : last;
  }

  /** Returns the integer that a value always is, or else NaN. */
  private double constant(Value value) {
    boolean isOutside =
        producer(value)
            .map(node -> node.body().equals(outer))
            .orElseGet(() -> outer != null && value.owner().equals(outer.function().op()));
    OptionalLong integer = shapes.integer(isOutside ? callsOutside : callsInside, value);
    return integer.isPresent() ? (double) integer.getAsLong() : NaN;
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

  private static Optional<Node> binary(Value value) {
    return producer(origin(value)).filter(node -> node.inputCount() == 2);
  }

  /** Returns the first operand of a value's producer, if that is of the given op. */
  private static Optional<Value> operandOf(Value value, String op) {
    return producer(value)
        .filter(node -> Loops.is(node, op) && node.inputCount() > 0)
        .map(node -> node.op().operand(0));
  }

  private static Optional<Node> producer(Value value) {
    return value.definingOp().flatMap(Node::find);
  }
}
