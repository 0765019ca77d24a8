package dev.settle.placer;

import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Node;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/** Finds the nodes of a model that findings name, in a time that does not grow with the model. */
public final class NodeNames {

  private final Map<String, Body> byPath = new HashMap<>();

  /** Learns the paths that the findings of this placement use. */
  public NodeNames(Placement placement) {

    placement.distinctBodies().forEach(body -> byPath.putIfAbsent(body.path(), body.body()));
    placement
        .model()
        .functions()
        .forEach(function -> byPath.putIfAbsent(function.name() + "/", function));
  }

  /**
   * Returns the node with a name such as {@code node}, {@code call/node} or {@code function/node}.
   */
  public Optional<Node> find(String name) {
    return search(
        name,
        (path, rest) -> Optional.ofNullable(byPath.get(path)).flatMap(body -> body.node(rest)));
  }

  /** Returns the nodes that a finding lists or explains. */
  public Set<Node> in(Diagnostic finding) {
    Set<Node> found = new LinkedHashSet<>();
    for (String name : finding.nodes()) {
      // TensorFlow's own name for the first node lacks the path, and may be another node's.
      if (!finding.nodes().get(0).endsWith("/" + name)) {
        find(name).ifPresent(found::add);
      }
    }
    finding.cause().forEach(step -> find(step.node()).ifPresent(found::add));
    return found;
  }

  /** Tries each way to split a name into a path and a node, since either may hold slashes. */
  public static <T> Optional<T> search(
      String name, BiFunction<String, String, Optional<T>> lookUp) {
    int start = 0;
    do {
      Optional<T> found = lookUp.apply(name.substring(0, start), name.substring(start));
      if (found.isPresent()) {
        return found;
      }
      start = name.indexOf('/', start) + 1;
    } while (start > 0);
    return Optional.empty();
  }
}
