package dev.settle.passes.builtin.tflite;

import dev.settle.passes.Pass;
import java.util.List;

/** Lists this package's passes, so that their classes need not be public. */
public final class TflitePasses {
  private TflitePasses() {}

  /** Returns one instance of each pass. */
  public static List<Pass> all() {
    return List.of(
        new TargetAnnotation(),
        new RaiseTargetSubgraphs(),
        new FoldConstantsToSubgraph(),
        new GetAlternativeSubgraph(),
        new ComputeCost(),
        new GetOpCost(),
        new PickSubgraphs(),
        new TargetAwareConversion());
  }
}
