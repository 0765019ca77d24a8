package dev.settle.dataflow.index;

import static dev.settle.dataflow.Direction.BACKWARD;
import static dev.settle.dataflow.Direction.FORWARD;

import dev.settle.dataflow.Link;
import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.Region;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Flow;
import dev.settle.graph.flow.FlowEdge.Carry;
import dev.settle.graph.flow.FlowEdge.Jump;
import dev.settle.graph.flow.Guard;
import dev.settle.graph.fold.Copies;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/** Turns the declared flow of one op, in one context, into control points and edge terms. */
final class DeclaredFlowCompiler {
  private final Index index;
  private final OpInstances instances;
  private final CallContext context;
  private final Flow.Declared flow;
  private final Op op;

  /** The context in which each callee runs, by its op. */
  private final Map<Op, CallContext> callees;

  DeclaredFlowCompiler(
      Index index, CallContext context, Flow.Declared flow, Map<Op, CallContext> callees) {
    this.index = index;
    this.instances = index.instances();
    this.context = context;
    this.flow = flow;
    this.op = flow.op();
    this.callees = callees;
  }

  void compile(AssumedFlowCompiler assumed, SigmaCompiler sigmas) {
    for (Jump jump : flow.jumps()) {
      compile(jump, sigmas);
    }
    for (Flow.UnknownExit exit : flow.unknownExits()) {
      compile(exit, assumed);
    }
    int instance = context.instance(op);
    instances.setHasFlow(instance);
    if (flow.getsResultsFromElsewhere()) {
      for (Value result : op.results()) {
        boolean carried = !flow.callsUnseenCode() && !result.type().isControl();
        instances.setCarried(instances.outputPort(instance, result.index()), carried);
      }
    }
    flow.derived().forEach(output -> markCarried(context, output, false));
  }

  /** Runs last, since the flow of another op may carry the same operands. */
  void restoreReads() {
    for (Use operand : flow.alsoRead()) {
      setCarried(contextOf(operand.user()), operand, false);
    }
    if (flow.callsUnseenCode()) {
      op.inputs().forEach(operand -> setCarried(context, operand, false));
    }
  }

  /** An op that this flow mentions is in the same context, unless it is a callee's return. */
  private CallContext contextOf(Op other) {
    return other.isReturn() ? contextInside(other.block().owner()) : context;
  }

  private CallContext contextInside(Op holder) {
    return callees.getOrDefault(holder, context);
  }

  private void compile(Flow.UnknownExit exit, AssumedFlowCompiler assumed) {
    CallContext sender = contextInside(exit.terminator().block().owner());
    // The jumps all start from the terminator and have no guard, so any one's point stands for all.
    int point = -1;
    for (Jump jump : exit.jumps()) {
      point = addPoint(jump, sender, -1);
      noteCall(jump, point, false, exit.jumps().size() == 1);
    }
    for (Value output : exit.outputs()) {
      assumed.addOutput(sender, exit.terminator(), contextInside(output.owner()), output, point);
      index.addIncoming(contextInside(output.owner()), output, point);
    }
  }

