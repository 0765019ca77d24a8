package dev.settle.dataflow;

import dev.settle.graph.Attribute;
import dev.settle.graph.Block;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Region;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Edges;
import dev.settle.graph.flow.Guard;
import dev.settle.graph.flow.OpFlow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/** Takes down the flow of one op in one context, and later turns it into gates and crossings. */
final class DeclaredFlow implements Edges {
  private static final IntList NO_NODES = new IntArrayList(0);

  private final Index index;
  private final Sites sites;
  private final IndexBuilder builder;
  private final Instance instance;
  private final Op op;

  private final List<DeclaredEdge> edges = new ArrayList<>(1);
  private final List<Attribute.Symbol> otherMentions;
  private final Map<Op, Instance> callees = new HashMap<>(0);
  private final List<Use> reads = new ArrayList<>(0);
  private final List<Block> graphs = new ArrayList<>(0);
  private Optional<List<Use>> sufficientInputs = Optional.empty();
  private boolean callsUnseenCode;
  private boolean isUnknown;

  DeclaredFlow(Index index, IndexBuilder builder, Instance instance, Op op) {
    this.index = index;
    this.sites = index.sites;
    this.builder = builder;
    this.instance = instance;
    this.op = op;
    this.otherMentions = new ArrayList<>(op.attributes().symbols());
  }

  /** Returns the outputs of an op that follow its results. */
  static List<Value> regionArguments(Op op) {
    List<Value> arguments = new ArrayList<>();
    for (Region region : op.regions()) {
      if (!region.isEmpty()) {
        arguments.addAll(region.entry().arguments());
      }
    }
    return arguments;
  }

  void describe(OpFlow flow) {
    try {
      flow.describe(op, this);
    } catch (RuntimeException failure) {
      throw SolverException.failed("the flow of " + op.name(), op, failure);
    }
  }

  /** An op with no flow may enter any of its regions and successors, with anything. */
  void assumeUnknown() {
    op.successors().forEach(successor -> enter(op, successor, Guard.ALWAYS));
    for (Region region : op.regions()) {
      if (!region.isEmpty()) {
        enter(op, region.entry(), Guard.ALWAYS);
      }
    }
    isUnknown = !edges.isEmpty() && !op.is(OpGraph.MODULE);
  }

  @Override
  public Edge enter(Op from, Block to, Guard when) {
    return add(new DeclaredEdge(from, to, when));
  }

  @Override
  public Edge leave(Op from, Guard when) {
    return add(new DeclaredEdge(from, null, when));
  }

  private Edge add(DeclaredEdge edge) {
    edges.add(edge);
    return edge;
  }

  @Override
  public Optional<Func> callee(Attribute.Symbol symbol) {
    otherMentions.removeIf(mention -> mention.path().equals(symbol.path()));
    Optional<Func> callee =
        index.key.local() ? Optional.empty() : Func.resolve(op, symbol).filter(Func::hasBody);
    callee.ifPresent(found -> callees.put(found.op(), builder.instanceOf(found, instance, op)));
    callsUnseenCode |= callee.isEmpty();
    return callee;
  }

  @Override
  public void alsoReads(List<Use> operands) {
    reads.addAll(operands);
  }

  @Override
  public void runsOnArrival(Block block) {
    graphs.add(block);
  }

  @Override
  public void needsAnyOf(List<Use> operands) {
    sufficientInputs = Optional.of(operands);
  }

  List<Attribute.Symbol> mentionsThatAreNoCalls() {
    return otherMentions;
  }

  Optional<List<Use>> sufficientInputs() {
    return sufficientInputs;
  }

  boolean isGraph(Block block) {
    return graphs.contains(block);
  }

  void connect() {
    edges.forEach(DeclaredEdge::connect);
    int site = instance.site(op);
    sites.setHasFlow(site);
    if (isUnknown) {
      connectToUnseenCode(site);
    }
    // What a call gives comes from its callee, even from one that never returns.
    if (!callees.isEmpty() || callsUnseenCode) {
      for (Value result : op.results()) {
        boolean carried = !callsUnseenCode && !result.type().isControl();
        sites.setCarried(sites.outputPort(site, result.index()), carried);
      }
    }
    if (callsUnseenCode) {
      reads.addAll(op.inputs());
    }
  }

