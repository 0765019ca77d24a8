package dev.settle.placer.lowering;

import dev.settle.graph.Value;
import dev.settle.placer.kernels.NodeKind;
import dev.settle.placer.workgraph.Callee;
import dev.settle.placer.workgraph.Vertex;
import dev.settle.placer.workgraph.WorkGraph;
import dev.settle.placer.workgraph.WorkGraph.Tensor;
import dev.settle.tensorflow.Body;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.tensorflow.proto.DataType;

/**
 * Lowers one {@code While}. Each loop variable gets a ring of nodes that ask for the device of its
 * first value. A resource that the body hands straight back only enters the loop.
 */
final class LoopLowering {
  private final Lowering lowering;
  private final WorkGraph graph;
  private final Vertex op;
  private final List<Tensor> inputs;

  /** The positions of the inputs that go round the loop. */
  private final List<Integer> variables = new ArrayList<>();

  private LoopLowering(Lowering lowering, Vertex op, Body body) {
    this.lowering = lowering;
    this.graph = lowering.graph;
    this.op = op;
    this.inputs = lowering.inputs(op);
    Set<Value> returned = new HashSet<>(body.results());
    List<Value> arguments = body.function().arguments();
    for (int i = 0; i < inputs.size(); i++) {
      if (op.kind.input(i) != DataType.DT_RESOURCE || !returned.contains(arguments.get(i))) {
        variables.add(i);
      }
    }
  }

  static void lower(Lowering lowering, Vertex op, Callee condition, Callee body) {
    LoopLowering loop = new LoopLowering(lowering, op, body.function());
    if (!loop.variables.isEmpty()) {
      loop.run(condition, body);
    }
  }

  private void run(Callee condition, Callee body) {
    String conditionName = lowering.callName(op, condition);
    String bodyName = lowering.callName(op, body);
    List<Tensor> entered = addEnters();
    List<Tensor> merged = new ArrayList<>(entered);
    for (int i : variables) {
      merged.set(i, add(i, "merge", lowering.mergeOf(type(i), 2), List.of(entered.get(i))));
    }
    Vertex test = lowering.addCall(op, conditionName, condition, merged);
    graph.order(merged.get(variables.get(0)).vertex(), test);
    NodeKind loopCond = lowering.kinds.forwarding("LoopCond", DataType.DT_BOOL);
    Tensor goesOn =
        new Tensor(lowering.add(op, "LoopCond", loopCond, List.of(new Tensor(test, 0))), 0);
    List<Tensor> inside = new ArrayList<>(entered);
    for (int i : variables) {
      NodeKind kind = lowering.switchOf("Switch", merged.get(i), goesOn, 2);
      String infix = inputs.get(i).vertex().name + "_switch";
      inside.set(i, new Tensor(add(i, infix, kind, List.of(merged.get(i), goesOn)).vertex(), 1));
    }
    Vertex step = lowering.addCall(op, bodyName, body, inside);
    Tensor first = inside.get(variables.get(0));
    NodeKind identity = lowering.kinds.forwarding("Identity", first.type());
    graph.order(lowering.add(op, "loop_body_control", identity, List.of(first)), step);
    List<Tensor> outputs = new ArrayList<>(inputs);
    for (int i : variables) {
      outputs.set(i, forward(i, "exit", "Exit", new Tensor(inside.get(i).vertex(), 0)));
    }
    Vertex executed = lowering.add(op, "LoopExecuted", lowering.noOp(), List.of());
    variables.forEach(i -> graph.order(outputs.get(i).vertex(), executed));
    Vertex replacement = lowering.addReplacement(op, outputs);
    if (replacement.kind.is("NoOp")) {
      graph.order(executed, replacement);
    }
    closeRings(step, merged);
    graph.redirect(op, outputs, executed);
    graph.replace(op, replacement);
  }

  private List<Tensor> addEnters() {
    List<Tensor> entered = new ArrayList<>();
    for (int i = 0; i < inputs.size(); i++) {
      entered.add(forward(i, "enter", "Enter", inputs.get(i)));
    }
    List<Vertex> awaited = graph.awaitedBy(op);
    if (!awaited.isEmpty()) {
      Vertex start = lowering.add(op, "LoopControlInputs", lowering.noOp(), List.of());
      awaited.forEach(vertex -> graph.order(vertex, start));
      entered.forEach(enter -> graph.order(start, enter.vertex()));
    }
    return entered;
  }

  private void closeRings(Vertex step, List<Tensor> merged) {
    List<Vertex> repeats = new ArrayList<>();
    for (int i : variables) {
      Vertex repeat = forward(i, "next_iteration", "NextIteration", new Tensor(step, i)).vertex();
      graph.order(step, repeat);
      repeats.add(repeat);
    }
    for (int k = 0; k < repeats.size(); k++) {
      graph.connect(repeats.get(k).id, 0, merged.get(variables.get(k)).vertex().id, 1);
    }
  }

  private DataType type(int variable) {
    return op.kind.input(variable);
  }

  private Tensor forward(int variable, String infix, String kind, Tensor input) {
    return add(variable, infix, lowering.kinds.forwarding(kind, type(variable)), List.of(input));
  }

  private Tensor add(int variable, String infix, NodeKind kind, List<Tensor> from) {
    return new Tensor(
        lowering.add(op, infix, kind, from).withRequestOf(inputs.get(variable).vertex()), 0);
  }
}
