package dev.settle.graph.dialect.tensor;

import dev.settle.graph.Op;
import dev.settle.graph.dialect.ods.OdsDialect;
import dev.settle.graph.flow.MemoryAccess;
import dev.settle.graph.flow.OpFlow;
import dev.settle.graph.fold.Fold;
import dev.settle.graph.shape.ShapeFlow;
import dev.settle.graph.shape.ShapeRule;
import dev.settle.graph.verify.OpRule;
import java.util.List;
import java.util.Optional;

/** Ops that make and reshape tensors. */
public final class TensorDialect extends OdsDialect {
  /** Loads the dialect's table. */
  public TensorDialect() {
    super("tensor");
  }

  private static boolean hasBody(String opName) {
    return opName.equals(GeneratedElements.GENERATE) || opName.equals(GeneratedElements.PAD);
  }

  @Override
  public Optional<OpRule> rule(String opName) {
    return hasBody(opName)
        ? super.rule(opName).map(counts -> counts.and(GeneratedElements::check))
        : super.rule(opName);
  }

  @Override
  public Optional<OpFlow> flow(String opName) {
    return hasBody(opName) ? Optional.of(GeneratedElements::describe) : super.flow(opName);
  }

  /**
   * An insertion into a loop's shared output has no result, so it counts as writing that output.
   */
  @Override
  public Optional<List<MemoryAccess>> accesses(Op op) {
    return op.is("tensor.parallel_insert_slice") && op.operandCount() > 1
        ? Optional.of(List.of(MemoryAccess.of(MemoryAccess.Kind.WRITE, op.operand(1))))
        : super.accesses(op);
  }

  @Override
  public Optional<Fold> fold(String opName) {
    return TensorFolds.of(opName);
  }

  @Override
  public Optional<ShapeRule> shapeRule(String opName) {
    return TensorShapeRules.of(opName);
  }

  @Override
  public ShapeFlow shapeFlow(String opName) {
    return hasBody(opName) ? ShapeFlow.Plain.ELEMENTS : ShapeFlow.Plain.COPIES;
  }
}