  private void compile(Jump jump, SigmaCompiler sigmas) {
    CallContext sender = contextOf(jump.source());
    CallContext receiver = jump.target() instanceof Block to ? contextInside(to.owner()) : context;
    List<Value> tested = testedValues(jump.guard());
    // The guard tests an operand of the op, or else one of the op that the jump starts from.
    boolean testsOwnOperand = tested.isEmpty() || op.operands().contains(tested.get(0));
    CallContext tester = testsOwnOperand ? context : sender;
    IntArrayList testedNodes = new IntArrayList(tested.size());
    for (Value value : tested) {
      testedNodes.add(tester.node(value));
    }

    Op testingOp = testsOwnOperand ? op : jump.source();
    int selector = tested.isEmpty() ? -1 : sigmas.nodeAt(tester, tested.get(0), testingOp);
    int point = addPoint(jump, sender, selector);
    ToIntFunction<Value> sent = sigmas.nodesAlong(sender, jump, point);
    noteCall(jump, point, !testsOwnOperand, true);
    int from = sender.instance(jump.source());
    instances.setHasFlow(from);
    if ((jump.target() instanceof Block || !tested.isEmpty()) && !flow.callsUnseenCode()) {
      instances.setBranch(from);
    }
    for (Carry carry : jump.carries()) {
      Link link =
          new Link(carry.from(), carry.use(), carry.source(), carry.target(), carry.guard(), false);
      int source = sender.node(carry.source());
      int target = receiver.node(carry.target());
      int narrowed = sent.applyAsInt(carry.source());
      index.add(FORWARD, new EdgeTerm.OverLink(link, narrowed, target, point, tested, testedNodes));
      index.add(BACKWARD, new EdgeTerm.OverLink(link, target, source, point));
      if (carry.use().isPresent()) {
        instances.setHasFlow(sender.instance(carry.use().get().user()));
        setCarried(sender, carry.use().get(), true);
      }
      markCarried(receiver, carry.target(), true);
    }
  }

  private void noteCall(Jump jump, int point, boolean testsAtSource, boolean isKnown) {
    if (callees.isEmpty()) {
      return;
    }
    boolean leaves = jump.source() != op && callees.containsKey(jump.source().block().owner());
    boolean enters = jump.target() instanceof Block to && callees.containsKey(to.owner());
    if (leaves || enters) {
      index.noteCallJump(
          point,
          new CallJump(context.instance(op), leaves, enters, leaves && testsAtSource, isKnown));
    }
  }

  private int addPoint(Jump jump, CallContext sender, int testedNode) {
    int from = instances.point(sender.instance(jump.source()));
    int owner = instances.point(context.instance(op));
    int point = index.addPoint(new ControlPoint.OfJump(from, owner, jump.guard(), testedNode));
    int target = -1;
    if (jump.target() instanceof Block to) {
      index.pointOf(contextInside(to.owner()), to).addJump(point);
      target = contextInside(to.owner()).point(to);
    }
    int source = sender.instance(jump.source());
    index
        .controlFlow()
        .jumps
        .add(new ControlFlow.JumpInstance(jump, context.instance(op), source, target, point));
    return point;
  }

  private static List<Value> testedValues(Guard guard) {
    if (!(guard instanceof Guard.Test test)) {
      return List.of();
    }
    Set<Value> values = new LinkedHashSet<>(List.of(test.value(), Copies.origin(test.value())));
    for (Value operand : fewOperandsOf(test.value())) {
      values.add(operand);
      values.add(Copies.origin(operand));
      values.addAll(fewOperandsOf(operand));
    }
    return List.copyOf(values);
  }

  /** A comparison has few operands. Watching all those of a wide op would be quadratic. */
  static List<Value> fewOperandsOf(Value value) {
    return Copies.origin(value)
        .definingOp()
        .filter(op -> op.operandCount() <= Terms.WIDE)
        .map(Op::operands)
        .orElse(List.of());
  }

  private void setCarried(CallContext where, Use operand, boolean carried) {
    int instance = where.instance(operand.user());
    instances.setCarried(instances.operandPort(instance, operand.index()), carried);
  }

  /** Only the op's own results and the arguments of its regions' first blocks are its outputs. */
  private void markCarried(CallContext where, Value target, boolean carried) {
    if (target.owner() != op) {
      return;
    }
    int output = target.index();
    if (target instanceof Value.Argument argument) {
      if (!argument.block().isEntry()) {
        return;
      }
      output += op.resultCount();
      for (Region region :
          op.regions().subList(0, op.regions().indexOf(argument.block().region()))) {
        output += region.isEmpty() ? 0 : region.entry().arguments().size();
      }
    }
    instances.setCarried(instances.outputPort(where.instance(op), output), carried);
  }
}
