package dev.settle.properties.reference;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Boundary;
import dev.settle.dataflow.Direction;
import dev.settle.dataflow.Link;
import dev.settle.graph.Block;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Guard;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A graph's dataflow problem as plain lists of constraints. It reads the same flow table as the
 * solver, and shares no code with it.
 */
public final class ConstraintSystem {
  final OpGraph graph;
  final Map<InContext<Op>, OpInstance> instances = new LinkedHashMap<>();
  final Set<InContext<Block>> entryPoints = new LinkedHashSet<>();
  private final List<Constraint> forward = new ArrayList<>();
  private final List<Constraint> backward = new ArrayList<>();
  private final Set<InContext<Use>> carriedOperands = new HashSet<>();
  private final Set<InContext<Value>> carriedOutputs = new HashSet<>();
  private final Set<InContext<Op>> branches = new HashSet<>();

  /** Lists the constraints of a graph, keeping callers apart {@code contextDepth} calls deep. */
  public ConstraintSystem(OpGraph graph, int contextDepth, boolean withinFunctions) {
    this.graph = graph;
    Deque<InContext<Op>> pending = new ArrayDeque<>();
    graph.ops().forEach(op -> pending.add(new InContext<>(List.of(), op)));
    while (!pending.isEmpty()) {
      InContext<Op> site = pending.removeFirst();
      if (!instances.containsKey(site)) {
        OpInstance instance = new OpInstance(site, contextDepth, withinFunctions);
        instances.put(site, instance);
        instance.callees.forEach(
            callee ->
                callee.op().preOrder().stream()
                    .skip(1)
                    .forEach(op -> pending.add(instance.inCallee(op))));
      }
    }
    for (OpInstance instance : instances.values()) {
      Op op = instance.site.item();
      Func.of(op)
          .filter(function -> function.isPublic() || withinFunctions)
          .ifPresent(this::addEntryPoint);
      instance.mentions.forEach(symbol -> Func.resolve(op, symbol).ifPresent(this::addEntryPoint));
      instance.edges.forEach(edge -> addLinks(instance, edge));
      if (instance.isUnknown) {
        addUnseenRegions(instance);
      }
    }
    instances.values().forEach(this::settleWhatIsCarried);
    instances.values().forEach(this::addTransfers);
  }

  List<Constraint> constraints(Direction direction) {
    return direction == Direction.FORWARD ? forward : backward;
  }

  /** Returns the constraints that give facts to an analysis, which may leave control edges out. */
  public List<Constraint> constraints(Analysis<?> analysis) {
    return constraints(analysis.direction()).stream()
        .filter(
            constraint ->
                analysis.followsControlEdges() || !constraint.target().item().type().isControl())
        .toList();
  }

  /** Returns every flow edge, once for each context. */
  public List<GuardedEdge> edges() {
    return instances.values().stream().flatMap(instance -> instance.edges.stream()).toList();
  }

  private void addEntryPoint(Func function) {
    if (function.hasBody() && entryPoints.add(new InContext<>(List.of(), function.entry()))) {
      function
          .arguments()
          .forEach(argument -> addIncoming(argument, new InContext<>(List.of(), function.entry())));
      for (Op exit : function.returns()) {
        addOutgoing(new InContext<>(List.of(), exit));
        exit.inputs().forEach(use -> carriedOperands.add(new InContext<>(List.of(), use)));
      }
    }
  }

  private void addUnseenRegions(OpInstance instance) {
    InContext<Op> site = instance.site;
    addOutgoing(site);
    site.item().results().forEach(result -> addIncoming(result, site));
    for (GuardedEdge edge : instance.edges) {
      edge.to.orElseThrow().item().arguments().forEach(argument -> addIncoming(argument, site));
    }
    site.item()
        .regions()
        .forEach(region -> region.exits().forEach(exit -> addOutgoing(site.with(exit))));
  }

  private void addIncoming(Value value, InContext<?> gate) {
    forward.add(new Constraint.OfBoundary(new Boundary(value, Optional.empty()), gate));
  }

  private void addOutgoing(InContext<Op> user) {
    for (Use use : user.item().inputs()) {
      backward.add(new Constraint.OfBoundary(new Boundary(use.value(), Optional.of(use)), user));
    }
  }

  private void addLinks(OpInstance instance, GuardedEdge edge) {
    boolean steers = edge.to.isPresent() || edge.guard instanceof Guard.Test;
    if (steers && !instance.isUnknown && !instance.callsUnseenCode) {
      branches.add(edge.from);
    }
    for (Link link : edge.links) {
      forward.add(new Constraint.OfLink(edge, link, edge.source(link), edge.target(link)));
      backward.add(new Constraint.OfLink(edge, link, edge.target(link), edge.source(link)));
      link.use().ifPresent(use -> carriedOperands.add(edge.from.with(use)));
      if (link.target().owner() == instance.site.item()) {
        carriedOutputs.add(edge.target(link));
      }
    }
  }

  /** A call's results come from its callees. If one is unseen, the transfer function sees all. */
  private void settleWhatIsCarried(OpInstance instance) {
    InContext<Op> site = instance.site;
    instance.alsoRead.forEach(carriedOperands::remove);
    if (instance.callsUnseenCode) {
      site.item().inputs().forEach(use -> carriedOperands.remove(site.with(use)));
      site.item().results().forEach(result -> carriedOutputs.remove(site.with(result)));
    } else if (!instance.callees.isEmpty()) {
      site.item().results().stream()
          .filter(result -> !result.type().isControl())
          .forEach(result -> carriedOutputs.add(site.with(result)));
    }
  }

  private void addTransfers(OpInstance instance) {
    InContext<Op> site = instance.site;
    Op op = site.item();
    List<InContext<Value>> operands = op.operands().stream().map(site::with).toList();
    List<InContext<Value>> outputs = outputs(instance).map(site::with).toList();
    List<Use> ownUses =
        op.inputs().stream().filter(use -> !carriedOperands.contains(site.with(use))).toList();
    List<InContext<Value>> ownOperands =
        ownUses.stream().map(use -> site.with(use.value())).toList();
    List<InContext<Value>> ownOutputs =
        outputs.stream().filter(output -> !carriedOutputs.contains(output)).toList();
    boolean isBranch = branches.contains(site);
    for (InContext<Value> output : ownOutputs) {
      forward.add(
          new Constraint.OfTransfer(
              site, outputs.indexOf(output), output, operands, ownOperands, isBranch));
    }
    for (Use use : ownUses) {
      backward.add(
          new Constraint.OfTransfer(
              site, use.index(), site.with(use.value()), outputs, ownOutputs, isBranch));
    }
  }

  private static Stream<Value> outputs(OpInstance instance) {
    Op op = instance.site.item();
    Stream<Value> arguments =
        op.regions().stream()
            .filter(region -> instance.hasFlow && !region.isEmpty())
            .flatMap(region -> region.entry().arguments().stream());
    return Stream.concat(op.results().stream(), arguments);
  }
}
