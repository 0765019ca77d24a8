package dev.settle.properties;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Boundary;
import dev.settle.dataflow.Link;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import java.util.List;

/** One constraint: while its gate is reached, its target covers what it makes of its sources. */
sealed interface Rule {
  /** Returns the op that a step of an explanation would name. */
  Op op();

  At<Value> target();

  List<At<Value>> sources();

  boolean isOpen(Reach reach);

  <T> T apply(Analysis<T> analysis, Facts facts);

  /**
   * An output of an op's transfer function.
   *
   * @param joined the sources that no flow edge carries
   */
  record Computed(
      At<Op> site,
      int output,
      At<Value> target,
      List<At<Value>> sources,
      List<At<Value>> joined,
      boolean isBranch)
      implements Rule {
    @Override
    public Op op() {
      return site.item();
    }

    @Override
    public boolean isOpen(Reach reach) {
      return reach.has(site);
    }

    @Override
    public <T> T apply(Analysis<T> analysis, Facts facts) {
      return analysis.transfer().apply(op(), output, new RuleInputs<>(this, analysis, facts));
    }
  }

  /** A value that a flow edge carries, in either direction. */
  record Carried(Passage passage, Link link, At<Value> source, At<Value> target) implements Rule {
    @Override
    public Op op() {
      return link.from();
    }

    @Override
    public List<At<Value>> sources() {
      return List.of(source);
    }

    @Override
    public boolean isOpen(Reach reach) {
      return reach.isOpen(passage);
    }

    @Override
    public <T> T apply(Analysis<T> analysis, Facts facts) {
      return analysis
          .linkTransfer()
          .apply(
              link,
              facts.get(analysis, source),
              value -> facts.get(analysis, passage.tested(value)));
    }
  }

  /** A value that comes from, or goes to, unseen code. */
  record Unseen(Boundary boundary, At<?> gate) implements Rule {
    @Override
    public Op op() {
      return boundary.op();
    }

    @Override
    public At<Value> target() {
      return gate.beside(boundary.value());
    }

    @Override
    public List<At<Value>> sources() {
      return List.of();
    }

    @Override
    public boolean isOpen(Reach reach) {
      return reach.has(gate);
    }

    @Override
    public <T> T apply(Analysis<T> analysis, Facts facts) {
      return analysis.factAt(boundary);
    }
  }
}
