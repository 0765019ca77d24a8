package dev.settle.dataflow.summary;

import dev.settle.graph.algo.IntGraph;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.map.mutable.primitive.IntObjectHashMap;
import org.eclipse.collections.impl.map.mutable.primitive.LongIntHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Procedures and the calls between them, as numbered nodes. A node's fact is the join of its
 * <em>terms</em>, and a term reads only nodes of its own procedure. Facts pass between procedures
 * through <em>ports</em>, which are extra nodes of the caller.
 *
 * <p>Entry and exit are meant in the direction in which facts travel, so a backward problem enters
 * a procedure at its returns. A procedure may have many of each.
 */
public final class Supergraph {
  /** The site of callers that are not in the graph. What they pass returns to no other caller. */
  public static final int OUTSIDE = -1;

  /** How a port is tied to a node of another procedure. */
  enum Role {
    /** Its fact goes to an entry. */
    PASSED,
    /** It gets what an exit gives back to one site. */
    RETURNED,
    /** It gets a node's fact in all calls. */
    UNMATCHED
  }

  record Port(Role role, int site, int other) {}

  private static final IntList NONE = new IntArrayList(0);

  private final int ownNodes;
  private final List<Port> ports = new ArrayList<>();
  private final LongIntHashMap passed = new LongIntHashMap();
  private final LongIntHashMap received = new LongIntHashMap();
  private final IntObjectHashMap<IntArrayList> passedByEntry = new IntObjectHashMap<>();
  private final IntObjectHashMap<IntArrayList> passedBySite = new IntObjectHashMap<>();
  private final BitSet entries = new BitSet();
  private final BitSet joinNodes = new BitSet();

  private final IntArrayList termNodes;
  private final IntArrayList readStarts;
  private final IntArrayList reads;

  /** Starts a graph with {@code nodes} nodes and no terms. Ports are numbered after them. */
  public Supergraph(int nodes) {
    this(nodes, 0, 0);
  }

  /** Starts a graph with room for so many terms, and for so many inputs of all terms together. */
  public Supergraph(int nodes, int expectedTerms, int expectedInputs) {
    ownNodes = nodes;
    termNodes = new IntArrayList(expectedTerms);
    readStarts = new IntArrayList(expectedTerms + 1).with(0);
    reads = new IntArrayList(expectedInputs);
  }

  /** Adds a term to the equation of a node, and returns its number. Terms count from 0. */
  public int addTerm(int node, IntList inputs) {
    termNodes.add(node);
    for (int i = 0; i < inputs.size(); i++) {
      reads.add(inputs.get(i));
    }
    readStarts.add(reads.size());
    return termNodes.size() - 1;
  }

  /** Says that a node stands for all of its inputs, so that its readers may look at each. */
  public void makeJoinNode(int node) {
    joinNodes.set(node);
  }

  /** Returns the port that holds what a call site passes to an entry. Give it terms. */
  public int passedTo(int site, int entry) {
    int port = passedPort(site, entry);
    if (port < 0) {
      port = add(new Port(Role.PASSED, site, entry));
      entries.set(entry);
      passed.put(pair(site, entry), port);
      passedByEntry.getIfAbsentPut(entry, IntArrayList::new).add(port);
      passedBySite.getIfAbsentPut(site, IntArrayList::new).add(port);
    }
    return port;
  }

  /** Returns the port that holds what an exit gives back to a call site. Let terms read it. */
  public int returnedFrom(int site, int exit) {
    return received.getIfAbsentPut(
        pair(site, exit), () -> add(new Port(Role.RETURNED, site, exit)));
  }

  /** Returns a port through which any procedure may read a node's fact, joined over all calls. */
  public int joinedOverCalls(int node) {
    return received.getIfAbsentPut(
        pair(OUTSIDE, node), () -> add(new Port(Role.UNMATCHED, OUTSIDE, node)));
  }

  private int add(Port port) {
    ports.add(port);
    return size() - 1;
  }

  /** Packs two numbers. The product spreads pairs that differ little, and loses nothing. */
  private static long pair(int site, int node) {
    return (((long) site << Integer.SIZE) | node) * 0x9E3779B97F4A7C15L;
  }

  /** Returns the number of nodes, ports included. */
  int size() {
    return ownNodes + ports.size();
  }

  boolean isOwnNode(int node) {
    return node < ownNodes;
  }

  @Nullable Port port(int node) {
    return node < ownNodes || node >= size() ? null : ports.get(node - ownNodes);
  }

  /** Returns what {@link #passedTo} gave, or -1 if the site passes nothing to the entry. */
  int passedPort(int site, int entry) {
    return passed.getIfAbsent(pair(site, entry), -1);
  }

  IntList portsInto(int entry) {
    return entries.get(entry) ? passedByEntry.get(entry) : NONE;
  }

  IntList portsPassedAt(int site) {
    IntList found = passedBySite.get(site);
    return found == null ? NONE : found;
  }

  boolean isJoinNode(int node) {
    return joinNodes.get(node);
  }

  int termCount() {
    return termNodes.size();
  }

  /** Returns about how many inputs all nodes have together. */
  int inputCount() {
    return reads.size() + 3 * ports.size();
  }

  int nodeOf(int term) {
    return termNodes.get(term);
  }

  void addReads(int term, IntArrayList to) {
    for (int i = readStarts.get(term); i < readStarts.get(term + 1); i++) {
      to.add(reads.get(i));
    }
  }

  /** Returns the terms of each node. */
  IntGraph termsByNode() {
    IntGraph.Builder terms = new IntGraph.Builder(size());
    termNodes.forEach(node -> terms.reserve(node, 1));
    terms.open();
    termNodes.forEachWithIndex(terms::add);
    return terms.build();
  }
}
