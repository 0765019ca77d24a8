package dev.settle.passes.builtin.tflite;

import dev.settle.passes.Pass;
import dev.settle.passes.PassContext;
import dev.settle.passes.PassOption;
import dev.settle.passes.builtin.support.SymbolDce;
import java.util.List;

/** Runs the passes of this package in order, with one set of options. */
final class TargetAwareConversion implements Pass {
  private static final List<Pass> STEPS =
      List.of(
          new TargetAnnotation(),
          new RaiseTargetSubgraphs(),
          new FoldConstantsToSubgraph(),
          new GetAlternativeSubgraph(),
          new ComputeCost(),
          new PickSubgraphs(),
          new SymbolDce(function -> Tac.isSubgraph(function.op())));

  @Override
  public String name() {
    return "tfl-target-aware-conversion";
  }

  @Override
  public String description() {
    return "Splits a TFLite model into subgraphs, and puts each where the total cost is least.";
  }

  @Override
  public List<PassOption<?>> options() {
    return STEPS.stream().flatMap(step -> step.options().stream()).distinct().toList();
  }

  @Override
  public void run(PassContext context) {
    STEPS.forEach(step -> step.run(context));
  }
}
