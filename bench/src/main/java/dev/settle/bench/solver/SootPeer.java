package dev.settle.bench.solver;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntToLongFunction;
import soot.toolkits.graph.DirectedGraph;
import soot.toolkits.scalar.BackwardFlowAnalysis;
import soot.toolkits.scalar.ForwardFlowAnalysis;

/** Soot's flow analyses. Nodes hold their own adjacency, so the graph needs no hashing. */
final class SootPeer extends Peer implements DirectedGraph<SootPeer.Node> {
  static final class Node {
    final int id;
    final List<Node> preds = new ArrayList<>(2);
    final List<Node> succs = new ArrayList<>(2);

    Node(int id) {
      this.id = id;
    }

    @Override
    public int hashCode() {
      return id;
    }

    @Override
    public boolean equals(Object other) {
      return this == other;
    }
  }

  private final Workload workload;
  private final List<Node> nodes;
  private final List<Node> heads = new ArrayList<>();
  private final List<Node> tails = new ArrayList<>();

  SootPeer(Workload workload) {
    this.workload = workload;
    nodes = new ArrayList<>(workload.size());
    for (int v = 0; v < workload.size(); v++) {
      nodes.add(new Node(v));
    }
    for (int e = 0; e < workload.src().length; e++) {
      Node from = nodes.get(workload.src()[e]);
      Node to = nodes.get(workload.dst()[e]);
      from.succs.add(to);
      to.preds.add(from);
    }
    for (Node node : nodes) {
      if (node.preds.isEmpty()) {
        heads.add(node);
      }
      if (node.succs.isEmpty()) {
        tails.add(node);
      }
    }
  }

  @Override
  public List<Node> getHeads() {
    return heads;
  }

  @Override
  public List<Node> getTails() {
    return tails;
  }

  @Override
  public List<Node> getPredsOf(Node node) {
    return node.preds;
  }

  @Override
  public List<Node> getSuccsOf(Node node) {
    return node.succs;
  }

  @Override
  public int size() {
    return nodes.size();
  }

  @Override
  public Iterator<Node> iterator() {
    return nodes.iterator();
  }

  @Override
  IntToLongFunction solve(boolean forward) {
    if (forward) {
      Sources sources = new Sources();
      return v -> sources.getFlowAfter(nodes.get(v)).bits;
    }
    Consumers consumers = new Consumers();
    return v -> consumers.getFlowBefore(nodes.get(v)).bits;
  }

  private final class Sources extends ForwardFlowAnalysis<Node, Bits> {
    private final long[] own = workload.definedOn();

    Sources() {
      super(SootPeer.this);
      doAnalysis();
    }

    @Override
    protected void flowThrough(Bits in, Node node, Bits out) {
      visits++;
      out.bits = in.bits | own[node.id];
    }

    @Override
    protected boolean omissible(Node node) {
      return own[node.id] == 0;
    }

    @Override
    protected Bits newInitialFlow() {
      return new Bits();
    }

    @Override
    protected void merge(Bits a, Bits b, Bits out) {
      out.bits = a.bits | b.bits;
    }

    @Override
    protected void mergeInto(Node node, Bits out, Bits in) {
      out.bits |= in.bits;
    }

    @Override
    protected void copy(Bits from, Bits to) {
      to.bits = from.bits;
    }
  }

  private final class Consumers extends BackwardFlowAnalysis<Node, Bits> {
    private final long[] own = workload.usedOn();

    Consumers() {
      super(SootPeer.this);
      doAnalysis();
    }

    @Override
    protected void flowThrough(Bits in, Node node, Bits out) {
      visits++;
      out.bits = in.bits | own[node.id];
    }

    @Override
    protected boolean omissible(Node node) {
      return own[node.id] == 0;
    }

    @Override
    protected Bits newInitialFlow() {
      return new Bits();
    }

    @Override
    protected void merge(Bits a, Bits b, Bits out) {
      out.bits = a.bits | b.bits;
    }

    @Override
    protected void mergeInto(Node node, Bits out, Bits in) {
      out.bits |= in.bits;
    }

    @Override
    protected void copy(Bits from, Bits to) {
      to.bits = from.bits;
    }
  }
}
