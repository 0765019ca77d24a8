package dev.settle.dataflow.index;

import dev.settle.dataflow.Boundary;
import dev.settle.dataflow.Link;
import dev.settle.dataflow.LinkTransfer;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.graph.fold.Condition;
import java.util.List;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/** A way for a fact to reach a node other than through a transfer function. */
public sealed interface EdgeTerm {
  /** Returns the node that gets the fact. */
  int to();

  /** Returns the control point that must be open. */
  int point();

  /** Returns the op to name in a message. */
  Op op();

  /**
   * A flow edge carries the fact.
   *
   * @param tested the values that a {@link LinkTransfer} may ask about
   * @param testedNodes their nodes
   */
  record OverLink(Link link, int from, int to, int point, List<Value> tested, IntList testedNodes)
      implements EdgeTerm {
    private static final IntList NO_NODES = new IntArrayList(0);

    /** Makes a term whose transfer may ask about no other value. */
    OverLink(Link link, int from, int to, int point) {
      this(link, from, to, point, List.of(), NO_NODES);
    }

    /** Returns the node of a tested value, and refuses any other. */
    public int testedNode(Value value) {
      int position = tested.indexOf(value);
      if (position < 0) {
        throw new IllegalArgumentException(value + " has no part in the guard of this link");
      }
      return testedNodes.get(position);
    }

    @Override
    public Op op() {
      return link.from();
    }
  }

  /**
   * The fact is that of a value under a guard, which an analysis may narrow. Only forward analyses
   * have these terms. See {@link SigmaCompiler}.
   *
   * @param op the op that the guarded jump starts from
   * @param sourceNodes the nodes that stand there for the sources of the condition
   * @param from the one that stands there for the value
   */
  record Sigma(
      Op op, Value value, Condition condition, IntList sourceNodes, int from, int to, int point)
      implements EdgeTerm {}

  /** The fact comes from code that the solver cannot see. */
  record AtBoundary(Boundary boundary, int to, int point) implements EdgeTerm {
    @Override
    public Op op() {
      return boundary.op();
    }
  }

  /** The fact goes into the hub of an op whose flow is unknown. See {@link AssumedFlowCompiler}. */
  record IntoHub(Op op, int from, int to, int point) implements EdgeTerm {}

  /**
   * The fact is that of a branch's decision, on its way to what the branch controls. Only an
   * analysis with control dependence has these terms. See {@link ControlCompiler}.
   *
   * @param op the branch or the call, if the role names one
   * @param call the instance of that call, or -1 if there is none or its flow is unknown
   */
  record OfControl(Role role, Op op, int call, int from, int to, int point) implements EdgeTerm {
    /** What the term does. All but the first copy a fact. */
    public enum Role {
      /** Makes a branch's decision from its conditions. */
      DECIDES,
      /** Stays within a function. */
      PASSES,
      /** Goes from a call into its callee. */
      ENTERS_CALLEE,
      /** Goes from a callee back to a call. */
      LEAVES_CALLEE
    }
  }

  /** A join node gathers the inputs of an op instance. See {@link Terms}. */
  record JoinOfInputs(Op op, int instance, int to, int point) implements EdgeTerm {}
}
