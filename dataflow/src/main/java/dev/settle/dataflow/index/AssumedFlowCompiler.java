package dev.settle.dataflow.index;

import static dev.settle.dataflow.Direction.BACKWARD;
import static dev.settle.dataflow.Direction.FORWARD;

import dev.settle.dataflow.Link;
import dev.settle.graph.Op;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Flow;
import dev.settle.graph.flow.FlowEdge.Jump;
import dev.settle.graph.flow.Guard;
import java.util.Optional;

/**
 * Turns the assumed flow of unknown ops into control points and edge terms. Whatever goes into such
 * an op may come out anywhere. An edge for each pair would be quadratic, so all facts meet in one
 * extra node, the op's <em>hub</em>. They then leave it over links, which an analysis may filter.
 */
final class AssumedFlowCompiler {
  private final Index index;
  private final OpInstances instances;

  AssumedFlowCompiler(Index index) {
    this.index = index;
    this.instances = index.instances();
  }

  void compile(CallContext context, Flow.Assumed flow) {
    Op op = flow.op();
    int instance = context.instance(op);
    int point = instances.point(instance);
    instances.setHasFlow(instance);
    for (Jump jump : flow.jumps()) {
      jump.block().ifPresent(block -> index.pointOf(context, block).addJump(point));
    }
    flow.inputs().forEach(input -> addInput(context, op, context, input));
    flow.outputs().forEach(output -> addOutput(context, op, context, output, point));
    if (!flow.onlyCalls()) {
      flow.inputs().forEach(input -> index.addOutgoing(context, input));
      flow.outputs().forEach(output -> index.addIncoming(context, output, point));
    }
    // What such an op may call is an entry point, and has its boundaries for that reason.
    flow.returned().forEach(input -> addInput(context, op, index.root(), input));
    flow.passed().forEach(output -> addOutput(context, op, index.root(), output, point));
  }

  private void addInput(CallContext context, Op op, CallContext where, Use input) {
    int hub = index.hub(context.instance(op));
    Value value = input.value();
    int node = where.node(value);
    int point = instances.point(where.instance(input.user()));
    Link link = new Link(input.user(), Optional.of(input), value, value, Guard.ALWAYS, true);
    int port = instances.operandPort(where.instance(input.user()), input.index());
    index.add(FORWARD, new EdgeTerm.IntoHub(op, instances.readNode(port), hub, point));
    index.add(BACKWARD, new EdgeTerm.OverLink(link, hub, node, point));
  }

  /** Lets what goes into {@code op} come out as a value, which may be in another context. */
  void addOutput(CallContext context, Op op, CallContext where, Value output, int point) {
    int hub = index.hub(context.instance(op));
    int node = where.node(output);
    Link link = new Link(op, Optional.empty(), output, output, Guard.ALWAYS, true);
    index.add(FORWARD, new EdgeTerm.OverLink(link, hub, node, point));
    index.add(BACKWARD, new EdgeTerm.IntoHub(op, node, hub, point));
  }
}
