package dev.settle.properties.reference;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Inputs;
import dev.settle.graph.Value;

/** What a transfer function sees when the kit, and not the solver, calls it. */
record TransferInputs<T>(Constraint.OfTransfer constraint, Analysis<T> analysis, Facts facts)
    implements Inputs<T> {
  @Override
  public int size() {
    return constraint.inputs().size();
  }

  @Override
  public T get(int index) {
    return facts.get(analysis, constraint.inputs().get(index));
  }

  @Override
  public T joined() {
    return facts.join(analysis, constraint.joined());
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
    return facts.get(other, constraint.site().with(constraint.op().operand(index)));
  }

  @Override
  public <U> U result(Analysis<U> other, int index) {
    return facts.get(other, constraint.site().with(constraint.op().result(index)));
  }
}
