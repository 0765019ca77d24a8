package dev.settle.placer.workgraph;

import dev.settle.graph.algo.Cycles;
import dev.settle.graph.algo.EdgeList;
import dev.settle.graph.algo.IntGraph;
import dev.settle.graph.algo.TopologicalOrder;
import dev.settle.placer.kernels.NodeKinds;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Node;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * The order in which TensorFlow imports a body's nodes: always the first node in the file whose
 * inputs are all in. The back edge of a loop does not hold up its {@code Merge}.
 */
public final class NodeOrder {

  private final List<Node> nodes;
  private final Operands operands;
  private final NodeKinds kinds;
  private final BitSet stuck = new BitSet();
  private final BitSet starved = new BitSet();

  public NodeOrder(Body body, Operands operands, NodeKinds kinds) {
    this.nodes = body.nodes();
    this.operands = operands;
    this.kinds = kinds;
  }

  /** Returns the indexes of all nodes. Those in and after a cycle come last. */
  public int[] sort() {
    if (operands.isSorted()) {
      int[] order = new int[nodes.size()];
      Arrays.setAll(order, index -> index);
      return order;
    }
    int[] awaited = new int[nodes.size()];
    Arrays.setAll(awaited, this::inputsAwaited);
    IntArrayList order = IntArrayList.newListWith(TopologicalOrder.awaiting(users(), awaited));
    stuck.set(0, nodes.size());
    order.each(stuck::clear);
    stuck.stream().forEach(order::add);
    return order.toArray();
  }

  /** Returns the edges from each node to those that it feeds, without the back edges of loops. */
  private IntGraph users() {
    EdgeList edges = new EdgeList(nodes.size());
    for (int index = 0; index < nodes.size(); index++) {
      for (int at = operands.start(index); at < operands.end(index); at++) {
        int source = operands.source(at);
        if (source >= 0 && !isBackEdge(source, index)) {
          edges.add(source, index);
        }
      }
    }
    return edges.toGraph();
  }

  /** The head of a loop waits for its control inputs and for one more. Other nodes wait for all. */
  private int inputsAwaited(int index) {
    int data = 0;
    int control = 0;
    boolean headsLoop = false;
    boolean lacksInput = false;
    for (int at = operands.start(index); at < operands.end(index); at++) {
      int source = operands.source(at);
      if (source < 0) {
        lacksInput = true;
      } else if (operands.port(at) == WorkGraph.CONTROL) {
        control++;
        starved.set(index, starved.get(index) || isBackEdge(source, index));
      } else {
        data++;
        headsLoop |= isBackEdge(source, index);
      }
    }
    if (!headsLoop) {
      return control + data;
    }
    return lacksInput ? control : control + 1;
  }

  private boolean isBackEdge(int source, int target) {
    return kinds.of(nodes.get(target)).isMerge() && kinds.of(nodes.get(source)).isNextIteration();
  }

  /** Returns the merges that wait in vain, since an edge from a NextIteration never counts. */
  public List<Node> starvedMerges() {
    return starved.stream().filter(stuck::get).mapToObj(nodes::get).toList();
  }

  /**
   * Returns one cycle from each strongly connected component of the nodes that {@link #sort} could
   * not order. In a cycle, each node depends on the next.
   */
  public List<List<Node>> cycles() {
    if (stuck.isEmpty()) {
      return List.of();
    }
    List<List<Node>> cycles = findCycles(false);
    // A loop that nothing enters is stuck too, though its only cycle is over the back edge.
    return cycles.isEmpty() && starvedMerges().isEmpty() ? findCycles(true) : cycles;
  }

  private List<List<Node>> findCycles(boolean withBackEdges) {
    EdgeList dependencies = new EdgeList(nodes.size());
    for (int index : stuck.stream().toArray()) {
      for (int at = operands.start(index); at < operands.end(index); at++) {
        int source = operands.source(at);
        if (source >= 0 && stuck.get(source) && (withBackEdges || !isBackEdge(source, index))) {
          dependencies.add(index, source);
        }
      }
    }
    return Cycles.onePerComponent(dependencies.toGraph()).stream()
        .map(cycle -> Arrays.stream(cycle).mapToObj(nodes::get).toList())
        .toList();
  }
}
