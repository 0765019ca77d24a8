package dev.settle.properties.reference;

import dev.settle.graph.Attribute;
import dev.settle.graph.Block;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Trait;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Edges;
import dev.settle.graph.flow.FlowTable;
import dev.settle.graph.flow.Guard;
import dev.settle.graph.flow.OpFlow;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What the flow table says of one op in one calling context. */
final class OpInstance implements Edges {
  final InContext<Op> site;
  final List<GuardedEdge> edges = new ArrayList<>();
  final List<Func> callees = new ArrayList<>();
  final List<InContext<Use>> alsoRead = new ArrayList<>();
  final List<Block> graphs = new ArrayList<>();

  /** The functions that the op names without calling them. */
  final List<Attribute.Symbol> mentions;

  /** The edges that no flow declares. They carry nothing, as values pass through a hub. */
  final List<GuardedEdge> assumedEdges = new ArrayList<>();

  /** The unknown terminators directly in the regions and callees of an op with a flow. */
  final List<InContext<Op>> unknownExits = new ArrayList<>();

  final boolean hasFlow;
  Optional<List<Use>> sufficient = Optional.empty();
  boolean callsUnseenCode;
  boolean isParallel;
  private final int contextDepth;
  private final boolean withinFunctions;

  OpInstance(InContext<Op> site, int contextDepth, boolean withinFunctions) {
    this.site = site;
    this.contextDepth = contextDepth;
    this.withinFunctions = withinFunctions;
    Op op = site.item();
    mentions = new ArrayList<>(op.attributes().symbols());
    Optional<OpFlow> flow = FlowTable.of(op.graph()).get(op);
    hasFlow = flow.isPresent();
    if (flow.isPresent()) {
      flow.get().describe(op, this);
      replaceEdgesFromUnknownExits();
    } else if (!op.has(Trait.FUNCTION)) {
      op.successors().forEach(block -> assumeEdge(site, site.with(block)));
      regionEntries().forEach(entry -> assumeEdge(site, entry));
    }
  }

  private void replaceEdgesFromUnknownExits() {
    UnknownFlow.unknownTerminatorsIn(site.item())
        .forEach(exit -> unknownExits.add(site.with(exit)));
    for (Func callee : callees) {
      UnknownFlow.unknownTerminatorsIn(callee.op())
          .forEach(exit -> unknownExits.add(inCallee(exit)));
    }
    for (InContext<Op> exit : unknownExits) {
      edges.removeIf(edge -> edge.from.item() == exit.item());
      reentries().forEach(entry -> assumeEdge(exit, entry));
    }
  }

  private void assumeEdge(InContext<Op> from, InContext<Block> to) {
    assumedEdges.add(new GuardedEdge(site, from, Optional.of(to), Guard.ALWAYS));
  }

  /** Returns the entry block of each of the op's regions. */
  List<InContext<Block>> regionEntries() {
    return UnknownFlow.entriesOf(site.item()).stream().map(site::with).toList();
  }

  /** Returns the blocks that an unknown exit may go on to. A call does not run its callee again. */
  List<InContext<Block>> reentries() {
    if (site.item().has(Trait.CALL)) {
      return List.of();
    }
    List<InContext<Block>> entries = new ArrayList<>(regionEntries());
    callees.forEach(callee -> entries.add(inCallee(callee.entry())));
    return entries;
  }

  /** Returns the results that are no control edges. */
  List<InContext<Value>> dataResults() {
    return site.item().results().stream()
        .filter(result -> !result.type().isControl())
        .map(site::with)
        .toList();
  }

  /** Places something that belongs to a function which this op calls. */
  <X> InContext<X> inCallee(X item) {
    List<Op> calls = new ArrayList<>(site.context());
    calls.add(site.item());
    return new InContext<>(
        calls.subList(Math.max(0, calls.size() - contextDepth), calls.size()), item);
  }

  private InContext<Op> place(Op op) {
    return op.isReturn() && isCallee(op.block().owner()) ? inCallee(op) : site.with(op);
  }

  private boolean isCallee(Op function) {
    return callees.stream().anyMatch(callee -> callee.op() == function);
  }

  @Override
  public Edge enter(Op from, Block to, Guard when) {
    InContext<Block> block = isCallee(to.owner()) ? inCallee(to) : site.with(to);
    return add(new GuardedEdge(site, place(from), Optional.of(block), when));
  }

  @Override
  public Edge leave(Op from, Guard when) {
    return add(new GuardedEdge(site, place(from), Optional.empty(), when));
  }

  private Edge add(GuardedEdge edge) {
    edges.add(edge);
    return edge;
  }

  @Override
  public Optional<Func> callee(Attribute.Symbol symbol) {
    mentions.removeIf(symbol::equals);
    Optional<Func> callee =
        Func.resolve(site.item(), symbol).filter(found -> found.hasBody() && !withinFunctions);
    callee.ifPresent(callees::add);
    callsUnseenCode |= callee.isEmpty();
    return callee;
  }

  @Override
  public void callsUnseenCode() {
    callsUnseenCode = true;
  }

  @Override
  public void alsoReads(List<Use> operands) {
    operands.forEach(use -> alsoRead.add(place(use.user()).with(use)));
  }

  @Override
  public void runsOnArrival(Block block) {
    graphs.add(block);
  }

  @Override
  public void runsInParallel() {
    isParallel = true;
  }

  @Override
  public void needsAnyOf(List<Use> operands) {
    sufficient = Optional.of(operands);
  }
}
