package dev.settle.placer.workgraph;

import dev.settle.placer.kernels.OpKinds;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Node;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jgrapht.Graph;
import org.jgrapht.alg.connectivity.KosarajuStrongConnectivityInspector;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;

/**
 * The order in which TensorFlow imports a body's nodes: always the first node in the file whose
 * inputs are all in. The back edge of a loop does not hold up its {@code Merge}.
 */
public final class NodeOrder {
  private static final int END = -1;

  private final List<Node> nodes;
  private final Operands operands;
  private final OpKinds kinds;
  private final BitSet stuck = new BitSet();
  private final BitSet starved = new BitSet();

  public NodeOrder(Body body, Operands operands, OpKinds kinds) {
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
    int[] pending = new int[nodes.size()];
    // The operands that each node feeds, as linked lists.
    int[] firstUse = new int[nodes.size()];
    int[] nextUse = new int[operands.count()];
    int[] user = new int[operands.count()];
    Arrays.fill(firstUse, END);
    PriorityQueue<Integer> ready = new PriorityQueue<>();
    for (int index = 0; index < nodes.size(); index++) {
      for (int at = operands.start(index); at < operands.end(index); at++) {
        int source = operands.source(at);
        if (source >= 0 && !isBackEdge(source, index)) {
          user[at] = index;
          nextUse[at] = firstUse[source];
          firstUse[source] = at;
        }
      }
      pending[index] = inputsAwaited(index);
      if (pending[index] == 0) {
        ready.add(index);
      }
    }
    IntArrayList order = new IntArrayList(nodes.size());
    stuck.set(0, nodes.size());
    while (!ready.isEmpty()) {
      int index = ready.remove();
      order.add(index);
      stuck.clear(index);
      for (int at = firstUse[index]; at != END; at = nextUse[at]) {
        if (--pending[user[at]] == 0) {
          ready.add(user[at]);
        }
      }
    }
    stuck.stream().forEach(order::add);
    return order.toArray();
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

  /** Returns one cycle from each knot of nodes. In a cycle, each node depends on the next. */
  public List<List<Node>> cycles() {
    return stuck.isEmpty() ? List.of() : Cycles.among(this);
  }

  /** Keeps JGraphT's classes from being loaded for a sound graph. */
  private static final class Cycles {
    static List<List<Node>> among(NodeOrder order) {
      List<List<Node>> cycles = find(order, false);
      // A loop that nothing enters is stuck too, though its only cycle is over the back edge.
      return cycles.isEmpty() && order.starvedMerges().isEmpty() ? find(order, true) : cycles;
    }

    private static List<List<Node>> find(NodeOrder order, boolean withBackEdges) {
      Graph<Integer, DefaultEdge> needs = new DefaultDirectedGraph<>(DefaultEdge.class);
      order.stuck.stream().forEach(needs::addVertex);
      for (int index : order.stuck.stream().toArray()) {
        for (int at = order.operands.start(index); at < order.operands.end(index); at++) {
          int source = order.operands.source(at);
          if (needs.containsVertex(source) && (withBackEdges || !order.isBackEdge(source, index))) {
            needs.addEdge(index, source);
          }
        }
      }
      List<List<Node>> cycles = new ArrayList<>();
      for (Set<Integer> knot :
          new KosarajuStrongConnectivityInspector<>(needs).stronglyConnectedSets()) {
        int first = Collections.min(knot);
        if (knot.size() > 1 || needs.containsEdge(first, first)) {
          cycles.add(walk(needs, knot, first).stream().map(order.nodes::get).toList());
        }
      }
      cycles.sort(Comparator.comparingInt(cycle -> cycle.get(0).index()));
      return cycles;
    }

    /** Follows edges within the knot until a node repeats. */
    private static List<Integer> walk(
        Graph<Integer, DefaultEdge> needs, Set<Integer> knot, int first) {
      Set<Integer> seen = new LinkedHashSet<>();
      int at = first;
      while (seen.add(at)) {
        Stream<Integer> next = needs.outgoingEdgesOf(at).stream().map(needs::getEdgeTarget);
        at = next.filter(knot::contains).findFirst().orElseThrow();
      }
      List<Integer> walk = new ArrayList<>(seen);
      return walk.subList(walk.indexOf(at), walk.size());
    }
  }
}
