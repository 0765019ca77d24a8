package dev.settle.dataflow;

import dev.settle.graph.algo.IntGraph;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntConsumer;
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
  private final IntGraph inputs;
  private @Nullable Schedule schedule;

  Terms(Index index, Direction direction) {
    this.direction = direction;
    sites = index.sites;
    firstJunction = index.nodeCount();
    boolean forward = direction == Direction.FORWARD;
    crossings = new ArrayList<>(forward ? index.forwardCrossings : index.backwardCrossings);
    sites.withManyOperands().forEach(this::addJunctionIfWide);
    // The terms are sorted by node in the same way as the inputs, and in the same two passes.
    starts = new int[size() + 2];
    IntGraph.Builder reads = new IntGraph.Builder(size());
    for (int site = 0; site < sites.count(); site++) {
      countOutputs(site, reads);
    }
    crossings.forEach(crossing -> countCrossing(crossing, reads));
    terms = new int[2 * IntGraph.accumulate(starts)];
    reads.open();
    for (int site = 0; site < sites.count(); site++) {
      placeOutputs(site, reads);
    }
    withoutCrossings.set(0, size());
    for (int which = 0; which < crossings.size(); which++) {
      placeCrossing(which, reads);
    }
    inputs = reads.build();
  }

  private Direction opposite() {
    return direction == Direction.FORWARD ? Direction.BACKWARD : Direction.FORWARD;
  }

  private void addJunctionIfWide(int site) {
    if (sites.endOfReads(site, Direction.BACKWARD) - sites.firstRead(site, Direction.BACKWARD)
        > WIDE) {
      int node = size();
      junctions.put(site, node);
      crossings.add(new Crossing.Gathering(site, node, sites.gate(site)));
    }
  }

  private void countOutputs(int site, IntGraph.Builder reads) {
    int inputCount = junction(site) < 0 ? endOfInputs(site) - firstInput(site) : 1;
    int end = sites.endOfReads(site, opposite());
    for (int port = sites.firstRead(site, opposite()); port < end; port++) {
      if (!sites.isCarried(port)) {
        starts[sites.node(port) + 2]++;
        reads.reserve(sites.node(port), inputCount);
      }
    }
  }

  private void countCrossing(Crossing crossing, IntGraph.Builder reads) {
    starts[crossing.to() + 2]++;
    if (crossing instanceof Crossing.OverLink link) {
      reads.reserve(link.to(), 1 + link.testedNodes().size());
    } else if (crossing instanceof Crossing.Gathering gathering) {
      reads.reserve(gathering.to(), endOfInputs(gathering.site()) - firstInput(gathering.site()));
    }
  }

  private void placeOutputs(int site, IntGraph.Builder reads) {
    int junction = junction(site);
    int first = sites.firstRead(site, opposite());
    int end = sites.endOfReads(site, opposite());
    for (int port = first; port < end; port++) {
      if (sites.isCarried(port)) {
        continue;
      }
      int node = sites.node(port);
      place(node, site, port - first);
      if (junction < 0) {
        addInputs(site, node, reads);
      } else {
        reads.add(node, junction);
      }
    }
  }

  private void placeCrossing(int which, IntGraph.Builder reads) {
    Crossing crossing = crossings.get(which);
    int node = crossing.to();
    place(node, CROSSING, which);
    withoutCrossings.clear(node);
    if (crossing instanceof Crossing.OverLink link) {
      reads.add(node, link.from());
      link.testedNodes().forEach(tested -> reads.add(node, tested));
    } else if (crossing instanceof Crossing.Gathering gathering) {
      addInputs(gathering.site(), node, reads);
    }
  }

  private void addInputs(int site, int reader, IntGraph.Builder reads) {
    int end = endOfInputs(site);
    for (int port = firstInput(site); port < end; port++) {
      reads.add(reader, sites.node(port));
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
  IntGraph inputs() {
    return inputs;
  }

  synchronized Schedule schedule() {
    if (schedule == null) {
      schedule = Schedule.of(inputs, direction, this::isJunction);
    }
    return schedule;
  }
}
