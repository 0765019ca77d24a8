package dev.settle.properties;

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
final class Passage implements Edges.Edge {
  final At<Op> owner;
  final At<Op> from;

  /** Empty for an edge that leads back to its owner. */
  final Optional<At<Block>> to;

  final Guard guard;
  final List<Link> links = new ArrayList<>();

  Passage(At<Op> owner, At<Op> from, Optional<At<Block>> to, Guard guard) {
    this.owner = owner;
    this.from = from;
    this.to = to;
    this.guard = guard;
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

  At<Value> source(Link link) {
    return from.beside(link.source());
  }

  At<Value> target(Link link) {
    return to.map(block -> block.beside(link.target())).orElse(owner.beside(link.target()));
  }

  /** Places the value that the guard tests, or one that it is computed from. */
  At<Value> tested(Value value) {
    boolean isOwners =
        guard instanceof Guard.Test test && owner.item().operands().contains(test.value());
    return (isOwners ? owner : from).beside(value);
  }
}
