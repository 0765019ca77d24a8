package dev.settle.properties.reference;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.DenseAnalysis;
import dev.settle.dataflow.DenseInputs;
import dev.settle.graph.Op;

/** What a dense transfer function sees when the kit, and not the solver, calls it. */
record PointInputs(InContext<Op> site, boolean runsCode, Reads reads) implements DenseInputs {
  @Override
  public <U> U operand(Analysis<U> other, int index) {
    return reads.at(site.item(), other, site.with(site.item().operand(index)));
  }

  @Override
  public <U> U result(Analysis<U> other, int index) {
    return reads.facts.get(other, site.with(site.item().result(index)));
  }

  @Override
  public <U> U before(DenseAnalysis<U> other) {
    return reads.facts.get(other, new Point(Point.Side.BEFORE, site));
  }

  @Override
  public <U> U after(DenseAnalysis<U> other) {
    return reads.facts.get(other, new Point(Point.Side.AFTER, site));
  }
}
