package dev.settle.passes.resources;

import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Flow;
import dev.settle.graph.flow.FlowEdge.Carry;
import dev.settle.graph.flow.FlowGraph;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jgrapht.Graph;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;

/**
 * Questions to the {@link FlowGraph} about the functions that an op runs. Only declared flow
 * counts, since TensorFlow's passes follow no call that they do not know.
 */
public final class Callees {
  private Callees() {}

  /** Returns the declared flow of an op that names a function: a call, a branch or a loop. */
  public static Optional<Flow.Declared> flowOf(Op op) {
    return op.attributes().symbols().isEmpty()
        ? Optional.empty()
        : FlowGraph.of(op.graph()).declaredBy(op);
  }

  /**
   * Returns which function runs which, by {@link #flowOf}. Unlike a {@code CallGraph}, it need not
   * look at the flow of every island.
   */
  static Graph<Func, DefaultEdge> graphOf(OpGraph graph) {
    Graph<Func, DefaultEdge> calls = new DefaultDirectedGraph<>(null, DefaultEdge::new, false);
    for (Op op : graph.ops()) {
      Func.of(op).ifPresent(calls::addVertex);
      for (Func callee : flowOf(op).map(Flow.Declared::callees).orElse(List.of())) {
        calls.addVertex(callee);
        Func.enclosing(op).ifPresent(caller -> calls.addEdge(caller, callee));
      }
    }
    return calls;
  }

  /** Returns whether an op calls anything, and all that it calls has a body. */
  public static boolean areAllSeen(Op op) {
    return flowOf(op).filter(Callees::areAllSeen).isPresent();
  }

  static boolean areAllSeen(Flow.Declared flow) {
    return !flow.callees().isEmpty() && !flow.callsUnseenCode();
  }

  /**
   * Returns what gives each argument of a callee, and each result of the op, its value: operands of
   * the op itself and of the callees' returns.
   */
  public static Map<Value, List<Use>> senders(Flow.Declared flow) {
    Map<Value, List<Use>> senders = new HashMap<>();
    for (Carry carry : flow.carries()) {
      if (carry.use().isPresent()) {
        senders
            .computeIfAbsent(carry.target(), unused -> new ArrayList<>(1))
            .add(carry.use().get());
      }
    }
    return senders;
  }

  /** Returns the functions that are named, whether called or not, by an op that passes the test. */
  public static Set<Func> namedBy(OpGraph graph, Predicate<Op> test) {
    Set<Func> named = new HashSet<>();
    for (Op op : graph.ops()) {
      if (!op.attributes().symbols().isEmpty() && test.test(op)) {
        op.attributes().symbols().forEach(name -> Func.resolve(op, name).ifPresent(named::add));
      }
    }
    return named;
  }
}
