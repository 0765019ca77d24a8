package dev.settle.jit;

import dev.settle.jit.ordering.MustBeConstant;
import dev.settle.jit.ordering.ResourceOrder;
import dev.settle.tensorflow.Model;
import org.jspecify.annotations.Nullable;

/** The analyses that cover a whole model. Its bodies share them, and each is solved on demand. */
final class ModelAnalyses {
  private final Model model;
  private @Nullable MustBeConstant mustBeConstant;
  private @Nullable ResourceOrder resourceOrder;

  ModelAnalyses(Model model) {
    this.model = model;
  }

  MustBeConstant mustBeConstant() {
    if (mustBeConstant == null) {
      mustBeConstant = MustBeConstant.of(model.graph());
    }
    return mustBeConstant;
  }

  ResourceOrder resourceOrder() {
    if (resourceOrder == null) {
      resourceOrder = ResourceOrder.of(model.graph());
    }
    return resourceOrder;
  }
}
