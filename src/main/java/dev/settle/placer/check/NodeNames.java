package dev.settle.placer.check;

import dev.settle.placer.Placement;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Node;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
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

  /** Tries each way to split a name into a path and a node, since either may hold slashes. */
  static <T> Optional<T> search(String name, BiFunction<String, String, Optional<T>> lookUp) {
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
