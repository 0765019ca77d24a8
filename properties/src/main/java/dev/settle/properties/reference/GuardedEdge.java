package dev.settle.properties.reference;

import dev.settle.dataflow.Link;
import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Edges;
import dev.settle.graph.flow.Guard;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One flow edge in one calling context. Compared by identity. */
public final class GuardedEdge implements Edges.Edge {
  final InContext<Op> owner;
  final InContext<Op> from;

  /** Empty for an edge that leads back to its owner. */
  final Optional<InContext<Block>> to;

  final Guard guard;
  final List<Link> links = new ArrayList<>();

  /** The outputs that the owner writes although a link reaches them. */
  final List<Value> derived = new ArrayList<>();

  GuardedEdge(InContext<Op> owner, InContext<Op> from, Optional<InContext<Block>> to, Guard guard) {
    this.owner = owner;
    this.from = from;
    this.to = to;
    this.guard = guard;
  }

  /** Returns the op that the edge starts from. */
  public InContext<Op> from() {
    return from;
  }

  /** Returns the condition under which the edge is taken. */
  public Guard guard() {
    return guard;
  }

  @Override
  public Edges.Edge carry(Use operand, Value target) {
    links.add(new Link(from.item(), Optional.of(operand), operand.value(), target, guard, false));
    return this;
  }

  @Override
  public Edges.Edge carry(Value source, Value target) {
    links.add(new Link(from.item(), Optional.empty(), source, target, guard, false));
    return this;
  }

  @Override
  public Edges.Edge derive(Use operand, Value target) {
    if (target.owner() == owner.item()) {
      derived.add(target);
    }
    return carry(operand, target);
  }

  InContext<Value> source(Link link) {
    return from.with(link.source());
  }

  InContext<Value> target(Link link) {
    return to.map(block -> block.with(link.target())).orElse(owner.with(link.target()));
  }

  /** Places the value that the guard tests, or one that it is computed from. */
  public InContext<Value> tested(Value value) {
    return tester().with(value);
  }

  /** Returns the op at which the guard is tested. */
  InContext<Op> tester() {
    boolean isOwners =
        guard instanceof Guard.Test test && owner.item().operands().contains(test.value());
    return isOwners ? owner : from;
  }
}
