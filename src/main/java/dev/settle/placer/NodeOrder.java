package dev.settle.placer;

import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Node;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jgrapht.Graph;
import org.jgrapht.alg.connectivity.KosarajuStrongConnectivityInspector;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;

/**
 * The order in which TensorFlow imports a body's nodes: always the first node in the file whose
 * inputs are all in. The back edge of a loop does not hold up its {@code Merge}.
 */
final class NodeOrder {
  /** The source of an operand that is an argument of the function, or is missing. */
  static final int NO_NODE = -1;

  private final List<Node> nodes;
  private final OpKinds kinds;

  /** The sources of node i's operands are those from starts[i] to starts[i + 1]. */
  private final int[] starts;

  private final IntArrayList sources;
  private final IntArrayList order;
  private final BitSet stuck = new BitSet();
  private final BitSet starved = new BitSet();

  NodeOrder(Body body, OpKinds kinds) {
    this.nodes = body.nodes();
    this.kinds = kinds;
    starts = new int[nodes.size() + 1];
    sources = new IntArrayList(2 * nodes.size());
    order = new IntArrayList(nodes.size());
    boolean isSorted = true;
    for (int index = 0; index < nodes.size(); index++) {
      Node node = nodes.get(index);
      for (int operand = 0; operand < node.op().operandCount(); operand++) {
        Optional<Node> source = node.source(operand);
        sources.add(source.isPresent() ? source.get().index() : NO_NODE);
        isSorted &= sources.getLast() < index;
      }
      starts[index + 1] = sources.size();
      order.add(index);
    }
    if (!isSorted) {
      sort();
    }
  }

  /** Returns the indexes of all nodes. Those in and after a cycle come last. */
  IntList indexes() {
    return order;
  }

  int operandCount() {
    return sources.size();
  }

  /** Returns the index of the node behind an operand, or {@link #NO_NODE}. */
  int source(int index, int operand) {
    return sources.get(starts[index] + operand);
  }

  private void sort() {
    int[] pending = new int[nodes.size()];
    // The operands that each node feeds, as linked lists.
    int[] firstUse = new int[nodes.size()];
    int[] nextUse = new int[sources.size()];
    int[] user = new int[sources.size()];
    Arrays.fill(firstUse, NO_NODE);
    PriorityQueue<Integer> ready = new PriorityQueue<>();
    for (int index = 0; index < nodes.size(); index++) {
      boolean headsLoop = false;
      for (int at = starts[index]; at < starts[index + 1]; at++) {
        int source = sources.get(at);
        if (source != NO_NODE && isBackEdge(source, index)) {
          boolean isData = at - starts[index] < nodes.get(index).inputCount();
          headsLoop |= isData;
          if (!isData) {
            pending[index]++;
            starved.set(index);
          }
        } else if (source != NO_NODE) {
          pending[index]++;
          user[at] = index;
          nextUse[at] = firstUse[source];
          firstUse[source] = at;
        }
      }
      if (headsLoop) {
        pending[index] = pendingAtLoopHead(index, pending[index]);
      }
      if (pending[index] == 0) {
        ready.add(index);
      }
    }
    order.clear();
    stuck.set(0, nodes.size());
    while (!ready.isEmpty()) {
      int index = ready.remove();
      order.add(index);
      stuck.clear(index);
      for (int at = firstUse[index]; at != NO_NODE; at = nextUse[at]) {
        if (--pending[user[at]] == 0) {
          ready.add(user[at]);
        }
      }
    }
    stuck.stream().forEach(order::add);
  }

  /** The head of a loop waits for its control inputs and for one more input. */
  private int pendingAtLoopHead(int index, int forwardInputs) {
    Node merge = nodes.get(index);
    int wanted = merge.op().operandCount() - merge.inputCount() + 1;
    return hasMissingInput(index) ? Math.min(wanted, forwardInputs) : wanted;
  }

  private boolean hasMissingInput(int index) {
    for (int at = starts[index]; at < starts[index + 1]; at++) {
      if (sources.get(at) == NO_NODE) {
        return true;
      }
    }
    return false;
  }

  private boolean isBackEdge(int source, int target) {
    return kinds.of(nodes.get(target)).isMerge() && kinds.of(nodes.get(source)).isNextIteration();
  }

  /** Returns the merges that wait in vain, since an edge from a NextIteration never counts. */
  List<Node> starvedMerges() {
    return starved.stream().filter(stuck::get).mapToObj(nodes::get).toList();
  }

  /** Returns one cycle from each knot of nodes. In a cycle, each node depends on the next. */
  List<List<Node>> cycles() {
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
        for (int at = order.starts[index]; at < order.starts[index + 1]; at++) {
          int source = order.sources.get(at);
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
