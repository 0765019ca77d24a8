package dev.settle.properties.reference;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Boundary;
import dev.settle.dataflow.Link;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import java.util.List;

/** One inequality: while it is open, its target covers what it makes of its sources. */
public sealed interface Constraint {
  /** Returns the op that a step of an explanation would name. */
  Op op();

  InContext<Value> target();

  List<InContext<Value>> sources();

  boolean isOpen(Reachability reachability);

  <T> T apply(Analysis<T> analysis, Facts facts);

  /**
   * An output of an op's transfer function.
   *
   * @param joined the sources that no flow edge carries
   */
  record OfTransfer(
      InContext<Op> site,
      int output,
      InContext<Value> target,
      List<InContext<Value>> sources,
      List<InContext<Value>> joined,
      boolean isBranch)
      implements Constraint {
    @Override
    public Op op() {
      return site.item();
    }

    @Override
    public boolean isOpen(Reachability reachability) {
      return reachability.has(site);
    }

    @Override
    public <T> T apply(Analysis<T> analysis, Facts facts) {
      return analysis.transfer().apply(op(), output, new TransferInputs<>(this, analysis, facts));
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

  /** A value that comes from, or goes to, unseen code. */
  record OfBoundary(Boundary boundary, InContext<?> gate) implements Constraint {
    @Override
    public Op op() {
      return boundary.op();
    }

    @Override
    public InContext<Value> target() {
      return gate.with(boundary.value());
    }

    @Override
    public List<InContext<Value>> sources() {
      return List.of();
    }

    @Override
    public boolean isOpen(Reachability reachability) {
      return reachability.has(gate);
    }

    @Override
    public <T> T apply(Analysis<T> analysis, Facts facts) {
      return analysis.factAt(boundary);
    }
  }
}
