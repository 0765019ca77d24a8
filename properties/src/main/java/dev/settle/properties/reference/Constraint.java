package dev.settle.properties.reference;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Boundary;
import dev.settle.dataflow.Direction;
import dev.settle.dataflow.Link;
import dev.settle.dataflow.Transfer;
import dev.settle.graph.Op;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One inequality: while it is open, its target covers what it makes of its sources. */
public sealed interface Constraint {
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
  <T> T apply(Analysis<T> analysis, Facts facts);

  /**
   * An output of an op's transfer function, or a region argument that no edge carries.
   *
   * @param inputs what the function can ask for by position
   * @param joined the inputs and, going backward, the region arguments that no flow edge carries
   */
  record OfTransfer(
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
    public <T> T apply(Analysis<T> analysis, Facts facts) {
      boolean isRegionArgument =
          analysis.direction() == Direction.FORWARD && target.item() instanceof Value.Argument;
      Transfer<T> transfer = isRegionArgument ? analysis.argumentTransfer() : analysis.transfer();
      return transfer.apply(op(), output, new TransferInputs<>(this, analysis, facts));
    }
  }

  /** A value that a flow edge carries, in either direction. */
  record OfLink(GuardedEdge edge, Link link, InContext<Value> source, InContext<Value> target)
      implements Constraint {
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
    public <T> T apply(Analysis<T> analysis, Facts facts) {
      return analysis
          .linkTransfer()
          .apply(
              link, facts.get(analysis, source), value -> facts.get(analysis, edge.tested(value)));
    }
  }

  /** One side of an unknown op's hub, which gets the join of the other side. */
  record OfHub(Link link, GatedValue receiver, List<GatedValue> senders) implements Constraint {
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
          link, receiver, senders.stream().filter(sender -> sender.isOpen(reachability)).toList());
    }

    @Override
    public <T> T apply(Analysis<T> analysis, Facts facts) {
      return analysis
          .linkTransfer()
          .apply(
              link,
              facts.join(analysis, sources()),
              value -> facts.get(analysis, target().with(value)));
    }
  }

  /** A value that comes from, or goes to, unseen code. */
  record OfBoundary(Boundary boundary, GatedValue receiver) implements Constraint {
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
    public <T> T apply(Analysis<T> analysis, Facts facts) {
      return analysis.factAt(boundary);
    }
  }
}
