package dev.settle.properties.reference;

import dev.settle.dataflow.Direction;
import dev.settle.dataflow.Link;
import dev.settle.graph.Block;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Trait;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Guard;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The join node of one unknown op in one context: whatever goes in may come out anywhere. It has no
 * fact of its own here, since each of its constraints joins the other side afresh.
 */
final class Hub {
  private final InContext<Op> site;
  private final List<InContext<Use>> inputs = new ArrayList<>();
  private final List<GatedValue> outputs = new ArrayList<>();

  /** The inputs and outputs that also meet unseen code, and so get the boundary's fact. */
  private final List<InContext<Use>> outgoing = new ArrayList<>();

  private final List<GatedValue> incoming = new ArrayList<>();

  private Hub(InContext<Op> site) {
    this.site = site;
  }

  /** Returns the hub of an op, if the op is unknown. */
  static Optional<Hub> of(OpInstance instance, boolean withinFunctions) {
    Op op = instance.site.item();
    if (instance.hasFlow || Func.of(op).isPresent() || op.has(Trait.SYMBOL_TABLE)) {
      return Optional.empty();
    }
    List<Op> callees = withinFunctions ? List.of() : UnknownFlow.possibleCallees(op);
    boolean maySteer = !instance.assumedEdges.isEmpty() || UnknownFlow.isUnknownTerminator(op);
    if (callees.isEmpty() && !maySteer) {
      return Optional.empty();
    }
    Hub hub = new Hub(instance.site);
    hub.addOwnValues(instance);
    // A terminator that runs no code gets its results from its transfer function alone.
    if (!callees.isEmpty() || !instance.assumedEdges.isEmpty()) {
      op.results().forEach(result -> hub.addOutput(instance.site.with(result)));
    }
    if (maySteer) {
      hub.outgoing.addAll(hub.inputs);
      hub.incoming.addAll(hub.outputs);
    }
    // Each such function is an entry point: it has its own boundary, and runs in the empty context.
    if (!withinFunctions) {
      callees.forEach(hub::addArgumentsOf);
      UnknownFlow.returningTo(op).forEach(hub::addReturnsOf);
    }
    return Optional.of(hub);
  }

  private void addOwnValues(OpInstance instance) {
    Op op = site.item();
    op.inputs().forEach(use -> inputs.add(site.with(use)));
    UnknownFlow.yieldedBy(op).forEach(use -> inputs.add(site.with(use)));
    for (GuardedEdge edge : instance.assumedEdges) {
      edge.to.orElseThrow().item().arguments().forEach(argument -> addOutput(site.with(argument)));
    }
  }

  private void addArgumentsOf(Op callee) {
    for (Block entry : UnknownFlow.entriesOf(callee)) {
      entry.arguments().forEach(argument -> addOutput(new InContext<>(List.of(), argument)));
    }
  }

  private void addReturnsOf(Op callee) {
    UnknownFlow.yieldedBy(callee).forEach(use -> inputs.add(new InContext<>(List.of(), use)));
  }

  private void addOutput(InContext<Value> value) {
    outputs.add(new GatedValue(value, List.of(site)));
  }

  /** Lets this unknown terminator go wherever the op that holds it, or calls its function, can. */
  void addExitFrom(OpInstance holder) {
    List<InContext<Value>> values = new ArrayList<>(holder.dataResults());
    for (InContext<Block> entry : holder.reentries()) {
      entry.item().arguments().forEach(argument -> values.add(entry.with(argument)));
    }
    for (InContext<Value> value : values) {
      GatedValue output = new GatedValue(value, List.of(site, holder.site));
      outputs.add(output);
      incoming.add(output);
    }
  }

  List<Constraint> forward() {
    List<GatedValue> sources = inputs.stream().map(GatedValue::of).toList();
    List<Constraint> constraints = new ArrayList<>();
    incoming.forEach(output -> constraints.add(Constraint.OfBoundary.incoming(output)));
    for (GatedValue output : outputs) {
      Link link = assumedLink(site.item(), Optional.empty(), output.value().item());
      constraints.add(new Constraint.OfHub(Direction.FORWARD, link, output, sources));
    }
    return constraints;
  }

  List<Constraint> backward() {
    List<Constraint> constraints = new ArrayList<>();
    outgoing.forEach(input -> constraints.add(Constraint.OfBoundary.outgoing(input)));
    for (InContext<Use> input : inputs) {
      Use use = input.item();
      Link link = assumedLink(use.user(), Optional.of(use), use.value());
      constraints.add(
          new Constraint.OfHub(Direction.BACKWARD, link, GatedValue.of(input), outputs));
    }
    return constraints;
  }

  /** Returns the links of a two-way analysis, in which each side gets the join of both sides. */
  List<Constraint> bothWays() {
    List<GatedValue> all =
        Stream.concat(inputs.stream().map(GatedValue::of), outputs.stream()).toList();
    List<Constraint> constraints = new ArrayList<>();
    for (Constraint one : Stream.concat(forward().stream(), backward().stream()).toList()) {
      if (one instanceof Constraint.OfHub side) {
        constraints.add(new Constraint.OfHub(side.way(), side.link(), side.receiver(), all));
      }
    }
    return constraints;
  }

  private static Link assumedLink(Op from, Optional<Use> use, Value value) {
    return new Link(from, use, value, value, Guard.ALWAYS, true);
  }
}
