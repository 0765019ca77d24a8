package dev.settle.graph.thread;

import dev.settle.graph.Value;
import dev.settle.graph.flow.Effects;

/** Whether a value may differ between the threads of a subgroup that compute it together. */
public enum Divergence {
  /** It never does, whatever its op's operands are. */
  UNIFORM,
  /** It does only if what it is computed from does. */
  AS_OPERANDS,
  /** It may, as a thread's id does. */
  DIVERGENT,
  /** It may on a GPU. In code that runs on the host it is {@link #AS_OPERANDS}. */
  UNKNOWN;

  /**
   * Returns the answer for a value whose op does not look at its thread. Threads that read one
   * address together see one value, but not those that allocate, or that write as atomics do.
   */
  public static Divergence byEffects(Value value) {
    if (value instanceof Value.Argument) {
      return AS_OPERANDS;
    }
    Effects effects = Effects.of(value.owner());
    return effects == Effects.NONE || effects == Effects.READ ? AS_OPERANDS : UNKNOWN;
  }
}
