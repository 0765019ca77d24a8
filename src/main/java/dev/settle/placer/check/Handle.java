package dev.settle.placer.check;

import dev.settle.graph.Trait;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.placer.PlacedBody;
import dev.settle.placer.PlacedNode;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Node;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A resource handle in one call of a function. */
record Handle(PlacedBody body, Value value) {
  /** Returns the argument that an input becomes. A node's last inputs are the last arguments. */
  static Optional<Handle> into(PlacedBody callee, Node call, int input) {
    return argumentFor(callee.body(), call, input).map(argument -> new Handle(callee, argument));
  }

  static Optional<Value> argumentFor(Body function, Node call, int input) {
    List<Value> arguments = function.function().arguments();
    int position = arguments.size() - call.inputCount() + input;
    return position < 0 ? Optional.empty() : Optional.of(arguments.get(position));
  }

  /** Returns the nearest node that does more with the handle than pass it on. */
  Optional<PlacedNode> firstUser() {
    Deque<Handle> waiting = new ArrayDeque<>(List.of(this));
    Set<Value> seen = new HashSet<>(Set.of(value));
    while (!waiting.isEmpty()) {
      Handle handle = waiting.remove();
      for (Use use : handle.value.uses()) {
        Optional<Node> user = Node.find(use.user());
        if (user.isEmpty()) {
          continue;
        }
        List<Handle> onward = handle.passedOnBy(user.get(), use.index());
        if (onward.isEmpty()) {
          return Optional.of(new PlacedNode(handle.body, user.get()));
        }
        onward.stream().filter(next -> seen.add(next.value)).forEach(waiting::add);
      }
    }
    return Optional.empty();
  }

  private List<Handle> passedOnBy(Node node, int input) {
    if (node.op().has(Trait.IDENTITY) && input < node.outputCount()) {
      return List.of(new Handle(body, node.op().result(input)));
    }
    return body.calls(node).stream().flatMap(callee -> into(callee, node, input).stream()).toList();
  }
}
