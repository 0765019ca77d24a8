package dev.settle.planning.models;

import dev.settle.graph.Op;
import dev.settle.graph.Use;
import dev.settle.graph.flow.Flow;
import dev.settle.graph.flow.FlowGraph;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.shape.TensorShapes;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.tensorflow.proto.AttrValue;

/** How often the loops of a model run. Where a count is not known, a long loop is assumed. */
final class Loops {
  /** Keeps the costs of deeply nested loops finite. */
  private static final double MOST_REPEATS = 1e18;

  /** The nodes between the {@code Enter} and {@code Exit} nodes of one loop. */
  private record Frame(@Nullable Frame outer, double repeats) {}

  private static final Frame ROOT = new Frame(null, 1);

  private final TripCounts counts;
  private final Set<List<Op>> unknown = new HashSet<>();

  Loops(Model model, TensorShapes shapes) {
    counts = new TripCounts(model, shapes);
  }

  /** Returns the flow of a node that runs functions as part of the step: a call, branch or loop. */
  static Optional<Flow.Declared> flowThroughFunctions(Node node) {
    return FlowGraph.of(node.op().graph())
        .declaredBy(node.op())
        .filter(flow -> !flow.callees().isEmpty());
  }

  /** Returns whether a node loops over functions: the end of one leads into one again. */
  static boolean isLoop(Node node) {
    return flowThroughFunctions(node).map(Flow::jumps).orElse(List.of()).stream()
        .anyMatch(jump -> jump.source() != node.op() && jump.block().isPresent());
  }

  /** Returns whether a node is of an op, or of that op's form for references. */
  static boolean is(Node node, String op) {
    String type = node.type();
    return type.endsWith(op) && (type.length() == op.length() || type.equals("Ref" + op));
  }

  static double product(double outer, double inner) {
    return Math.min(MOST_REPEATS, outer * inner);
  }

  /** Returns whether a task is a loop, or a loop's predicate, whose count was assumed. */
  boolean isAssumed(NodeInstance instance) {
    return !unknown.isEmpty()
        && unknown.contains(BodyInstance.through(instance.copy().calls, instance.node()));
  }

  /** Returns whether a node is a {@code Switch} that is not a loop's. */
  static boolean isBranch(Node node) {
    return is(node, "Switch") && loopConditionOf(node).isEmpty();
  }

  private static Optional<Node> loopConditionOf(Node node) {
    return is(node, "Switch") && node.inputCount() == 2
        ? node.source(1).filter(predicate -> predicate.type().equals("LoopCond"))
        : Optional.empty();
  }

  /** Returns the number of iterations of a functional loop, or of that of a {@code LoopCond}. */
  double trips(Node loop, List<Op> calls) {
    OptionalDouble trips = counts.of(loop, calls);
    if (trips.isEmpty()) {
      unknown.add(BodyInstance.through(calls, loop));
    }
    return trips.orElse(InputShapes.ASSUMED_LENGTH);
  }

  /** Returns how often each node runs when its body runs once. */
  double[] repeats(Body body, List<Op> calls) {
    Map<String, Double> trips = new HashMap<>();
    for (Node node : body.nodes()) {
      loopConditionOf(node)
          .ifPresent(
              predicate ->
                  trips.computeIfAbsent(frameOfSwitch(node), unused -> trips(predicate, calls)));
    }
    double[] result = new double[body.nodes().size()];
    Frame[] frames = trips.isEmpty() ? new Frame[result.length] : frames(body.nodes(), trips);
    Arrays.setAll(result, node -> frames[node] == null ? 1 : frames[node].repeats());
    return result;
  }

  private static String frameOfSwitch(Node node) {
    return node.source(0)
        .flatMap(merge -> TripCounts.inputOf(merge, "Enter"))
        .map(Loops::frameName)
        .orElse("");
  }

  private static String frameName(Node enter) {
    return enter
        .attribute("frame_name")
        .orElse(AttrValue.getDefaultInstance())
        .getS()
        .toStringUtf8();
  }

  /** All the inputs of a node are in one frame, so the first way to reach it tells which. */
  private static Frame[] frames(List<Node> nodes, Map<String, Double> trips) {
    Frame[] frames = new Frame[nodes.size()];
    Deque<Node> queue = new ArrayDeque<>();
    for (Node node : nodes) {
      if (Dependencies.isSource(node)) {
        frames[node.index()] = frameOf(node, ROOT, trips);
        queue.add(node);
      }
    }
    while (!queue.isEmpty()) {
      Node node = queue.remove();
      for (Use use : node.consumers()) {
        Node consumer = Node.of(use.user());
        if (frames[consumer.index()] == null) {
          frames[consumer.index()] = frameOf(consumer, frames[node.index()], trips);
          queue.add(consumer);
        }
      }
    }
    return frames;
  }

  private static Frame frameOf(Node node, Frame ofInput, Map<String, Double> trips) {
    if (is(node, "Enter")) {
      return new Frame(
          ofInput, product(ofInput.repeats(), trips.getOrDefault(frameName(node), 1.0)));
    }
    return is(node, "Exit") && ofInput.outer() != null ? ofInput.outer() : ofInput;
  }
}
