package dev.settle.jit.contraction;

/** Why the pass clusters nothing, although there are candidates. Nodes are given by number. */
public sealed interface AbortReason {
  /** Returns whether TensorFlow fails with an error, and does not just leave the graph alone. */
  default boolean isError() {
    return !(this instanceof LoopCycle);
  }

  /**
   * A node takes inputs from two loop frames. The frame outside of all loops has the empty name.
   *
   * @param frame the frame from which the node's inputs should come
   */
  record MixedFrames(int node, String frame, int input, String inputFrame) implements AbortReason {}

  /** The edge between two nodes closes a cycle, once each loop counts as one vertex. */
  record LoopCycle(int from, int to) implements AbortReason {}

  /** TensorFlow's last sweep, which is only a check, still finds clusters to merge. */
  record Unsettled() implements AbortReason {}
}
