package dev.settle.placer.lowering;

import dev.settle.placer.kernels.NodeKind;
import dev.settle.placer.workgraph.Callee;
import dev.settle.placer.workgraph.Vertex;
import dev.settle.placer.workgraph.Vertex.Label;
import dev.settle.placer.workgraph.WorkGraph;
import dev.settle.placer.workgraph.WorkGraph.Tensor;
import dev.settle.tensorflow.CallKind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Lowers one {@code If} or {@code Case}: a switch for each input and a merge for each output. */
final class BranchLowering {
  private final Lowering lowering;
  private final WorkGraph graph;
  private final Vertex op;
  private final List<Callee> branches;
  private final boolean isIf;
  private final Tensor selector;

  /** Only an {@code If} hands its {@code _class} on to the added nodes. */
  private final List<Label> labels;

  private BranchLowering(Lowering lowering, Vertex op, List<Callee> branches) {
    this.lowering = lowering;
    this.graph = lowering.graph;
    this.op = op;
    this.branches = branches;
    this.isIf = op.kind.callKind() == CallKind.IF;
    this.selector = lowering.inputs(op).get(0);
    this.labels = isIf ? op.labels : List.of();
  }

  static void lower(Lowering lowering, Vertex op, List<Callee> branches) {
    new BranchLowering(lowering, op, branches).run();
  }

  private void run() {
    List<String> names = branches.stream().map(call -> lowering.callName(op, call)).toList();
    Vertex choice =
        add(isIf ? "switch_pred" : "branch_index", switchOf(selector), List.of(selector, selector));
    List<Vertex> pivots = addPivots(choice);
    List<Vertex> switches = addSwitches();
    graph.awaitedBy(op).forEach(awaited -> graph.order(awaited, choice));
    List<Vertex> calls = new ArrayList<>();
    for (int branch = 0; branch < branches.size(); branch++) {
      List<Tensor> arguments = outputs(switches, port(branch));
      calls.add(lowering.addCall(op, names.get(branch), branches.get(branch), arguments));
      graph.order(pivots.get(port(branch)), calls.get(branch));
    }
    List<Tensor> results = new ArrayList<>();
    for (int result = 0; result < op.kind.outputs().size(); result++) {
      results.add(new Tensor(merge(isIf ? "output" : "merge", outputs(calls, result)), 0));
    }
    List<Tensor> taken =
        IntStream.range(0, branches.size())
            .mapToObj(b -> new Tensor(pivots.get(port(b)), 0))
            .toList();
    Vertex executed = merge("branch_executed", taken);
    calls.forEach(call -> graph.order(call, executed));
    Vertex replacement = lowering.addReplacement(op, results);
    graph.order(executed, replacement);
    graph.redirect(op, results, executed);
    graph.replace(op, replacement);
  }

  /** Returns a vertex for each output of {@code choice}, which is live when that branch is. */
  private List<Vertex> addPivots(Vertex choice) {
    NodeKind identity = lowering.kinds.forwarding("Identity", selector.type());
    List<Vertex> pivots = new ArrayList<>();
    for (int port = 0; port < branches.size(); port++) {
      String suffix = isIf ? List.of("f", "t").get(port) : Integer.toString(port);
      pivots.add(add("pivot_" + suffix, identity, List.of(new Tensor(choice, port))));
    }
    return pivots;
  }

  private List<Vertex> addSwitches() {
    List<Tensor> inputs = lowering.inputs(op);
    List<Vertex> switches = new ArrayList<>();
    for (Tensor input : inputs.subList(1, inputs.size())) {
      Vertex source = input.vertex();
      Vertex gate =
          lowering
              .add(op, source.name, switchOf(input), List.of(input, selector))
              .withRequestOf(source);
      gate.namesake = source;
      switches.add(isIf ? gate.tiedTo(source) : gate);
    }
    return switches;
  }

  /** The first branch of an {@code If} is the second output of a {@code Switch}. */
  private int port(int branch) {
    return isIf ? 1 - branch : branch;
  }

  private NodeKind switchOf(Tensor data) {
    return lowering.switchOf(isIf ? "Switch" : "_SwitchN", data, selector, branches.size());
  }

  private Vertex merge(String infix, List<Tensor> inputs) {
    return add(infix, lowering.mergeOf(inputs.get(0).type(), inputs.size()), inputs);
  }

  private Vertex add(String infix, NodeKind kind, List<Tensor> inputs) {
    Vertex vertex = lowering.add(op, infix, kind, inputs);
    vertex.labels = labels;
    return vertex;
  }

  private static List<Tensor> outputs(List<Vertex> vertices, int port) {
    return vertices.stream().map(vertex -> new Tensor(vertex, port)).toList();
  }
}
