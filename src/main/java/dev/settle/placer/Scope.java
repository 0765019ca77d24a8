package dev.settle.placer;

import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Node;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * One copy of a body in a {@link WorkGraph}: the graph's own, or a function that lowering inlined.
 */
final class Scope {
  final Body body;

  /** What leads from a node of the graph's own body to this copy, such as {@code loop/body/}. */
  final String path;

  private final Vertex[] vertices;
  private final Map<Node, List<Scope>> inlined = new LinkedHashMap<>();
  private final Set<Node> callers = new TreeSet<>(Comparator.comparingInt(Node::index));

  Scope(Body body, String path) {
    this.body = body;
    this.path = path;
    this.vertices = new Vertex[body.nodes().size()];
  }

  /** Returns the vertex that now stands for the node at that index of the body. */
  Vertex vertex(int index) {
    return vertices[index];
  }

  void set(Node node, Vertex vertex) {
    vertices[node.index()] = vertex;
  }

  /** Adds the scope for a function of {@code caller} that is about to be inlined. */
  Scope open(Node caller, Call call) {
    Scope inner = new Scope(call.function(), path + call.path(caller));
    addCaller(caller);
    inlined.computeIfAbsent(caller, unused -> new ArrayList<>()).add(inner);
    return inner;
  }

  List<Scope> inlinedAt(Node caller) {
    return inlined.getOrDefault(caller, List.of());
  }

  /** Returns this scope and all that are inlined in it, each before those inlined in itself. */
  List<Scope> withInlined() {
    List<Scope> all = new ArrayList<>(List.of(this));
    for (int next = 0; next < all.size(); next++) {
      all.get(next).inlined.values().forEach(all::addAll);
    }
    return all;
  }

  void addCaller(Node node) {
    callers.add(node);
  }

  /** Returns the nodes that run a function, in file order. */
  Set<Node> callers() {
    return callers;
  }
}
