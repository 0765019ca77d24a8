package dev.settle.bench.solver;

import com.ibm.wala.dataflow.graph.AbstractMeetOperator;
import com.ibm.wala.dataflow.graph.BasicFramework;
import com.ibm.wala.dataflow.graph.DataflowSolver;
import com.ibm.wala.dataflow.graph.ITransferFunctionProvider;
import com.ibm.wala.fixpoint.AbstractVariable;
import com.ibm.wala.fixpoint.UnaryOperator;
import com.ibm.wala.util.CancelException;
import com.ibm.wala.util.graph.Graph;
import com.ibm.wala.util.graph.impl.DelegatingNumberedGraph;
import com.ibm.wala.util.graph.impl.GraphInverter;
import com.ibm.wala.util.graph.impl.NodeWithNumberedEdges;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** WALA's DataflowSolver. A fact is one long, as in the other peers, not a BitVector. */
final class WalaPeer extends Peer {
  private static final class Node extends NodeWithNumberedEdges {
    @Override
    public int hashCode() {
      return getGraphNodeId();
    }

    @Override
    public boolean equals(Object other) {
      return this == other;
    }
  }

  private static final class Fact extends AbstractVariable<Fact> {
    long bits;

    @Override
    public void copyState(Fact other) {
      bits = other.bits;
    }

    boolean set(long value) {
      boolean changed = bits != value;
      bits = value;
      return changed;
    }
  }

  private static final class Add extends UnaryOperator<Fact> {
    private final long own;

    Add(long own) {
      this.own = own;
    }

    @Override
    public byte evaluate(Fact out, Fact in) {
      return out.set(in.bits | own) ? CHANGED : NOT_CHANGED;
    }

    // Lets the solver merge the two variables of a node that has no device.
    @Override
    public boolean isIdentity() {
      return own == 0;
    }

    @Override
    public int hashCode() {
      return Long.hashCode(own);
    }

    @Override
    public boolean equals(Object o) {
      return o instanceof Add add && add.own == own;
    }

    @Override
    public String toString() {
      return "add " + own;
    }
  }

  private static final class Union extends AbstractMeetOperator<Fact> {
    @Override
    public byte evaluate(Fact out, Fact[] inputs) {
      long bits = out.bits;
      for (Fact in : inputs) {
        bits |= in.bits;
      }
      return out.set(bits) ? CHANGED : NOT_CHANGED;
    }

    @Override
    public int hashCode() {
      return 1;
    }

    @Override
    public boolean equals(Object o) {
      return o instanceof Union;
    }

    @Override
    public String toString() {
      return "union";
    }
  }

  private static final Add IDENTITY = new Add(0);
  private static final Union UNION = new Union();

  private final Workload workload;
  private final Node[] nodes;
  private final Graph<Node> graph = new DelegatingNumberedGraph<>();

  WalaPeer(Workload workload) {
    this.workload = workload;
    nodes = new Node[workload.size()];
    for (int v = 0; v < nodes.length; v++) {
      nodes[v] = new Node();
      graph.addNode(nodes[v]);
    }
    for (int e = 0; e < workload.src().length; e++) {
      graph.addEdge(nodes[workload.src()[e]], nodes[workload.dst()[e]]);
    }
  }

  @Override
  IntToLongFunction solve(boolean forward) throws CancelException {
    long[] own = workload.own(forward);
    var functions =
        new ITransferFunctionProvider<Node, Fact>() {
          @Override
          public UnaryOperator<Fact> getNodeTransferFunction(Node node) {
            long bits = own[node.getGraphNodeId()];
            return bits == 0 ? IDENTITY : new Add(bits);
          }

          @Override
          public boolean hasNodeTransferFunctions() {
            return true;
          }

          @Override
          public @Nullable UnaryOperator<Fact> getEdgeTransferFunction(Node a, Node b) {
            return null;
          }

          @Override
          public boolean hasEdgeTransferFunctions() {
            return false;
          }

          @Override
          public AbstractMeetOperator<Fact> getMeetOperator() {
            return UNION;
          }
        };
    Graph<Node> flow = forward ? graph : GraphInverter.invert(graph);
    var solver =
        new DataflowSolver<Node, Fact>(new BasicFramework<>(flow, functions)) {
          @Override
          protected Fact makeNodeVariable(Node node, boolean in) {
            return new Fact();
          }

          @Override
          protected Fact makeEdgeVariable(Node a, Node b) {
            return new Fact();
          }

          @Override
          protected Fact[] makeStmtRHS(int size) {
            return new Fact[size];
          }
        };
    solver.solve(null);
    visits = solver.getNumberOfEvaluations();
    return v -> solver.getOut(nodes[v]).bits;
  }
}
