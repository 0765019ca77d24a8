package dev.settle.tensorflow;

import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import java.util.ArrayList;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The node of each op in a graph, by the op's id. */
final class NodeIndex {
  private final ArrayList<@Nullable Node> nodes = new ArrayList<>();

  static NodeIndex of(OpGraph graph) {
    return graph.extension(NodeIndex.class, NodeIndex::new);
  }

  /** Makes room for the nodes of that many more ops, and of a few ops between that have none. */
  void reserve(int count) {
    nodes.ensureCapacity(nodes.size() + count + count / 8);
  }

  /** Adds the node of an op that is newer than those of all nodes added so far. */
  void add(Node node) {
    while (nodes.size() < node.op().id()) {
      nodes.add(null);
    }
    nodes.add(node);
  }

  /** Returns the position of an op's node in its body, or -1 if it has no node. */
  int indexOf(Op op) {
    Node node = op.id() < nodes.size() ? nodes.get(op.id()) : null;
    return node == null ? -1 : node.index();
  }

  Optional<Node> find(Op op) {
    return Optional.ofNullable(op.id() < nodes.size() ? nodes.get(op.id()) : null);
  }
}
