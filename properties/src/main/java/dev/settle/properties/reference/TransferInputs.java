package dev.settle.properties.reference;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Inputs;
import dev.settle.graph.Value;

/** What a transfer function sees when the kit, and not the solver, calls it. */
record TransferInputs<T>(Constraint.OfTransfer constraint, Analysis<T> analysis, Facts facts)
    implements Inputs<T> {
  @Override
  public int size() {
    return constraint.sources().size();
  }

  @Override
  public T get(int index) {
    return facts.get(analysis, constraint.sources().get(index));
  }

  @Override
  public T joined() {
    T joined = analysis.lattice().bottom();
    for (InContext<Value> source : constraint.joined()) {
      joined = analysis.lattice().join(joined, facts.get(analysis, source));
    }
    return joined;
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
