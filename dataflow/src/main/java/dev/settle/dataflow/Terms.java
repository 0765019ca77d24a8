package dev.settle.dataflow;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntConsumer;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.map.mutable.primitive.IntIntHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The shape of every node's equation in one direction. A node's fact is the join of its
 * <em>terms</em>, each either one output of a site's transfer function or a {@link Crossing}. This
 * is the only place where forward and backward differ: they swap a site's two lists of ports.
 *
 * <p>A site with many inputs and many outputs would make their product in dependencies. It gets an
 * extra node instead, a <em>junction</em>, which reads all the inputs and which the outputs read.
 */
final class Terms {
  /** A site is wide if it has more than this many inputs, and outputs too. */
  static final int WIDE = 8;

  private static final int CROSSING = -1;

  final Direction direction;
  private final Sites sites;
  private final int firstJunction;
  private final IntIntHashMap junctions = new IntIntHashMap();
  private final List<Crossing> crossings;

  /** The terms of node {@code n} are those from {@code starts[n]} up to {@code starts[n + 1]}. */
  private final int[] starts;

  /** Two for each term: its site and which output, or {@link #CROSSING} and which crossing. */
  private final int[] terms;

  private final BitSet withoutCrossings = new BitSet();
  private final Digraph inputs;
  private @Nullable Schedule schedule;

  Terms(Index index, Direction direction) {
    this.direction = direction;
    sites = index.sites;
    firstJunction = index.nodeCount();
    boolean forward = direction == Direction.FORWARD;
    crossings = new ArrayList<>(forward ? index.forwardCrossings : index.backwardCrossings);
    for (int site = 0; site < sites.count(); site++) {
      addJunctionIfWide(site);
    }
    // A counting sort by node. Counts are kept two places on, and cursors one place on.
    starts = new int[size() + 2];
    for (int site = 0; site < sites.count(); site++) {
      countOutputs(site);
    }
    crossings.forEach(crossing -> starts[crossing.to() + 2]++);
    for (int i = 2; i < starts.length; i++) {
      starts[i] += starts[i - 1];
    }
    terms = new int[2 * starts[size() + 1]];
    for (int site = 0; site < sites.count(); site++) {
      placeOutputs(site);
    }
    withoutCrossings.set(0, size());
    for (int i = 0; i < crossings.size(); i++) {
      place(crossings.get(i).to(), CROSSING, i);
      withoutCrossings.clear(crossings.get(i).to());
    }
    inputs = Digraph.of(size(), sites.portCount(), this::addInputs);
  }

  private Direction opposite() {
    return direction == Direction.FORWARD ? Direction.BACKWARD : Direction.FORWARD;
  }

  private void addJunctionIfWide(int site) {
    if (endOfInputs(site) - firstInput(site) > WIDE
        && sites.endOfReads(site, opposite()) - sites.firstRead(site, opposite()) > WIDE) {
      int node = size();
      junctions.put(site, node);
      crossings.add(new Crossing.Gathering(site, node, sites.gate(site)));
    }
  }

  private void countOutputs(int site) {
    int end = sites.endOfReads(site, opposite());
    for (int port = sites.firstRead(site, opposite()); port < end; port++) {
      if (!sites.isCarried(port)) {
        starts[sites.node(port) + 2]++;
      }
    }
  }

  private void placeOutputs(int site) {
    int first = sites.firstRead(site, opposite());
    int end = sites.endOfReads(site, opposite());
    for (int port = first; port < end; port++) {
      if (!sites.isCarried(port)) {
        place(sites.node(port), site, port - first);
      }
    }
  }

  private void place(int node, int site, int which) {
    int term = starts[node + 1]++;
    terms[2 * term] = site;
    terms[2 * term + 1] = which;
  }

  /** Returns the number of nodes, junctions included. */
  int size() {
    return firstJunction + junctions.size();
  }

  int start(int node) {
    return starts[node];
  }

  int end(int node) {
    return starts[node + 1];
  }

  boolean isCrossing(int term) {
    return site(term) == CROSSING;
  }

  int site(int term) {
    return terms[2 * term];
  }

  int output(int term) {
    return terms[2 * term + 1];
  }

  Crossing crossing(int term) {
    return crossings.get(output(term));
  }

  int gate(int term) {
    return isCrossing(term) ? crossing(term).gate() : sites.gate(site(term));
  }

  int firstInput(int site) {
    return sites.firstRead(site, direction);
  }

  int endOfInputs(int site) {
    return sites.endOfReads(site, direction);
  }

  /** Returns the site's junction, or -1 if it is not wide. */
  int junction(int site) {
    return endOfInputs(site) - firstInput(site) > WIDE ? junctions.getIfAbsent(site, -1) : -1;
  }

  boolean isJunction(int node) {
    return node >= firstJunction && node < size();
  }

  /** Adds the nodes that the equation of {@code node} reads. */
  void addInputs(int node, IntArrayList inputs) {
    for (int term = start(node); term < end(node); term++) {
      addInputsOfTerm(term, inputs);
    }
  }

  void addInputsOfTerm(int term, IntArrayList inputs) {
    if (!isCrossing(term)) {
      int junction = junction(site(term));
      if (junction < 0) {
        addPorts(site(term), inputs);
      } else {
        inputs.add(junction);
      }
    } else if (crossing(term) instanceof Crossing.OverLink link) {
      inputs.add(link.from());
      link.testedNodes().forEach(inputs::add);
    } else if (crossing(term) instanceof Crossing.Gathering gathering) {
      addPorts(gathering.site(), inputs);
    }
  }

  private void addPorts(int site, IntArrayList inputs) {
    for (int port = firstInput(site); port < endOfInputs(site); port++) {
      inputs.add(sites.node(port));
    }
  }

  /** Reports the nodes that the site's transfer function may have a term in. */
  void forEachOutput(int site, IntConsumer action) {
    int end = sites.endOfReads(site, opposite());
    for (int port = sites.firstRead(site, opposite()); port < end; port++) {
      action.accept(sites.node(port));
    }
  }

  /** Returns a new set of the nodes whose terms all come from transfer functions. */
  BitSet withoutCrossings() {
    return (BitSet) withoutCrossings.clone();
  }

  /** Returns what the equation of each node reads. */
  Digraph inputs() {
    return inputs;
  }

  synchronized Schedule schedule() {
    if (schedule == null) {
      schedule = Schedule.of(inputs, direction, this::isJunction);
    }
    return schedule;
  }
}
