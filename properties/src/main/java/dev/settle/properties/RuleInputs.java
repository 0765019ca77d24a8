package dev.settle.properties;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Inputs;
import dev.settle.graph.Value;

/** What a transfer function sees when the kit, and not the solver, calls it. */
record RuleInputs<T>(Rule.Computed rule, Analysis<T> analysis, Facts facts) implements Inputs<T> {
  @Override
  public int size() {
    return rule.sources().size();
  }

  @Override
  public T get(int index) {
    return facts.get(analysis, rule.sources().get(index));
  }

  @Override
  public T joined() {
    T joined = analysis.lattice().bottom();
    for (At<Value> source : rule.joined()) {
      joined = analysis.lattice().join(joined, facts.get(analysis, source));
    }
    return joined;
  }

  @Override
  public Value output() {
    return rule.target().item();
  }

  @Override
  public boolean isBranch() {
    return rule.isBranch();
  }

  @Override
  public <U> U operand(Analysis<U> other, int index) {
    return facts.get(other, rule.site().beside(rule.op().operand(index)));
  }

  @Override
  public <U> U result(Analysis<U> other, int index) {
    return facts.get(other, rule.site().beside(rule.op().result(index)));
  }
}
