package dev.settle.dataflow.engine;

import java.util.OptionalLong;

/**
 * How to run a {@link Fixpoint}.
 *
 * @param budget how often the fact at the head of a cycle may change
 * @param shuffleSeed if present, variables are visited in a random order
 * @param checked whether the equations test the analysis's laws as they go
 * @param allContexts whether distributive analyses match each call with its return
 */
public record Options(int budget, OptionalLong shuffleSeed, boolean checked, boolean allContexts) {
  /** The options of a solver that was given none. */
  public static final Options DEFAULT = new Options(10_000, OptionalLong.empty(), false, false);
}
