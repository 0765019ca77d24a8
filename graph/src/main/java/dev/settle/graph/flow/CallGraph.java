package dev.settle.graph.flow;

import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.flow.FlowEdge.Jump;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jgrapht.Graph;
import org.jgrapht.graph.AsUnmodifiableGraph;
import org.jgrapht.graph.DirectedPseudograph;

/**
 * Which function may run which: a JGraphT graph of a program's functions, with an edge for each op
 * and each callee that has a body. A branch or a loop over functions counts as calling them. It is
 * a snapshot of the {@link FlowGraph}, so make another after an edit.
 */
@SuppressWarnings("serial") // JGraphT's graphs are Serializable only if their vertices are.
public final class CallGraph extends AsUnmodifiableGraph<Func, CallGraph.Call> {
  /**
   * One way for a function to run another.
   *
   * @param site the op that calls
   * @param guard the condition under which it calls this callee
   * @param isAssumed whether the op's flow is unknown, so that it is only assumed to call
   */
  public record Call(Op site, Func callee, Guard guard, boolean isAssumed) {}

  private CallGraph(Graph<Func, Call> calls) {
    super(calls);
  }

  /** Returns the calls of a program as it is now. A call outside any function is no edge. */
  public static CallGraph of(OpGraph graph) {
    Graph<Func, Call> calls = new DirectedPseudograph<>(null, null, false);
    List<Op> ops = graph.ops();
    ops.forEach(op -> Func.of(op).ifPresent(calls::addVertex));
    FlowGraph flows = FlowGraph.of(graph);
    for (Op op : ops) {
      for (Call call : callsAt(op, flows)) {
        Func.enclosing(op).ifPresent(caller -> calls.addEdge(caller, call.callee(), call));
      }
    }
    return new CallGraph(calls);
  }

  private static List<Call> callsAt(Op op, FlowGraph flows) {
    Optional<Flow> flow = flows.flowOf(op);
    if (flow.isEmpty()) {
      return List.of();
    }
    List<Call> calls = new ArrayList<>();
    if (flow.get() instanceof Flow.Declared declared) {
      for (Jump jump : declared.jumps()) {
        jump.block()
            .flatMap(block -> Func.of(block.owner()))
            .filter(declared.callees()::contains)
            .ifPresent(callee -> calls.add(new Call(op, callee, jump.guard(), false)));
      }
    } else if (flow.get() instanceof Flow.Assumed assumed) {
      for (Op body : assumed.callees()) {
        Func.of(body).ifPresent(callee -> calls.add(new Call(op, callee, Guard.ALWAYS, true)));
      }
    }
    return calls;
  }
}
