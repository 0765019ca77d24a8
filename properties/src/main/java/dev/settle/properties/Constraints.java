package dev.settle.properties;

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
 * A graph's dataflow problem as plain lists of rules. It reads the same flow table as the solver,
 * and shares no code with it.
 */
final class Constraints {
  final OpGraph graph;
  final Map<At<Op>, OpEdges> sites = new LinkedHashMap<>();
  final Set<At<Block>> entryPoints = new LinkedHashSet<>();
  private final List<Rule> forward = new ArrayList<>();
  private final List<Rule> backward = new ArrayList<>();
  private final Set<At<Use>> carriedOperands = new HashSet<>();
  private final Set<At<Value>> carriedOutputs = new HashSet<>();
  private final Set<At<Op>> branches = new HashSet<>();

  Constraints(OpGraph graph, Setup setup) {
    this.graph = graph;
    Deque<At<Op>> pending = new ArrayDeque<>();
    graph.ops().forEach(op -> pending.add(new At<>(List.of(), op)));
    while (!pending.isEmpty()) {
      At<Op> site = pending.removeFirst();
      if (!sites.containsKey(site)) {
        OpEdges edges = new OpEdges(site, setup);
        sites.put(site, edges);
        edges.callees.forEach(
            callee ->
                callee.op().preOrder().stream()
                    .skip(1)
                    .forEach(op -> pending.add(edges.inCallee(op))));
      }
    }
    for (OpEdges edges : sites.values()) {
      Op op = edges.site.item();
      Func.of(op)
          .filter(function -> function.isPublic() || setup.withinFunctions())
          .ifPresent(this::addEntryPoint);
      edges.mentions.forEach(symbol -> Func.resolve(op, symbol).ifPresent(this::addEntryPoint));
      edges.passages.forEach(passage -> addLinks(edges, passage));
      if (edges.isUnknown) {
        addUnseenRegions(edges);
      }
    }
    sites.values().forEach(this::settleWhatIsCarried);
    sites.values().forEach(this::addTransfers);
  }

  List<Rule> rules(Direction direction) {
    return direction == Direction.FORWARD ? forward : backward;
  }

  /** Returns the rules that give facts to an analysis, which may leave control edges out. */
  List<Rule> rules(Analysis<?> analysis) {
    return rules(analysis.direction()).stream()
        .filter(rule -> analysis.followsControlEdges() || !rule.target().item().type().isControl())
        .toList();
  }

  private void addEntryPoint(Func function) {
    if (function.hasBody() && entryPoints.add(new At<>(List.of(), function.entry()))) {
      function
          .arguments()
          .forEach(argument -> addIncoming(argument, new At<>(List.of(), function.entry())));
      for (Op exit : function.returns()) {
        addOutgoing(new At<>(List.of(), exit));
        exit.inputs().forEach(use -> carriedOperands.add(new At<>(List.of(), use)));
      }
    }
  }

  private void addUnseenRegions(OpEdges edges) {
    At<Op> site = edges.site;
    addOutgoing(site);
    site.item().results().forEach(result -> addIncoming(result, site));
    for (Passage passage : edges.passages) {
      passage.to.orElseThrow().item().arguments().forEach(argument -> addIncoming(argument, site));
    }
    site.item()
        .regions()
        .forEach(region -> region.exits().forEach(exit -> addOutgoing(site.beside(exit))));
  }

  private void addIncoming(Value value, At<?> gate) {
    forward.add(new Rule.Unseen(new Boundary(value, Optional.empty()), gate));
  }

  private void addOutgoing(At<Op> user) {
    for (Use use : user.item().inputs()) {
      backward.add(new Rule.Unseen(new Boundary(use.value(), Optional.of(use)), user));
    }
  }

  private void addLinks(OpEdges edges, Passage passage) {
    boolean steers = passage.to.isPresent() || passage.guard instanceof Guard.Test;
    if (steers && !edges.isUnknown && !edges.callsUnseenCode) {
      branches.add(passage.from);
    }
    for (Link link : passage.links) {
      forward.add(new Rule.Carried(passage, link, passage.source(link), passage.target(link)));
      backward.add(new Rule.Carried(passage, link, passage.target(link), passage.source(link)));
      link.use().ifPresent(use -> carriedOperands.add(passage.from.beside(use)));
      if (link.target().owner() == edges.site.item()) {
        carriedOutputs.add(passage.target(link));
      }
    }
  }

  /** A call's results come from its callees. If one is unseen, the transfer function sees all. */
  private void settleWhatIsCarried(OpEdges edges) {
    At<Op> site = edges.site;
    edges.alsoRead.forEach(carriedOperands::remove);
    if (edges.callsUnseenCode) {
      site.item().inputs().forEach(use -> carriedOperands.remove(site.beside(use)));
      site.item().results().forEach(result -> carriedOutputs.remove(site.beside(result)));
    } else if (!edges.callees.isEmpty()) {
      site.item().results().stream()
          .filter(result -> !result.type().isControl())
          .forEach(result -> carriedOutputs.add(site.beside(result)));
    }
  }

  private void addTransfers(OpEdges edges) {
    At<Op> site = edges.site;
    Op op = site.item();
    List<At<Value>> operands = op.operands().stream().map(site::beside).toList();
    List<At<Value>> outputs = outputs(edges).map(site::beside).toList();
    List<Use> ownUses =
        op.inputs().stream().filter(use -> !carriedOperands.contains(site.beside(use))).toList();
    List<At<Value>> ownOperands = ownUses.stream().map(use -> site.beside(use.value())).toList();
    List<At<Value>> ownOutputs =
        outputs.stream().filter(output -> !carriedOutputs.contains(output)).toList();
    boolean isBranch = branches.contains(site);
    for (At<Value> output : ownOutputs) {
      forward.add(
          new Rule.Computed(
              site, outputs.indexOf(output), output, operands, ownOperands, isBranch));
    }
    for (Use use : ownUses) {
      backward.add(
          new Rule.Computed(
              site, use.index(), site.beside(use.value()), outputs, ownOutputs, isBranch));
    }
  }

  private static Stream<Value> outputs(OpEdges edges) {
    Op op = edges.site.item();
    Stream<Value> arguments =
        op.regions().stream()
            .filter(region -> edges.hasFlow && !region.isEmpty())
            .flatMap(region -> region.entry().arguments().stream());
    return Stream.concat(op.results().stream(), arguments);
  }
}
