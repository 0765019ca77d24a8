package dev.settle.bench.solver;

import java.lang.reflect.Constructor;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;
import pascal.taie.analysis.dataflow.analysis.DataflowAnalysis;
import pascal.taie.analysis.dataflow.fact.DataflowResult;
import pascal.taie.analysis.dataflow.solver.Solver;
import pascal.taie.analysis.graph.cfg.CFG;
import pascal.taie.analysis.graph.cfg.CFGEdge;
import pascal.taie.ir.IR;
import pascal.taie.language.classes.JMethod;

/** Tai-e's worklist solver on a CFG of values in program order, with a detached entry and exit. */
@SuppressWarnings("serial") // Tai-e's graphs are Serializable, but this one is never written.
final class TaiePeer extends Peer implements CFG<TaiePeer.Node> {
  static final class Node {
    final int index;
    final ListSet<Node> preds = new ListSet<>();
    final ListSet<Node> succs = new ListSet<>();
    final ListSet<CFGEdge<Node>> in = new ListSet<>();
    final ListSet<CFGEdge<Node>> out = new ListSet<>();

    Node(int index) {
      this.index = index;
    }
  }

  /** The solver only iterates these sets, so a list is the cheapest way to hold them. */
  private static final class ListSet<E> extends AbstractSet<E> {
    final List<E> items = new ArrayList<>(2);

    @Override
    public Iterator<E> iterator() {
      return items.iterator();
    }

    @Override
    public int size() {
      return items.size();
    }

    @Override
    public void forEach(Consumer<? super E> action) {
      items.forEach(action);
    }
  }

  private final Workload workload;
  private final ListSet<Node> nodes = new ListSet<>();

  @SuppressWarnings("unchecked")
  TaiePeer(Workload workload) throws ReflectiveOperationException {
    this.workload = workload;
    for (int i = 0; i < workload.size() + 2; i++) {
      nodes.items.add(new Node(i));
    }
    // CFGEdge has no public constructor.
    Constructor<?> newEdge =
        CFGEdge.class.getDeclaredConstructor(CFGEdge.Kind.class, Object.class, Object.class);
    newEdge.setAccessible(true);
    for (int e = 0; e < workload.src().length; e++) {
      Node from = getNode(workload.src()[e] + 1);
      Node to = getNode(workload.dst()[e] + 1);
      var edge = (CFGEdge<Node>) newEdge.newInstance(CFGEdge.Kind.GOTO, from, to);
      from.succs.items.add(to);
      from.out.items.add(edge);
      to.preds.items.add(from);
      to.in.items.add(edge);
    }
  }

  @Override
  public @Nullable IR getIR() {
    return null;
  }

  @Override
  public @Nullable JMethod getMethod() {
    return null;
  }

  @Override
  public Node getEntry() {
    return getNode(0);
  }

  @Override
  public Node getExit() {
    return getNode(workload.size() + 1);
  }

  @Override
  public boolean isEntry(Node node) {
    return node.index == 0;
  }

  @Override
  public boolean isExit(Node node) {
    return node.index == workload.size() + 1;
  }

  @Override
  public int getIndex(Node node) {
    return node.index;
  }

  @Override
  public Node getNode(int index) {
    return nodes.items.get(index);
  }

  @Override
  public Set<CFGEdge<Node>> getInEdgesOf(Node node) {
    return node.in;
  }

  @Override
  public Set<CFGEdge<Node>> getOutEdgesOf(Node node) {
    return node.out;
  }

  @Override
  public Set<Node> getPredsOf(Node node) {
    return node.preds;
  }

  @Override
  public Set<Node> getSuccsOf(Node node) {
    return node.succs;
  }

  @Override
  public Set<Node> getNodes() {
    return nodes;
  }

  @Override
  IntToLongFunction solve(boolean forward) {
    long[] own = workload.own(forward);
    DataflowResult<Node, Bits> result =
        Solver.<Node, Bits>getSolver()
            .solve(
                new DataflowAnalysis<>() {
                  @Override
                  public boolean transferNode(Node node, Bits in, Bits out) {
                    if (isEntry(node) || isExit(node)) {
                      return false;
                    }
                    visits++;
                    Bits target = forward ? out : in;
                    long before = target.bits;
                    target.bits = (forward ? in : out).bits | own[node.index - 1];
                    return target.bits != before;
                  }

                  @Override
                  public boolean isForward() {
                    return forward;
                  }

                  @Override
                  public Bits newBoundaryFact() {
                    return new Bits();
                  }

                  @Override
                  public Bits newInitialFact() {
                    return new Bits();
                  }

                  @Override
                  public void meetInto(Bits fact, Bits target) {
                    target.bits |= fact.bits;
                  }

                  @Override
                  public boolean needTransferEdge(CFGEdge<Node> edge) {
                    return false;
                  }

                  @Override
                  public Bits transferEdge(CFGEdge<Node> edge, Bits fact) {
                    return fact;
                  }

                  @Override
                  public CFG<Node> getCFG() {
                    return TaiePeer.this;
                  }
                });
    return v ->
        (forward ? result.getOutFact(getNode(v + 1)) : result.getInFact(getNode(v + 1))).bits;
  }
}
