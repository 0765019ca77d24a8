package dev.settle.properties.reference;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.DenseAnalysis;
import dev.settle.dataflow.Solution;
import dev.settle.graph.Op;
import dev.settle.graph.Value;

/** The facts of a solution, each joined over its contexts. */
public record SolvedFacts(Solution solution) implements Facts {
  @Override
  public <T> T get(Analysis<T> analysis, InContext<Value> value) {
    return solution.get(analysis, value.item());
  }

  @Override
  public <T> T get(DenseAnalysis<T> analysis, Point point) {
    Op op = (Op) point.place().item();
    return point.side() == Point.Side.BEFORE
        ? solution.before(analysis, op)
        : solution.after(analysis, op);
  }
}
