package dev.settle.passes.resources;

import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.tensorflow.TfDeviceDialect;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Says which of its arguments a function or loop body hands back unchanged. This summary is what
 * keeps the callers of one function apart, however deep the calls go.
 */
final class Passthrough {
  /** Ops that run their one region once and give what it yields. */
  static final Set<String> WRAPPERS =
      Set.of(
          TfDeviceDialect.LAUNCH, "tf_device.cluster", "tf_executor.island", "tf_executor.graph");

  private final Map<Op, Map<Value, List<Use>>> sendersByOp = new HashMap<>();
  private final Map<Value, Value> origins = new HashMap<>();

  /** Returns whether {@code value} is an argument of {@code block} under another name. */
  boolean isArgumentOf(Block block, Value value) {
    return origin(value) instanceof Value.Argument argument && argument.block() == block;
  }

  /**
   * Returns the operands that the result of a calling op may be, unless it may be another value.
   */
  Optional<List<Use>> operandsBehind(Value result) {
    Op op = result.owner();
    if (sendersAt(op, result).isEmpty()) {
      return Optional.empty();
    }
    List<Use> operands = new ArrayList<>();
    Set<Value> seen = new HashSet<>();
    // The list grows if a loop's body hands one argument on to another.
    List<Use> senders = new ArrayList<>(sendersAt(op, result));
    for (int i = 0; i < senders.size(); i++) {
      Use sender = senders.get(i);
      Value origin = origin(sender.value());
      if (sender.user() == op) {
        operands.add(sender);
      } else if (sendersAt(op, origin).isEmpty() || origin.definingOp().isPresent()) {
        return Optional.empty();
      } else if (seen.add(origin)) {
        senders.addAll(sendersAt(op, origin));
      }
    }
    return Optional.of(operands);
  }

  /** Follows definitions upward for as long as they only rename a value. */
  private Value origin(Value value) {
    Deque<Value> path = new ArrayDeque<>();
    // Until its origin is found a value is its own, which ends the search in a recursive function.
    if (origins.putIfAbsent(value, value) == null) {
      path.push(value);
    }
    while (!path.isEmpty()) {
      Value earlier = source(path.element());
      Value known = origins.putIfAbsent(earlier, earlier);
      if (known == null) {
        path.push(earlier);
      } else {
        origins.put(path.pop(), known);
      }
    }
    return origins.getOrDefault(value, value);
  }

  /** Returns the value to look at next, or {@code value} itself if it is an origin. */
  private Value source(Value value) {
    Op op = value.owner();
    if (value instanceof Value.Argument) {
      return value;
    }
    if (op.is("tf.Identity") || op.is("tf.IdentityN")) {
      return operandOr(op, value);
    }
    if (WRAPPERS.contains(op.name())) {
      return op.region(0).entry().last().map(exit -> operandOr(exit, value)).orElse(value);
    }
    List<Use> returned = sendersAt(op, value);
    if (returned.size() != 1) {
      return value;
    }
    Value origin = origins.get(returned.get(0).value());
    if (origin == null) {
      return returned.get(0).value();
    }
    List<Use> passed = sendersAt(op, origin);
    return origin instanceof Value.Argument && passed.size() == 1 ? passed.get(0).value() : value;
  }

  private static Value operandOr(Op op, Value result) {
    return result.index() < op.operandCount() ? op.operand(result.index()) : result;
  }

  /** Returns what a calling op hands to a value, or nothing if not all of that can be seen. */
  private List<Use> sendersAt(Op op, Value target) {
    return sendersByOp.computeIfAbsent(op, Passthrough::senders).getOrDefault(target, List.of());
  }

  private static Map<Value, List<Use>> senders(Op op) {
    return Callees.flowOf(op)
        .filter(flow -> Callees.areAllSeen(flow) && flow.unknownExits().isEmpty())
        .map(Callees::senders)
        .orElse(Map.of());
  }
}
