package dev.settle.properties.reference;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Boundary;
import dev.settle.dataflow.Direction;
import dev.settle.dataflow.Link;
import dev.settle.dataflow.Merging;
import dev.settle.dataflow.Transfer;
import dev.settle.graph.Op;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One inequality: while it is open, its target covers what it makes of its sources. */
public sealed interface Constraint
    permits Constraint.OfTransfer,
        Constraint.OfLink,
        Constraint.OfHub,
        Constraint.OfBoundary,
        Constraint.AtMerge,
        Alternatives {
  /** Returns whether it takes facts forward or backward. */
  Direction way();

  /** Returns the link that it stands for, if any. */
  default Optional<Link> carrier() {
    return Optional.empty();
  }

  /** Returns the op that a step of an explanation would name. */
  Op op();

  /** Returns the value whose fact is constrained. */
  InContext<Value> target();

  /** Returns the values whose facts it reads. */
  List<InContext<Value>> sources();

  /** Returns whether control gets far enough for the constraint to apply. */
  boolean isOpen(Reachability reachability);

  /** Returns this constraint without the sources that do not count until they are reached. */
  default Constraint restrictedTo(Reachability reachability) {
    return this;
  }

  /** Returns the fact that the target must cover. */
  <T> T apply(Analysis<T> analysis, Reads reads);

  /**
   * An output of an op's transfer function, or a region argument that no edge carries.
   *
   * @param inputs what the function can ask for by position
   * @param joined the inputs and, going backward, the region arguments that no flow edge carries
   */
  record OfTransfer(
      Direction way,
      InContext<Op> site,
      int output,
      InContext<Value> target,
      List<InContext<Value>> inputs,
      List<InContext<Value>> joined,
      boolean isBranch)
      implements Constraint {
    @Override
    public Op op() {
      return site.item();
    }

    @Override
    public List<InContext<Value>> sources() {
      return Stream.concat(inputs.stream(), joined.stream().filter(one -> !inputs.contains(one)))
          .toList();
    }

    @Override
    public boolean isOpen(Reachability reachability) {
      return reachability.has(site);
    }

    @Override
    public <T> T apply(Analysis<T> analysis, Reads reads) {
      boolean isRegionArgument =
          way == Direction.FORWARD && target.item() instanceof Value.Argument;
      Transfer<T> transfer = isRegionArgument ? analysis.argumentTransfer() : analysis.transfer();
      return transfer.apply(op(), output, new TransferInputs<>(this, analysis, reads));
    }
  }

  /** A value that a flow edge carries, in either direction. */
  record OfLink(
      Direction way, GuardedEdge edge, Link link, InContext<Value> source, InContext<Value> target)
      implements Constraint {
    @Override
    public Optional<Link> carrier() {
      return Optional.of(link);
    }

    @Override
    public Op op() {
      return link.from();
    }

    @Override
    public List<InContext<Value>> sources() {
      return List.of(source);
    }

    @Override
    public boolean isOpen(Reachability reachability) {
      return reachability.isOpen(edge);
    }

    @Override
    public <T> T apply(Analysis<T> analysis, Reads reads) {
      return analysis
          .half(way)
          .linkTransfer()
          .apply(
              link,
              reads.along(edge, analysis, source),
              value -> reads.facts.get(analysis, edge.tested(value)));
    }
  }

  /** One side of an unknown op's hub, which gets the join of the other side. */
  record OfHub(Direction way, Link link, GatedValue receiver, List<GatedValue> senders)
      implements Constraint {
    @Override
    public Optional<Link> carrier() {
      return Optional.of(link);
    }

    @Override
    public Op op() {
      return link.from();
    }

    @Override
    public InContext<Value> target() {
      return receiver.value();
    }

    @Override
    public List<InContext<Value>> sources() {
      return senders.stream().map(GatedValue::value).toList();
    }

    @Override
    public boolean isOpen(Reachability reachability) {
      return receiver.isOpen(reachability);
    }

    @Override
    public Constraint restrictedTo(Reachability reachability) {
      return new OfHub(
          way,
          link,
          receiver,
          senders.stream().filter(sender -> sender.isOpen(reachability)).toList());
    }

    @Override
    public <T> T apply(Analysis<T> analysis, Reads reads) {
      T joined = analysis.lattice().bottom();
      for (GatedValue sender : senders) {
        joined = analysis.lattice().join(joined, sender.read(analysis, reads));
      }
      return analysis
          .half(way)
          .linkTransfer()
          .apply(link, joined, value -> reads.facts.get(analysis, target().with(value)));
    }
  }

  /** A value that comes from, or goes to, unseen code. */
  record OfBoundary(Boundary boundary, GatedValue receiver) implements Constraint {
    @Override
    public Direction way() {
      return boundary.use().isPresent() ? Direction.BACKWARD : Direction.FORWARD;
    }

    static OfBoundary incoming(GatedValue value) {
      return new OfBoundary(new Boundary(value.value().item(), Optional.empty()), value);
    }

    static OfBoundary outgoing(InContext<Use> use) {
      return new OfBoundary(
          new Boundary(use.item().value(), Optional.of(use.item())), GatedValue.of(use));
    }

    @Override
    public Op op() {
      return boundary.op();
    }

    @Override
    public InContext<Value> target() {
      return receiver.value();
    }

    @Override
    public List<InContext<Value>> sources() {
      return List.of();
    }

    @Override
    public boolean isOpen(Reachability reachability) {
      return receiver.isOpen(reachability);
    }

    @Override
    public <T> T apply(Analysis<T> analysis, Reads reads) {
      return analysis.factAt(boundary);
    }
  }

  /** One of several links into a value, to which a {@link Merging.Start} adds. */
  record AtMerge(Constraint link) implements Constraint {
    @Override
    public Direction way() {
      return link.way();
    }

    @Override
    public Optional<Link> carrier() {
      return link.carrier();
    }

    @Override
    public Op op() {
      return link.op();
    }

    @Override
    public InContext<Value> target() {
      return link.target();
    }

    @Override
    public List<InContext<Value>> sources() {
      return link.sources();
    }

    @Override
    public boolean isOpen(Reachability reachability) {
      return link.isOpen(reachability);
    }

    @Override
    public <T> T apply(Analysis<T> analysis, Reads reads) {
      T known = known(analysis.merging().flatMap(Merging::start).orElseThrow(), reads.facts);
      return analysis.lattice().join(link.apply(analysis, reads), known);
    }

    private <U, T> T known(Merging.Start<U, T> start, Facts facts) {
      return start.fact().apply(facts.get(start.other(), target()));
    }
  }
}
