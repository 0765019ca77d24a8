package dev.settle.tensorflow.usage;

import dev.settle.graph.algo.BreadthFirst;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Node;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds where a graph saves and restores by its ops, as a bare GraphDef does not name a saver. */
final class Checkpoints {
  private static final Set<String> SAVERS = Set.of("Save", "SaveSlices", "SaveV2");
  private static final Set<String> RESTORERS = Set.of("Restore", "RestoreSlice", "RestoreV2");

  private Checkpoints() {}

  /** Returns the nodes of the main graph that save, at any depth of calls, and all after them. */
  static Set<Node> saving(Model model) {
    return withConsumers(running(model, SAVERS));
  }

  /** Does as {@link #saving}, for restoring. */
  static Set<Node> restoring(Model model) {
    return withConsumers(running(model, RESTORERS));
  }

  private static List<Node> running(Model model, Set<String> ops) {
    if (Collections.disjoint(model.opTypes(), ops)) {
      return List.of();
    }
    Map<Body, List<Node>> callers = new HashMap<>();
    Deque<Node> waiting = new ArrayDeque<>();
    for (Body body : model.bodies()) {
      for (Node node : body.nodes()) {
        if (ops.contains(node.type())) {
          waiting.add(node);
        }
        for (Body callee : model.functionsOf(node)) {
          callers.computeIfAbsent(callee, unused -> new ArrayList<>()).add(node);
        }
      }
    }
    List<Node> found = new ArrayList<>();
    Set<Body> seen = new HashSet<>();
    while (!waiting.isEmpty()) {
      Node node = waiting.remove();
      if (node.body().isMain()) {
        found.add(node);
      } else if (seen.add(node.body())) {
        waiting.addAll(callers.getOrDefault(node.body(), List.of()));
      }
    }
    return found;
  }

  private static Set<Node> withConsumers(List<Node> starts) {
    return BreadthFirst.reachable(
        starts, node -> node.consumers().stream().map(use -> Node.of(use.user())).toList());
  }
}
