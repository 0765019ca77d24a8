package dev.settle.graph.thread;

import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Value;

/**
 * What {@code uniformity} asks of a dialect. Implement {@code dev.settle.graph.dialect.Dialect}, of
 * which this is one part.
 */
public interface DialectThreads {
  /**
   * Returns how a result of one of this dialect's ops, or an argument of its regions, differs
   * between threads. Even a pure op may give a thread's id, so by default that is not known. {@link
   * Divergence#byEffects} is the answer for most ops.
   */
  default Divergence divergence(Value value) {
    return Divergence.UNKNOWN;
  }

  /** Returns whether the host runs this op to start threads, in its regions or in a kernel. */
  default boolean launchesThreads(Op op) {
    return false;
  }

  /**
   * Returns whether threads may call one of this dialect's functions, each with its own arguments.
   * That is not so for a kernel, which is launched.
   */
  default boolean isDeviceFunction(Func function) {
    return false;
  }
}
