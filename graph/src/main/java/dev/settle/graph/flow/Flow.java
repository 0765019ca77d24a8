package dev.settle.graph.flow;

import dev.settle.graph.Block;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.flow.FlowEdge.Carry;
import dev.settle.graph.flow.FlowEdge.Jump;
import java.util.List;
import java.util.Optional;

/** The part of a {@link FlowGraph} that one op accounts for. */
public sealed interface Flow {
  /** Returns the op. */
  Op op();

  /** Returns the ways that control takes through the op. */
  List<Jump> jumps();

  /** Returns the functions that the op names, but is not known to call. They are entry points. */
  List<Func> mentions();

  /**
   * The flow that an op's {@link OpFlow} declares.
   *
   * @param callees the functions with a body that the op calls
   * @param callsUnseenCode whether it also calls one with no body. It then reads all its operands
   *     and writes all its results.
   * @param unknownExits the ways out of its regions and callees that no flow describes
   * @param alsoRead see {@link Edges#alsoReads}
   * @param derived the outputs that the op writes although jumps carry to them. See {@link
   *     Edges.Edge#derive}.
   * @param runOnArrival see {@link Edges#runsOnArrival}
   * @param isParallel see {@link Edges#runsInParallel}
   * @param sufficientInputs see {@link Edges#needsAnyOf}
   */
  record Declared(
      Op op,
      List<Jump> jumps,
      List<Func> callees,
      List<Func> mentions,
      boolean callsUnseenCode,
      List<UnknownExit> unknownExits,
      List<Use> alsoRead,
      List<Value> derived,
      List<Block> runOnArrival,
      boolean isParallel,
      Optional<List<Use>> sufficientInputs)
      implements Flow {
    /**
     * Returns whether other code gives the op its results, even if no jump carries them: a callee,
     * which may never return, or an unknown terminator.
     */
    public boolean getsResultsFromElsewhere() {
      return callsUnseenCode || !callees.isEmpty() || !unknownExits.isEmpty();
    }

    /** Returns the values that the jumps hand on. */
    public List<Carry> carries() {
      return jumps.stream().flatMap(jump -> jump.carries().stream()).toList();
    }
  }

  /**
   * The flow that is assumed of an op that declares none, but holds regions, branches, ends a block
   * or may call: whatever goes in may come out anywhere.
   *
   * @param inputs what goes in: its operands, and what its regions yield
   * @param outputs what comes out: its results, and the arguments of its regions and successors
   * @param callees the functions, of any dialect, that it may call
   * @param returned what those give back, and what the callees of terminators do. It goes in as
   *     well.
   * @param passed the arguments of its own callees, which come out as well
   * @param onlyCalls whether calls are all that is unknown of it. Otherwise it may also keep its
   *     inputs, and give outputs of its own making.
   */
  record Assumed(
      Op op,
      List<Jump> jumps,
      List<Func> mentions,
      List<Use> inputs,
      List<Value> outputs,
      List<Op> callees,
      List<Use> returned,
      List<Value> passed,
      boolean onlyCalls)
      implements Flow {}

  /** An op that only names functions, as a constant does. They may be called from anywhere. */
  record Mention(Op op, List<Func> mentions) implements Flow {
    @Override
    public List<Jump> jumps() {
      return List.of();
    }
  }

  /**
   * An unknown terminator in a region or a callee of an op whose flow is declared. It may return to
   * that op and, unless the op is a plain call, go on to any of the op's regions and callees.
   *
   * @param jumps those ways. They carry nothing by position.
   * @param outputs the values that whatever goes into the terminator may come out as
   */
  record UnknownExit(Op terminator, List<Jump> jumps, List<Value> outputs) {}
}