  private void connectToUnseenCode(int site) {
    op.inputs().forEach(operand -> builder.addOutgoing(instance, operand));
    op.results().forEach(result -> builder.addIncoming(instance, result, sites.gate(site)));
    for (Region region : op.regions()) {
      for (Op exit : region.exits()) {
        exit.inputs().forEach(yielded -> builder.addOutgoing(instance, yielded));
      }
    }
  }

  /** Runs last, since the flow of another op may carry the same operands. */
  void restoreReads() {
    for (Use operand : reads) {
      int site = instanceOf(operand.user()).site(operand.user());
      sites.setCarried(sites.operandPort(site, operand.index()), false);
    }
  }

  /** An op that this flow mentions is in the same context, unless it is a callee's return. */
  private Instance instanceOf(Op other) {
    return other.isReturn() ? callees.getOrDefault(other.block().owner(), instance) : instance;
  }

  private final class DeclaredEdge implements Edge {
    private final Op from;

    /** Null for an edge that leads back to the op. */
    private final @Nullable Block to;

    private final Guard guard;
    private final List<Link> links = new ArrayList<>();

    DeclaredEdge(Op from, @Nullable Block to, Guard guard) {
      this.from = from;
      this.to = to;
      this.guard = guard;
    }

    @Override
    public Edge carry(Use operand, Value target) {
      links.add(new Link(from, Optional.of(operand), operand.value(), target, guard, false));
      return this;
    }

    @Override
    public Edge carry(Value source, Value target) {
      links.add(new Link(from, Optional.empty(), source, target, guard, false));
      return this;
    }

    void connect() {
      Instance sender = instanceOf(from);
      Instance receiver = to == null ? instance : callees.getOrDefault(to.owner(), instance);
      List<Value> tested = testedValues();
      // The guard tests an operand of the op, or else one of the op that the edge starts from.
      Instance tester =
          tested.isEmpty() || op.operands().contains(tested.get(0)) ? instance : sender;
      IntArrayList testedNodes = new IntArrayList(tested.size());
      tested.forEach(value -> testedNodes.add(tester.node(value)));

      int fromSite = sender.site(from);
      sites.setHasFlow(fromSite);
      int owner = sites.gate(instance.site(op));
      int testedNode = tested.isEmpty() ? -1 : testedNodes.get(0);
      int gate = index.addGate(new Gate.OfEdge(sites.gate(fromSite), owner, guard, testedNode));
      if (to != null) {
        ((Gate.OfBlock) index.gates.get(receiver.gate(to))).edges.add(gate);
        if (isUnknown) {
          to.arguments().forEach(argument -> builder.addIncoming(instance, argument, gate));
        }
      }
      if ((to != null || !tested.isEmpty()) && !isUnknown && !callsUnseenCode) {
        sites.setBranch(fromSite);
      }
      for (Link link : links) {
        int source = sender.node(link.source());
        int target = receiver.node(link.target());
        index.forwardCrossings.add(
            new Crossing.OverLink(link, source, target, gate, tested, testedNodes));
        index.backwardCrossings.add(
            new Crossing.OverLink(link, target, source, gate, List.of(), NO_NODES));
        link.use().ifPresent(use -> markCarried(sender, use));
        markCarried(receiver, link.target());
      }
    }

    private List<Value> testedValues() {
      if (!(guard instanceof Guard.Test test)) {
        return List.of();
      }
      List<Value> values = new ArrayList<>(List.of(test.value()));
      for (Value operand : fewOperandsOf(test.value())) {
        values.add(operand);
        values.addAll(fewOperandsOf(operand));
      }
      return values;
    }
  }

  /** A comparison has few operands. Watching all those of a wide op would be quadratic. */
  private static List<Value> fewOperandsOf(Value value) {
    return value
        .definingOp()
        .filter(op -> op.operandCount() <= Terms.WIDE)
        .map(Op::operands)
        .orElse(List.of());
  }

  private void markCarried(Instance where, Use operand) {
    int site = where.site(operand.user());
    sites.setHasFlow(site);
    sites.setCarried(sites.operandPort(site, operand.index()), true);
  }

  /** Only the op's own results and the arguments of its regions' first blocks are its outputs. */
  private void markCarried(Instance where, Value target) {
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
    sites.setCarried(sites.outputPort(where.site(op), output), true);
  }
}
