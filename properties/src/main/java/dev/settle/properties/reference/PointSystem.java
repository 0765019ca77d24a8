package dev.settle.properties.reference;

import dev.settle.dataflow.DenseAnalysis;
import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.Trait;
import dev.settle.graph.flow.FlowEdge;
import dev.settle.graph.flow.Guard;
import dev.settle.properties.reference.Point.Side;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/**
 * A dense problem as a plain list of edges between program points, in the order of execution. It
 * does not cover code whose ops run in no fixed order.
 */
public final class PointSystem<T> {
  /**
   * One inequality between two points. At a boundary, one of them is missing.
   *
   * @param op the op to name in a message
   */
  public record Edge<T>(
      Op op,
      Optional<Point> from,
      Optional<Point> to,
      Predicate<Reachability> isOpen,
      BiFunction<T, Reads, T> function) {}

  private final ConstraintSystem system;
  private final DenseAnalysis<T> analysis;
  private final List<Edge<T>> edges = new ArrayList<>();

  /** Lists the edges of an analysis. */
  public PointSystem(ConstraintSystem system, DenseAnalysis<T> analysis) {
    this.system = system;
    this.analysis = analysis;
    system.instances.values().forEach(this::add);
  }

  /** Returns every edge, once for each context. */
  public List<Edge<T>> edges() {
    return edges;
  }

  private void add(OpInstance instance) {
    InContext<Op> site = instance.site;
    Op op = site.item();
    if (op.parent().isPresent()) {
      Point previous =
          op.previous()
              .map(one -> new Point(Side.AFTER, site.with(one)))
              .orElse(new Point(Side.ENTRY, site.with(op.block())));
      copy(op, previous, new Point(Side.BEFORE, site), reach -> true);
    }
    if (op.has(Trait.FUNCTION) || op.has(Trait.SYMBOL_TABLE)) {
      copy(op, new Point(Side.BEFORE, site), new Point(Side.AFTER, site), reach -> true);
      addBoundaries(site);
      return;
    }
    boolean isUnknown = system.hasHub(site);
    List<Op> mayCall =
        isUnknown && analysis.followsCalls() ? system.possibleCallees(op) : List.of();
    boolean calls = !mayCall.isEmpty() || (analysis.followsCalls() && !instance.callees.isEmpty());
    boolean runsCode = calls || (!op.regions().isEmpty() && (isUnknown || instance.hasFlow));
    boolean isUnseen = isUnknown || (analysis.followsCalls() && instance.callsUnseenCode);
    Point returned = new Point(Side.RETURNED, site);
    Predicate<Reachability> runs = reach -> reach.has(site);
    if (isUnseen || !runsCode) {
      copy(op, new Point(Side.BEFORE, site), returned, runs);
    }
    if (isUnseen) {
      addBoundary(op, Optional.empty(), Optional.of(returned), runs);
      addBoundary(op, Optional.of(returned), Optional.empty(), runs);
    }
    add(
        op,
        returned,
        new Point(Side.AFTER, site),
        runs,
        (fact, reads) ->
            analysis.transfer().apply(op, fact, new PointInputs(site, runsCode, reads)));
    instance.edges.forEach(edge -> addJump(edge, runsCode));
    instance.assumedEdges.forEach(edge -> addJump(edge, runsCode));
    for (InContext<Op> exit : instance.unknownExits) {
      addJump(
          new GuardedEdge(site, exit, Optional.empty(), Guard.ALWAYS),
          runsCode,
          reach -> reach.has(site) && reach.has(exit));
    }
    for (Block exit : runsCode ? exitsOf(op) : List.<Block>of()) {
      if (instance.edges.stream()
          .noneMatch(edge -> exit.last().equals(Optional.of(edge.from.item())))) {
        copy(op, endOf(site.with(exit)), returned, reach -> reach.has(site.with(exit)));
      }
    }
    for (Op callee : mayCall) {
      UnknownFlow.entriesOf(callee)
          .forEach(entry -> copy(op, returned, new Point(Side.ENTRY, outermost(entry)), runs));
      exitsOf(callee).forEach(exit -> copy(op, endOf(outermost(exit)), returned, runs));
    }
  }

