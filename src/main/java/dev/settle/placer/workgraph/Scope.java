package dev.settle.placer.workgraph;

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
public final class Scope {
  public final Body body;

  /** What leads from a node of the graph's own body to this copy, such as {@code loop/body/}. */
  public final String path;

  private final Vertex[] vertices;
  private final Map<Node, List<Scope>> inlined = new LinkedHashMap<>();
  private final Set<Node> callers = new TreeSet<>(Comparator.comparingInt(Node::index));

  Scope(Body body, String path) {
    this.body = body;
    this.path = path;
    this.vertices = new Vertex[body.nodes().size()];
  }

  /** Returns the vertex that now stands for the node at that index of the body. */
  public Vertex vertex(int index) {
    return vertices[index];
  }

  public void set(Node node, Vertex vertex) {
    vertices[node.index()] = vertex;
  }

  /** Adds the scope for a function of {@code caller} that is about to be inlined. */
  public Scope open(Node caller, Callee call) {
    Scope inner = new Scope(call.function(), path + call.path(caller));
    addCaller(caller);
    inlined.computeIfAbsent(caller, unused -> new ArrayList<>()).add(inner);
    return inner;
  }

  public List<Scope> inlinedAt(Node caller) {
    return inlined.getOrDefault(caller, List.of());
  }

  /** Returns this scope and all that are inlined in it, each before those inlined in itself. */
  public List<Scope> withInlined() {
    List<Scope> all = new ArrayList<>(List.of(this));
    for (int next = 0; next < all.size(); next++) {
      all.get(next).inlined.values().forEach(all::addAll);
    }
    return all;
  }

  public void addCaller(Node node) {
    callers.add(node);
  }

  /** Returns the nodes that run a function, in file order. */
  public Set<Node> callers() {
    return callers;
  }
}
