package dev.settle.facts;

import dev.settle.jit.ordering.MustBeConstant;
import dev.settle.jit.ordering.ResourceOrder;
import java.util.Optional;
import java.util.stream.Stream;

/** The analyses of XLA's auto-clustering that answer for a whole node, even one with no outputs. */
public enum NodeAnalysis {
  /** See {@link MustBeConstant}. */
  MUST_BE_CONSTANT(MustBeConstant.NAME),
  /** See {@link ResourceOrder}. */
  RESOURCE_ORDER(ResourceOrder.NAME);

  private final String spelling;

  NodeAnalysis(String spelling) {
    this.spelling = spelling;
  }

  /** Returns the analysis that the command line calls {@code name}, if there is one. */
  public static Optional<NodeAnalysis> named(String name) {
    return Stream.of(values()).filter(analysis -> analysis.spelling.equals(name)).findFirst();
  }

  @Override
  public String toString() {
    return spelling;
  }
}
