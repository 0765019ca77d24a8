package dev.settle.properties.reference;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Direction;
import dev.settle.dataflow.Link;
import dev.settle.dataflow.Merging;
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
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.collections.api.bag.Bag;
import org.eclipse.collections.api.factory.Bags;
import org.jspecify.annotations.Nullable;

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
  private final List<Constraint> bothWays = new ArrayList<>();
  private final Set<InContext<Use>> carriedOperands = new HashSet<>();
  private final Set<InContext<Value>> carriedOutputs = new HashSet<>();
  private final Set<InContext<Op>> branches = new HashSet<>();
  private final Map<InContext<Op>, Hub> hubs = new LinkedHashMap<>();
  private final boolean withinFunctions;
  private final int deepestCall;
  private @Nullable PassedGuards guards;

  /** Lists the constraints of a graph, keeping callers apart {@code contextDepth} calls deep. */
  public ConstraintSystem(OpGraph graph, int contextDepth, boolean withinFunctions) {
    this(graph, contextDepth, withinFunctions, Integer.MAX_VALUE);
  }

  /** Lists the constraints of only the paths through known calls, at most {@code depth} deep. */
  public static ConstraintSystem cutAt(OpGraph graph, int depth) {
    return new ConstraintSystem(graph, depth, false, depth);
  }

  private ConstraintSystem(
      OpGraph graph, int contextDepth, boolean withinFunctions, int deepestCall) {
    this.deepestCall = deepestCall;
    this.withinFunctions = withinFunctions;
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
    }
    addHubs(withinFunctions || deepestCall < Integer.MAX_VALUE);
    instances.values().forEach(this::settleWhatIsCarried);
    instances.values().forEach(this::addTransfers);
    Stream.concat(forward.stream(), backward.stream())
        .filter(constraint -> !(constraint instanceof Constraint.OfHub))
        .forEach(bothWays::add);
  }

  /** Returns whether an op would make a call that is too deep. */
  boolean isCut(OpInstance instance) {
    return !instance.callees.isEmpty() && instance.site.context().size() >= deepestCall;
  }

  /** Returns whether an op of unknown flow may call a function. */
  public boolean hasUnknownCalls() {
    return graph.ops().stream()
        .anyMatch(op -> !UnknownFlow.hasFlow(op) && !UnknownFlow.possibleCallees(op).isEmpty());
  }

  boolean hasHub(InContext<Op> site) {
    return hubs.containsKey(site);
  }

  List<Op> possibleCallees(Op op) {
    return withinFunctions ? List.of() : UnknownFlow.possibleCallees(op);
  }

  /** Returns a block in each context that has it, or else in the empty one alone. */
  List<InContext<Block>> copiesOf(Block block, boolean inEveryContext) {
    return instances.keySet().stream()
        .filter(site -> block.first().equals(Optional.of(site.item())))
        .filter(site -> inEveryContext || site.context().isEmpty())
        .map(site -> site.with(block))
        .toList();
  }

  /** Returns whether some ops run in no fixed order. */
  boolean hasConcurrency() {
    return instances.values().stream().anyMatch(one -> one.isParallel || !one.graphs.isEmpty());
  }

  PassedGuards guards() {
    if (guards == null) {
      guards = new PassedGuards(graph, instances.values());
    }
    return guards;
  }

  List<Constraint> constraints(Direction direction) {
    return switch (direction) {
      case FORWARD -> forward;
      case BACKWARD -> backward;
      case BOTH -> bothWays;
    };
  }

  /** Returns the constraints that give facts to an analysis, which may leave control edges out. */
  public List<Constraint> constraints(Analysis<?> analysis) {
    return constraints(analysis.direction()).stream()
        .filter(
            constraint ->
                analysis.followsControlEdges() || !constraint.target().item().type().isControl())
        .toList();
  }

  /** Returns those of an analysis's constraints that apply, as far as control gets. */
  public List<Constraint> openConstraints(Analysis<?> analysis, Reachability reachability) {
    boolean hasStart = analysis.merging().flatMap(Merging::start).isPresent();
    Bag<InContext<Value>> waysIn =
        Bags.mutable.fromStream(
            hasStart ? forward.stream().map(Constraint::target) : Stream.empty());
    List<Constraint> open = new ArrayList<>();
    for (Constraint constraint : constraints(analysis)) {
      if (constraint.isOpen(reachability)) {
        Constraint restricted = constraint.restrictedTo(reachability);
        boolean isLinkIn =
            constraint.way() == Direction.FORWARD && constraint.carrier().isPresent();
        boolean meetsOthers = isLinkIn && waysIn.occurrencesOf(constraint.target()) > 1;
        open.add(meetsOthers ? new Constraint.AtMerge(restricted) : restricted);
      }
    }
    return open;
  }

  /** Returns the open constraints, with each set of a two-way analysis's alternatives as one. */
  public List<Constraint> demands(Analysis<?> analysis, Reachability reachability) {
    List<Constraint> open = openConstraints(analysis, reachability);
    return analysis.merging().map(merging -> Alternatives.gather(open, merging)).orElse(open);
  }

  /** Returns every declared flow edge, once for each context. */
  public List<GuardedEdge> edges() {
    return instances.values().stream().flatMap(instance -> instance.edges.stream()).toList();
  }

  private void addEntryPoint(Func function) {
    if (!function.hasBody()) {
      return;
    }
    InContext<Block> entry = new InContext<>(List.of(), function.entry());
    if (!entryPoints.add(entry)) {
      return;
    }
    for (Value argument : function.arguments()) {
      forward.add(
          Constraint.OfBoundary.incoming(new GatedValue(entry.with(argument), List.of(entry))));
    }
    for (Op exit : function.returns()) {
      for (Use use : exit.inputs()) {
        backward.add(Constraint.OfBoundary.outgoing(entry.with(use)));
        carriedOperands.add(entry.with(use));
      }
    }
  }

  private void addHubs(boolean hidesCallees) {
    for (OpInstance instance : instances.values()) {
      Hub.of(instance, hidesCallees).ifPresent(hub -> hubs.put(instance.site, hub));
    }
    for (OpInstance holder : instances.values()) {
      for (InContext<Op> exit : holder.unknownExits) {
        if (!isCut(holder)) {
          Objects.requireNonNull(hubs.get(exit)).addExitFrom(holder);
        }
      }
    }
    for (Hub hub : hubs.values()) {
      forward.addAll(hub.forward());
      backward.addAll(hub.backward());
      bothWays.addAll(hub.bothWays());
    }
  }

  private void addLinks(OpInstance instance, GuardedEdge edge) {
    boolean steers = edge.to.isPresent() || edge.guard instanceof Guard.Test;
    if (steers && !instance.callsUnseenCode) {
      branches.add(edge.from);
    }
    for (Link link : edge.links) {
      forward.add(
          new Constraint.OfLink(
              Direction.FORWARD, edge, link, edge.source(link), edge.target(link)));
      backward.add(
          new Constraint.OfLink(
              Direction.BACKWARD, edge, link, edge.target(link), edge.source(link)));
      link.use().ifPresent(use -> carriedOperands.add(edge.from.with(use)));
      if (link.target().owner() == instance.site.item()) {
        carriedOutputs.add(edge.target(link));
      }
    }
  }

  /**
   * Results come from callees and unknown exits, but the transfer function stands in for a callee
   * that is unseen.
   */
  private void settleWhatIsCarried(OpInstance instance) {
    InContext<Op> site = instance.site;
    instance.alsoRead.forEach(carriedOperands::remove);
    if (instance.callsUnseenCode) {
      site.item().inputs().forEach(use -> carriedOperands.remove(site.with(use)));
      site.item().results().forEach(result -> carriedOutputs.remove(site.with(result)));
    } else if (!instance.callees.isEmpty() || !instance.unknownExits.isEmpty()) {
      carriedOutputs.addAll(instance.dataResults());
    }
    instance.edges.forEach(
        edge -> edge.derived.forEach(output -> carriedOutputs.remove(site.with(output))));
  }

  private void addTransfers(OpInstance instance) {
    InContext<Op> site = instance.site;
    Op op = site.item();
    List<InContext<Value>> operands = op.operands().stream().map(site::with).toList();
    List<InContext<Value>> results = op.results().stream().map(site::with).toList();
    List<Use> ownUses =
        op.inputs().stream().filter(use -> !carriedOperands.contains(site.with(use))).toList();
    List<InContext<Value>> ownOperands =
        ownUses.stream().map(use -> site.with(use.value())).toList();
    List<InContext<Value>> ownOutputs =
        Stream.concat(results.stream(), regionArguments(instance))
            .filter(output -> !carriedOutputs.contains(output))
            .toList();
    boolean isBranch = branches.contains(site);
    for (InContext<Value> output : ownOutputs) {
      forward.add(
          new Constraint.OfTransfer(
              Direction.FORWARD,
              site,
              output.item().index(),
              output,
              operands,
              ownOperands,
              isBranch));
    }
    for (Use use : ownUses) {
      backward.add(
          new Constraint.OfTransfer(
              Direction.BACKWARD,
              site,
              use.index(),
              site.with(use.value()),
              results,
              ownOutputs,
              isBranch));
    }
  }

  /** The region arguments of an op with no flow are its hub's concern. */
  private static Stream<InContext<Value>> regionArguments(OpInstance instance) {
    return instance.regionEntries().stream()
        .filter(entry -> instance.hasFlow)
        .flatMap(entry -> entry.item().arguments().stream().map(entry::with));
  }
}
