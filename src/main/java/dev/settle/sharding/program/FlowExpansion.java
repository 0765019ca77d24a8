package dev.settle.sharding.program;

import static java.util.Objects.requireNonNull;

import dev.settle.graph.Value;
import dev.settle.graph.sharding.ShardingRole;
import dev.settle.graph.sharding.ShardingRule;
import dev.settle.lattice.sharding.Sharding;
import dev.settle.sharding.program.DraftOp.Place;
import dev.settle.sharding.program.DraftOp.Scope;
import dev.settle.sharding.program.DraftValue.Use;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Makes one copy of a loop, branch, call or manual computation, with its bodies and its edges. */
final class FlowExpansion {
  private final Expansion expansion;
  private final Node node;
  private final EdgePlan plan;
  private final DraftOp flow;
  private final Frame outer;
  private final Frame inner;
  private final Place end;
  private final DraftOp[] edges;

  FlowExpansion(Expansion expansion, Node node, DraftOp flow, Frame frame, Place end) {
    this.expansion = expansion;
    this.node = node;
    this.plan = requireNonNull(node.edges);
    this.flow = flow;
    this.outer = frame;
    this.inner = isCall() ? expansion.enter(frame, node) : frame;
    this.end = end;
    this.edges = new DraftOp[plan.edges().size()];
  }

  /** Returns the values that stand for the op's results. */
  DraftValue[] expand(DraftValue[] operands) {
    if (node.role == ShardingRole.MANUAL_COMPUTATION) {
      flow.manualAxes = expansion.templates.annotations.manualAxes(node.op);
    }
    for (EdgePlan.Edge edge : plan.edges()) {
      edges[edge.number] = newEdge(edge);
    }
    connect(flow, operands);
    if (isCall()) {
      Template callee = inner.path.template();
      expandBody(callee.body, callee.function.arguments());
    }
    for (int i = 0; i < node.bodies.size(); i++) {
      expandBody(node.bodies.get(i), node.op.region(i).entry().arguments());
    }
    return placeResults();
  }

  private boolean isCall() {
    return node.call >= 0;
  }

  private DraftOp newEdge(EdgePlan.Edge planned) {
    Value owner = planned.owner();
    boolean enters = owner instanceof Value.Argument;
    int sources = planned.sources.size();
    ShardingRule rule = expansion.draft.rules.identity(owner.type(), sources, 1);
    DraftOp edge = new DraftOp(OpInstance.Kind.EDGE, node.op, ShardingRole.OTHER, rule, flow.scope);
    DraftValue target = expansion.newValue(enters ? inner : outer, localOf(owner), edge);
    edge.operands = new Use[sources];
    edge.results = new DraftValue[] {target};
    edge.entersRegion = enters;
    if (node.role == ShardingRole.MANUAL_COMPUTATION && target.annotation != null) {
      Sharding border = ManualAxes.barUnused(target.annotation, flow.manualAxes);
      edge.manualAxes = flow.manualAxes;
      edge.border = border;
      target.annotation = enters ? ManualAxes.hide(border, flow.manualAxes) : border;
      if (enters) {
        expansion.draft.directives.add(edge);
      }
    }
    if (reversesUses(enters)) {
      expansion.draft.reversed.add(target);
    }
    return edge;
  }

  /**
   * Returns whether Shardy ends up with the uses of an edge's target in reverse. Moving them to the
   * edge reverses them, and cloning the function afterwards puts them back. The edges of calls are
   * added after the cloning, and the uses of a call's results are moved twice.
   */
  private boolean reversesUses(boolean enters) {
    return isCall() ? enters : outer.isOriginal;
  }

  private void expandBody(List<Node> body, List<Value> arguments) {
    Scope scope = new Scope(inner.path, flow);
    Place start = end.addBefore(scope);
    List<DraftValue> bound = new ArrayList<>(arguments.size());
    for (Value argument : arguments) {
      DraftValue value = bindArgument(argument, start);
      inner.values[localOf(argument)] = value;
      bound.add(value);
    }
    if (isCall()) {
      Draft.annotateAlike(bound);
    }
    Node last = expansion.expandBody(body, inner, scope, end);
    connect(expansion.add(last, scope, end), expansion.read(last, inner));
  }

  private DraftValue bindArgument(Value argument, Place start) {
    EdgePlan.Edge planned = plan.defining(argument);
    if (planned != null && planned.owner().equals(argument)) {
      return place(edges[planned.number], start.scope);
    }
    int local = localOf(argument);
    DraftValue value =
        planned == null
            ? expansion.newValue(inner, local, flow)
            : expansion.draft.newLoopArgument(edges[planned.number].results[0], inner.path, local);
    value.anchor = start;
    return value;
  }

  /** Gives each operand of the flow op or of a terminator to its edge, or else to the op itself. */
  private void connect(DraftOp holder, DraftValue[] operands) {
    List<Use> own = new ArrayList<>();
    for (int i = 0; i < operands.length; i++) {
      EdgePlan.Edge planned = plan.reading(holder.op.input(i));
      if (planned == null) {
        own.add(new Use(operands[i], holder, holder));
      } else {
        DraftOp edge = edges[planned.number];
        int position = planned.sources.indexOf(holder.op.input(i));
        edge.operands[position] = new Use(operands[i], edge, holder);
      }
    }
    holder.operands = own.toArray(new Use[0]);
  }

  private DraftValue[] placeResults() {
    DraftValue[] results = new DraftValue[node.results.length];
    List<DraftValue> own = new ArrayList<>();
    for (int i = 0; i < results.length; i++) {
      EdgePlan.Edge planned = plan.defining(node.op.result(i));
      if (planned == null) {
        results[i] = expansion.newValue(outer, node.results[i], flow);
        results[i].anchor = end.addBefore(flow.scope);
        own.add(results[i]);
      } else {
        results[i] = place(edges[planned.number], flow.scope);
      }
    }
    flow.results = own.toArray(new DraftValue[0]);
    Draft.annotateAlike(Arrays.asList(results));
    return results;
  }

  private DraftValue place(DraftOp edge, Scope scope) {
    edge.moveTo(end.addBefore(scope));
    edge.results[0].anchor = edge.place;
    return edge.results[0];
  }

  private int localOf(Value value) {
    return expansion.templates.localOf(value);
  }
}
