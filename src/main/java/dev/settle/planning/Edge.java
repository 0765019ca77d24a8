package dev.settle.planning;

/** A dependency: task {@code target} reads {@code tensor}. */
public record Edge(Tensor tensor, int target) {
  /** Returns the task that makes the tensor. */
  public int source() {
    return tensor.producer();
  }
}
