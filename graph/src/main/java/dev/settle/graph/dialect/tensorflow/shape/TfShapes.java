package dev.settle.graph.dialect.tensorflow.shape;

import dev.settle.graph.shape.ShapeRule;
import java.util.Optional;

/**
 * Finds the shape rule of a TensorFlow op. Calls, branches and loops need none: they have flows.
 */
public final class TfShapes {
  private static final RuleTable RULES = new RuleTable();

  static {
    SourceRules.addTo(RULES);
    ElementwiseRules.addTo(RULES);
    ReshapeRules.addTo(RULES);
    JoinRules.addTo(RULES);
    SliceRules.addTo(RULES);
    GatherRules.addTo(RULES);
    IndexRules.addTo(RULES);
    ReductionRules.addTo(RULES);
    MatrixRules.addTo(RULES);
    WindowRules.addTo(RULES);
    LayerRules.addTo(RULES);
    ImageRules.addTo(RULES);
    VariableRules.addTo(RULES);
    ListRules.addTo(RULES);
    SparseRules.addTo(RULES);
    InputRules.addTo(RULES);
    BackwardRules.addTo(RULES);
  }

  private TfShapes() {}

  /** Returns the rule of the op of that name, such as {@code tf.MatMul}. */
  public static Optional<ShapeRule> of(String opName) {
    return RULES.find(opName);
  }
}
