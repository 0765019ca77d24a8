package dev.settle.dataflow.index;

import static dev.settle.dataflow.control.Unions.NONE;

import dev.settle.dataflow.control.CarriedValues;
import dev.settle.graph.Block;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Trait;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Flow;
import dev.settle.graph.flow.FlowEdge.Jump;
import dev.settle.graph.flow.Guard;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * Control dependence at one op of declared flow, in one context: a choice, a loop or a call. The
 * op's conditions are the values that its guards test, and the operands that it reads itself, such
 * as a loop's bounds.
 */
final class RegionControl {
  private final Index index;
  private final ControlTerms control;
  private final CallContext context;
  private final Flow.Declared flow;
  private final Op op;
  private final Set<Op> callees = new HashSet<>();

  /** The first blocks of the regions and callees that the op runs. */
  private final Set<Block> entered = new LinkedHashSet<>();

  private boolean loops;

  RegionControl(Index index, ControlTerms control, CallContext context, Flow.Declared flow) {
    this.index = index;
    this.control = control;
    this.context = context;
    this.flow = flow;
    this.op = flow.op();
    flow.callees().stream().map(Func::op).forEach(callees::add);
    List<Jump> jumps = new ArrayList<>(flow.jumps());
    flow.unknownExits().forEach(exit -> jumps.addAll(exit.jumps()));
    for (Jump jump : jumps) {
      if (jump.target() instanceof Block block && block.isEntry()) {
        entered.add(block);
        loops |= jump.source() != op;
      }
    }
  }

  /** Returns the nodes of the data operands that no flow edge carries. */
  static IntArrayList operandsRead(Index index, CallContext context, Op op) {
    OpInstances instances = index.instances();
    IntArrayList nodes = new IntArrayList();
    for (Use operand : op.inputs()) {
      int port = instances.operandPort(context.instance(op), operand.index());
      if (!instances.isCarried(port) && !operand.value().type().isControl()) {
        nodes.add(instances.node(port));
      }
    }
    return nodes;
  }

  /** Returns the decision of an op of unknown flow, which may test all that goes into it. */
  static int ofUnknown(Index index, ControlTerms control, CallContext context, Op op) {
    int hub = index.hubIfAny(context.instance(op));
    return control.decide(
        context, op, hub < 0 ? new IntArrayList() : IntArrayList.newListWith(hub));
  }

  void compile() {
    int exitChoice = exitChoice();
    // The decision of a branch between blocks belongs to the region that holds it.
    int own = op.successors().isEmpty() ? ownDecisions() : NONE;
    int decisions = loops ? control.union(own, exitChoice) : own;
    int whetherRun = control.union(control.of(context.instance(op)), decisions);
    for (Block block : entered) {
      int entry = control.entry(contextInside(block.owner()), block);
      if (callees.contains(block.owner())) {
        control.enterCallee(context, op, whetherRun, entry);
      } else {
        control.include(whetherRun, entry);
      }
    }
    if (decisions != NONE || exitChoice != NONE) {
      affectMerges(decisions, control.union(decisions, exitChoice));
    }
  }

  private void affectMerges(int decisions, int withExitChoice) {
    CarriedValues carried = new CarriedValues(flow);
    for (Value result : op.results()) {
      int port = index.instances().outputPort(context.instance(op), result.index());
      if (!index.instances().isCarried(port) || !carried.isInvariant(result)) {
        boolean hasChoice = carried.hasSeveralSources(result) || !flow.unknownExits().isEmpty();
        control.affect(hasChoice ? withExitChoice : decisions, context, result);
      }
    }
    for (Block block : entered) {
      for (Value argument : block.arguments()) {
        if (carried.hasAlternatives(argument) && !carried.isInvariant(argument)) {
          affectArgument(withExitChoice, argument);
        }
      }
    }
  }

  private void affectArgument(int decisions, Value argument) {
    if (callees.contains(argument.owner())) {
      control.enterCallee(context, op, decisions, contextInside(argument.owner()).node(argument));
    } else {
      control.affect(decisions, context, argument);
    }
  }

  private int exitChoice() {
    IntArrayList parts = new IntArrayList();
    for (Block block : entered) {
      Op holder = block.owner();
      parts.add(seenFromOp(holder, control.exitChoice(contextInside(holder), block.region())));
    }
    return control.union(parts);
  }

  private int ownDecisions() {
    boolean steers = !entered.isEmpty() && !op.has(Trait.CALL);
    IntArrayList conditions = steers ? operandsRead(index, context, op) : new IntArrayList();
    IntArrayList parts = new IntArrayList();
    Set<Value> seen = new HashSet<>();
    for (Jump jump : flow.jumps()) {
      if (jump.guard() instanceof Guard.Test test && seen.add(test.value())) {
        if (jump.source() == op || op.operands().contains(test.value())) {
          conditions.add(context.node(test.value()));
        } else {
          parts.add(decisionOfTerminator(jump.source(), test.value()));
        }
      }
    }
    if (conditions.notEmpty()) {
      parts.add(control.decide(context, op, conditions));
    }
    for (Flow.UnknownExit exit : flow.unknownExits()) {
      Op holder = exit.terminator().block().owner();
      int unknown = ofUnknown(index, control, contextInside(holder), exit.terminator());
      parts.add(seenFromOp(holder, unknown));
    }
    return control.union(parts);
  }

  private int decisionOfTerminator(Op terminator, Value condition) {
    Op holder = terminator.block().owner();
    CallContext inside = contextInside(holder);
    IntArrayList tested = IntArrayList.newListWith(inside.node(condition));
    return seenFromOp(holder, control.decide(inside, terminator, tested));
  }

  private int seenFromOp(Op holder, int decisions) {
    return callees.contains(holder) ? control.leaveCallee(context, op, decisions) : decisions;
  }

  private CallContext contextInside(Op holder) {
    return callees.contains(holder) ? index.calleeContext(context, op, holder) : context;
  }
}
