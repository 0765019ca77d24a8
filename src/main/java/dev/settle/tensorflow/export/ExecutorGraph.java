package dev.settle.tensorflow.export;

import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.tensorflow.ModelAttributes;
import dev.settle.tensorflow.registry.OpRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.collections.impl.map.mutable.primitive.IntIntHashMap;

/**
 * A function in executor form, seen as nodes and edges. Sources of edges are numbered: first the
 * arguments, and then the nodes in order.
 */
final class ExecutorGraph {
  static final String DIALECT = "tf_executor.";
  static final String SINK = "tf_executor.NextIteration.Sink";
  private static final String SOURCE = "tf_executor.NextIteration.Source";
  private static final String GRAPH = "tf_executor.graph";
  private static final String ISLAND = "tf_executor.island";
  private static final String LAUNCH = "tf_device.launch";

  /** An output of an argument or node, or its completion. */
  record Endpoint(int source, int output) {
    static final int CONTROL = -1;

    boolean isControl() {
      return output == CONTROL;
    }
  }

  final Func function;
  final int argumentCount;
  final List<Op> nodes = new ArrayList<>();
  private final boolean isModel;
  private final IntIntHashMap sources = new IntIntHashMap();
  private final Op fetch;

  /**
   * Checks the form of a function.
   *
   * @param isModel whether it was read from a model. Passes may then have left constants before the
   *     graph, and launches in it.
   */
  ExecutorGraph(Func function, boolean isModel) {
    this.function = function;
    this.isModel = isModel;
    this.argumentCount = function.arguments().size();
    Op graph = findGraph();
    this.fetch = terminator(graph);
    for (Op op : graph.region(0).entry()) {
      if (!op.equals(fetch)) {
        collect(op);
      }
    }
  }

  private Op findGraph() {
    List<Op> ops =
        function.hasBody() && function.op().region(0).blocks().size() == 1
            ? function.entry().ops()
            : List.of();
    int first = 0;
    while (isModel && first < ops.size() && ops.get(first).is("tf.Const")) {
      add(ops.get(first++));
    }
    if (ops.size() != first + 2 || !ops.get(first).is(GRAPH) || !ops.get(first + 1).isReturn()) {
      throw Unwritable.refusal(
          function.op(), "a function must hold one tf_executor.graph, a return, and nothing else");
    }
    if (!isModel && !ops.get(1).operands().equals(ops.get(0).results())) {
      throw Unwritable.refusal(function.op(), "a function must return the results of its graph");
    }
    return ops.get(first);
  }

  /** The recursion is as deep as launches are nested. */
  private void collect(Op op) {
    if (op.is(ISLAND)) {
      Op wrapped = op.region(0).entry().first().orElseThrow();
      Op yield = terminator(op);
      if (!wrapped.next().equals(Optional.of(yield))
          || !yield.operands().equals(wrapped.results())) {
        throw Unwritable.refusal(op, "an island must wrap one op, and yield its results");
      }
      add(wrapped);
      sources.put(op.id(), sources.get(wrapped.id()));
    } else if (isModel && op.is(LAUNCH)) {
      List<Op> inner = op.region(0).entry().ops();
      inner.subList(0, inner.size() - 1).forEach(this::collect);
    } else if (!op.is(SOURCE) && !op.is(ModelAttributes.MISSING_OP)) {
      add(op);
    }
  }

  private void add(Op op) {
    if (!op.regions().isEmpty()) {
      String advice = op.is(LAUNCH) ? "; run tf-launch-to-device-attribute first" : "";
      throw Unwritable.refusal(op, "a node cannot hold a region" + advice);
    }
    if (!op.name().startsWith(OpRegistry.DIALECT) && !op.name().startsWith(DIALECT)) {
      throw Unwritable.refusal(op, "it is not an op of the dialects tf and tf_executor");
    }
    sources.put(op.id(), argumentCount + nodes.size());
    nodes.add(op);
  }

  private static Op terminator(Op holder) {
    return holder.region(0).entry().last().orElseThrow();
  }

  /** Returns the device of a node: its own, or else that of the nearest launch around it. */
  static String device(Op node) {
    Op op = node;
    while (op.device().orElse("").isEmpty()
        && op.parent().filter(it -> it.is(LAUNCH)).isPresent()) {
      op = op.parent().orElseThrow();
    }
    return op.device().orElse("");
  }

  /** Returns the data inputs of a node, and then its control inputs. */
  List<Endpoint> inputs(Op node) {
    List<Value> operands = new ArrayList<>(node.operands());
    if (node.is(SINK)) {
      operands.remove(0);
    }
    node.parent().filter(op -> op.is(ISLAND)).ifPresent(op -> operands.addAll(op.operands()));
    List<Endpoint> inputs = new ArrayList<>(operands.size());
    List<Endpoint> controls = new ArrayList<>(0);
    for (Value operand : operands) {
      if (!isPadding(operand)) {
        Endpoint input = resolve(operand);
        (input.isControl() ? controls : inputs).add(input);
      }
    }
    inputs.addAll(controls);
    return inputs;
  }

  /** The importer pads the inputs of a node that has too few. */
  static boolean isPadding(Value value) {
    return value.owner().is(ModelAttributes.MISSING_OP);
  }

  /** Returns the values that the function returns. */
  List<Value> results() {
    return function.entry().last().orElseThrow().operands();
  }

  /** Returns the nodes whose completion is fetched. */
  List<Endpoint> controlResults() {
    return fetch.operands().stream()
        .filter(value -> value.type().isControl())
        .map(this::resolve)
        .toList();
  }

  /** Returns where a value comes from, looking into the ops that only hold nodes. */
  Endpoint resolve(Value outer) {
    Value value = outer;
    while (value instanceof Value.Result && isYielded(value)) {
      value = terminator(value.owner()).operand(value.index());
    }
    if (value instanceof Value.Argument) {
      return new Endpoint(value.index(), value.type().isControl() ? Endpoint.CONTROL : 0);
    }
    Op node = value.owner().is(SOURCE) ? sinkOf(value.owner()) : value.owner();
    if (!sources.containsKey(node.id())) {
      throw Unwritable.refusal(node, "its result is used, but it is no node");
    }
    return new Endpoint(
        sources.get(node.id()), value.type().isControl() ? Endpoint.CONTROL : value.index());
  }

  private static boolean isYielded(Value result) {
    Op owner = result.owner();
    return !owner.regions().isEmpty() && result.index() < terminator(owner).operandCount();
  }

  private static Op sinkOf(Op source) {
    return source
        .result(1)
        .onlyUse()
        .map(Use::user)
        .filter(op -> op.is(SINK))
        .orElseThrow(() -> Unwritable.refusal(source, "its token must go to one sink"));
  }
}
