package dev.settle.properties.reference;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.DenseAnalysis;
import dev.settle.dataflow.Direction;
import dev.settle.dataflow.Inputs;
import dev.settle.graph.Value;

/** What a transfer function sees when the kit, and not the solver, calls it. */
record TransferInputs<T>(Constraint.OfTransfer constraint, Analysis<T> analysis, Reads reads)
    implements Inputs<T> {
  @Override
  public int size() {
    return constraint.inputs().size();
  }

  @Override
  public T get(int index) {
    return reads.at(constraint.op(), analysis, constraint.inputs().get(index));
  }

  @Override
  public T joined() {
    return constraint.joined().stream()
        .map(input -> reads.at(constraint.op(), analysis, input))
        .reduce(analysis.lattice().bottom(), analysis.lattice()::join);
  }

  @Override
  public boolean isBackward() {
    return constraint.way() == Direction.BACKWARD;
  }

  @Override
  public T operand(int index) {
    return operand(analysis, index);
  }

  @Override
  public T result(int index) {
    return result(analysis, index);
  }

  @Override
  public Value output() {
    return constraint.target().item();
  }

  @Override
  public boolean isBranch() {
    return constraint.isBranch();
  }

  @Override
  public <U> U operand(Analysis<U> other, int index) {
    return reads.at(constraint.op(), other, constraint.site().with(constraint.op().operand(index)));
  }

  @Override
  public <U> U result(Analysis<U> other, int index) {
    return reads.facts.get(other, constraint.site().with(constraint.op().result(index)));
  }

  /** The reference follows no control dependence, so what it finds is a lower bound. */
  @Override
  public T control() {
    return analysis.lattice().bottom();
  }

  @Override
  public <U> U before(DenseAnalysis<U> other) {
    return reads.facts.get(other, new Point(Point.Side.BEFORE, constraint.site()));
  }

  @Override
  public <U> U after(DenseAnalysis<U> other) {
    return reads.facts.get(other, new Point(Point.Side.AFTER, constraint.site()));
  }
}