  private void addJump(GuardedEdge edge, boolean runsCode) {
    addJump(edge, runsCode, reach -> reach.isOpen(edge));
  }

  private void addJump(GuardedEdge edge, boolean runsCode, Predicate<Reachability> isOpen) {
    Op owner = edge.owner.item();
    Op from = edge.from.item();
    Optional<Block> target = edge.to.map(InContext::item);
    boolean leavesFunction = from != owner && from.block().owner().has(Trait.FUNCTION);
    boolean entersFunction =
        target.filter(to -> to.isEntry() && to.owner().has(Trait.FUNCTION)).isPresent();
    if ((target.isEmpty() && !runsCode)
        || (!analysis.followsCalls() && (leavesFunction || entersFunction))) {
      return;
    }
    Side start = Side.AFTER;
    if (from == owner && runsCode && target.filter(from.successors()::contains).isEmpty()) {
      start = system.hasHub(edge.owner) ? Side.RETURNED : Side.BEFORE;
    }
    List<FlowEdge.Carry> carries =
        edge.links.stream()
            .map(
                link ->
                    new FlowEdge.Carry(from, link.use(), link.source(), link.target(), edge.guard))
            .toList();
    FlowEdge.Jump jump =
        new FlowEdge.Jump(
            owner, from, target.isPresent() ? target.get() : owner, edge.guard, carries);
    Point end =
        edge.to
            .map(block -> new Point(Side.ENTRY, block))
            .orElse(new Point(Side.RETURNED, edge.owner));
    add(
        from,
        new Point(start, edge.from),
        end,
        isOpen,
        (fact, reads) -> analysis.jumpTransfer().apply(jump, fact));
  }

  private void addBoundaries(InContext<Op> site) {
    Op op = site.item();
    for (Block entry : UnknownFlow.entriesOf(op)) {
      if (op.has(Trait.SYMBOL_TABLE)
          || system.entryPoints.contains(site.with(entry))
          || !analysis.followsCalls()) {
        // Without calls, a function starts afresh in each context that has it.
        for (InContext<Block> start : system.copiesOf(entry, !analysis.followsCalls())) {
          addBoundary(
              op,
              Optional.empty(),
              Optional.of(new Point(Side.ENTRY, start)),
              reach -> reach.has(start));
          for (Block exit : exitsOf(op)) {
            addBoundary(
                op,
                Optional.of(endOf(start.with(exit))),
                Optional.empty(),
                reach -> reach.has(start.with(exit)));
          }
        }
      }
    }
  }

  /** Returns the blocks of an op's regions that do not surely go on to another. */
  private static List<Block> exitsOf(Op op) {
    return op.regions().stream()
        .flatMap(region -> region.blocks().stream())
        .filter(
            block ->
                block
                    .last()
                    .filter(last -> last.isRegistered() && !last.successors().isEmpty())
                    .isEmpty())
        .toList();
  }

  private static Point endOf(InContext<Block> block) {
    return block
        .item()
        .last()
        .map(last -> new Point(Side.AFTER, block.with(last)))
        .orElse(new Point(Side.ENTRY, block));
  }

  private static InContext<Block> outermost(Block block) {
    return new InContext<>(List.of(), block);
  }

  private void addBoundary(
      Op op, Optional<Point> from, Optional<Point> to, Predicate<Reachability> isOpen) {
    edges.add(new Edge<>(op, from, to, isOpen, (fact, reads) -> analysis.factAt(op)));
  }

  private void copy(Op op, Point from, Point to, Predicate<Reachability> isOpen) {
    add(op, from, to, isOpen, (fact, reads) -> fact);
  }

  private void add(
      Op op,
      Point from,
      Point to,
      Predicate<Reachability> isOpen,
      BiFunction<T, Reads, T> function) {
    edges.add(new Edge<>(op, Optional.of(from), Optional.of(to), isOpen, function));
  }
}
