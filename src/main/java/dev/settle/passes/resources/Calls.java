package dev.settle.passes.resources;

import dev.settle.graph.Attribute;
import dev.settle.graph.Block;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Edges;
import dev.settle.graph.flow.FlowTable;
import dev.settle.graph.flow.Guard;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** The functions that one op runs and the values that it exchanges with them, by its flow. */
public final class Calls {
  private static final Calls NONE = new Calls();

  private final List<Func> callees = new ArrayList<>();
  private final Map<Value, List<Use>> senders = new HashMap<>();
  private boolean missesBody;

  private Calls() {}

  /** Returns the calls of a call, {@code tf.If}, {@code tf.Case} or {@code tf.While}, or none. */
  public static Calls of(Op op) {
    if (op.attributes().symbols().isEmpty()) {
      return NONE;
    }
    Calls calls = new Calls();
    FlowTable.of(op.graph()).get(op).ifPresent(flow -> flow.describe(op, calls.new Recorder(op)));
    return calls;
  }

  /** Returns the functions that are named by an op of the graph that passes the test. */
  public static Set<Func> namedBy(OpGraph graph, Predicate<Op> test) {
    Set<Func> named = new HashSet<>();
    for (Op op : graph.ops()) {
      if (!op.attributes().symbols().isEmpty() && test.test(op)) {
        op.attributes().symbols().forEach(name -> Func.resolve(op, name).ifPresent(named::add));
      }
    }
    return named;
  }

  /** Returns the callees that have a body. */
  public List<Func> callees() {
    return List.copyOf(callees);
  }

  /** Returns whether the op calls anything, and all that it calls has a body. */
  public boolean areAllSeen() {
    return !callees.isEmpty() && !missesBody;
  }

  /**
   * Returns what gives a callee's argument, or one of the op's results, its value: operands of the
   * op itself and of the callees' returns.
   */
  public List<Use> senders(Value target) {
    return List.copyOf(senders.getOrDefault(target, List.of()));
  }

  private final class Recorder implements Edges, Edges.Edge {
    private final Op op;

    Recorder(Op op) {
      this.op = op;
    }

    @Override
    public Optional<Func> callee(Attribute.Symbol symbol) {
      Optional<Func> callee = Func.resolve(op, symbol).filter(Func::hasBody);
      callee.ifPresent(callees::add);
      missesBody |= callee.isEmpty();
      return callee;
    }

    @Override
    public Edge enter(Op from, Block to, Guard when) {
      return this;
    }

    @Override
    public Edge leave(Op from, Guard when) {
      return this;
    }

    @Override
    public Edge carry(Use operand, Value target) {
      senders.computeIfAbsent(target, unused -> new ArrayList<>(1)).add(operand);
      return this;
    }

    @Override
    public Edge carry(Value source, Value target) {
      return this;
    }

    @Override
    public void alsoReads(List<Use> operands) {}

    @Override
    public void runsOnArrival(Block block) {}

    @Override
    public void needsAnyOf(List<Use> operands) {}
  }
}
