package dev.settle.placer.check;

import dev.settle.graph.Value;
import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.PlacedNode;
import dev.settle.placer.check.CallFrame.Caller;
import dev.settle.placer.check.Copy.Memory;
import dev.settle.tensorflow.CallKind;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.shape.TensorSizes;
import dev.settle.tensorflow.usage.Purpose;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Finds each tensor that is needed in another memory than the one that it is made in. */
final class Copies {
  /** A tensor where it is made, or where it enters a function. */
  private record Origin(CallFrame frame, Node node, Value tensor, Memory memory) {
    /** An argument that a call holds in host memory enters its function on the CPU. */
    boolean isAlreadyIn(Memory other) {
      return memory.equals(other) || (tensor instanceof Value.Argument && memory.liesIn(other));
    }
  }

  private record Route(Origin origin, Memory to) {}

  private record User(CallFrame frame, Node node) {}

  private final HostMemory host = new HostMemory();
  private final Map<Route, Set<User>> users = new LinkedHashMap<>();

  private Copies() {}

  /** Returns the copies in the order of {@link Check#copies}. */
  static List<Copy> find(List<CallFrame> frames) {
    Copies copies = new Copies();
    for (CallFrame frame : frames) {
      frame.nodes().forEach(node -> copies.addInputs(frame, node));
      frame.caller().ifPresent(caller -> copies.addResults(frame, caller));
    }
    List<Copy> found = new ArrayList<>();
    copies.users.forEach((route, takers) -> found.add(copy(route, takers)));
    found.sort(
        Comparator.comparing((Copy copy) -> copy.bytes().isEmpty())
            .thenComparing(Copy::knownBytesInAllCalls, Comparator.reverseOrder()));
    Map<Purpose, List<Copy>> byPurpose = new TreeMap<>(Finding.PURPOSES);
    found.forEach(
        copy -> byPurpose.computeIfAbsent(copy.purpose(), unused -> new ArrayList<>()).add(copy));
    return byPurpose.values().stream().flatMap(List::stream).toList();
  }

  private static Copy copy(Route route, Set<User> takers) {
    Origin origin = route.origin;
    List<PlacedNode> placed = takers.stream().map(user -> user.frame.at(user.node)).toList();
    // A copy into or out of a function has one end in the callee, which has the most paths.
    BigInteger calls =
        takers.stream()
            .map(user -> user.frame.pathCount())
            .reduce(origin.frame.pathCount(), BigInteger::max);
    return new Copy(
        origin.tensor,
        origin.frame.at(origin.node),
        placed,
        origin.memory,
        route.to,
        TensorSizes.bytes(origin.tensor),
        calls);
  }

  private void addInputs(CallFrame frame, Node node) {
    int inputs = isLoweredBranch(node) ? Math.min(1, node.inputCount()) : node.inputCount();
    for (int i = 0; i < inputs; i++) {
      int input = i;
      memory(frame, node, type -> host.holdsInput(node, input, type))
          .ifPresent(to -> add(frame, node.op().operand(input), new User(frame, node), to));
    }
  }

  private void addResults(CallFrame frame, Caller caller) {
    for (Value result : frame.body().body().results()) {
      Optional<Memory> from = origin(frame, result).map(Origin::memory);
      boundary(caller, result)
          .filter(to -> from.isPresent() && !to.liesIn(from.get()))
          .ifPresent(to -> add(frame, result, new User(caller.frame(), caller.node()), to));
    }
  }

  /** A handle is only a name, so passing it on moves no data. */
  private void add(CallFrame frame, Value tensor, User user, Memory to) {
    if (tensor.isResource() || tensor.type().isControl()) {
      return;
    }
    origin(frame, tensor)
        .filter(origin -> !origin.isAlreadyIn(to))
        .ifPresent(
            origin ->
                users
                    .computeIfAbsent(new Route(origin, to), unused -> new LinkedHashSet<>(2))
                    .add(user));
  }

  private Optional<Origin> origin(CallFrame start, Value value) {
    CallFrame frame = start;
    Value tensor = value;
    while (tensor instanceof Value.Argument && frame.caller().isPresent()) {
      Caller caller = frame.caller().get();
      Value argument = tensor;
      if (!isLoweredBranch(caller.node()) || argument.index() + 1 >= caller.node().inputCount()) {
        return boundary(caller, argument)
            .map(memory -> new Origin(caller.frame(), caller.node(), argument, memory));
      }
      frame = caller.frame();
      tensor = caller.node().op().operand(argument.index() + 1);
    }
    return producer(frame, tensor);
  }

  private Optional<Origin> producer(CallFrame frame, Value tensor) {
    return tensor
        .definingOp()
        .flatMap(Node::find)
        .flatMap(
            node ->
                memory(frame, node, type -> host.holdsOutput(node, tensor.index(), type))
                    .map(memory -> new Origin(frame, node, tensor, memory)));
  }

  /**
   * Once TensorFlow has lowered these, each branch takes its inputs straight from their sources.
   */
  private static boolean isLoweredBranch(Node node) {
    return node.op().attributes().isTrue("_lower_using_switch_merge")
        && CallKind.of(node).isBranch();
  }

  /** Returns where a call hands a tensor to its function, or takes one back. */
  private static Optional<Memory> boundary(Caller caller, Value tensor) {
    return memory(caller.frame(), caller.node(), type -> HostMemory.holdsAtBoundary(tensor, type));
  }

  private static Optional<Memory> memory(CallFrame frame, Node node, Predicate<String> isOnHost) {
    Optional<DeviceName> device = frame.body().device(node);
    return device.map(
        name -> {
          String type = Objects.requireNonNull(name.type());
          return new Memory(name, HostMemory.isAccelerator(type) && isOnHost.test(type));
        });
  }
}
