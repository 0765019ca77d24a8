package dev.settle.dataflow.dense;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.DenseAnalysis;
import dev.settle.dataflow.DenseInputs;
import dev.settle.dataflow.OpAnalysis;
import dev.settle.dataflow.engine.Equations;
import dev.settle.dataflow.index.Index;
import dev.settle.dataflow.index.OpInstances;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** The view that a dense transfer function gets. The solver moves one from op to op. */
final class PointInputs implements DenseInputs {
  private final List<OpAnalysis<?>> declared;
  private final Index index;
  private final OpInstances instances;
  private final PointGraph graph;
  private final Function<OpAnalysis<?>, Equations<?>> others;
  private int instance;

  PointInputs(
      DenseAnalysis<?> analysis,
      Index index,
      PointGraph graph,
      Function<OpAnalysis<?>, Equations<?>> others) {
    this.declared = analysis.reads();
    this.index = index;
    this.instances = index.instances();
    this.graph = graph;
    this.others = others;
  }

  DenseInputs at(int newInstance) {
    instance = newInstance;
    return this;
  }

  @Override
  public <U> U operand(Analysis<U> other, int index) {
    Objects.checkIndex(index, instances.op(instance).operandCount());
    int node = instances.readNode(instances.operandPort(instance, index));
    return read(other).get(this.index.holder(node, other.direction()));
  }

  @Override
  public <U> U result(Analysis<U> other, int index) {
    Objects.checkIndex(index, instances.op(instance).resultCount());
    return read(other).get(instances.node(instances.outputPort(instance, index)));
  }

  @Override
  public <U> U before(DenseAnalysis<U> other) {
    return ((DenseEquations<U>) read(other)).before(instance);
  }

  @Override
  public <U> U after(DenseAnalysis<U> other) {
    return ((DenseEquations<U>) read(other)).after(instance);
  }

  @Override
  public boolean runsCode() {
    return graph.runsCode.get(instance);
  }

  @SuppressWarnings("unchecked") // Each analysis has equations of its own type.
  private <U> Equations<U> read(OpAnalysis<U> other) {
    if (!declared.contains(other)) {
      throw new IllegalStateException("declare that it reads " + other + ", with reading()");
    }
    return (Equations<U>) others.apply(other);
  }
}
