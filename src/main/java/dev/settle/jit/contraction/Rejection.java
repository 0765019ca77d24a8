package dev.settle.jit.contraction;

/** Why a candidate ends up in no cluster. */
public sealed interface Rejection {
  /** Its group has too few ops, not counting {@code Identity} and {@code Const}. */
  record TooSmall(int size, int minimum) implements Rejection {}

  /** Its group would run on a device for which auto-clustering is off. */
  record NotEnabled(String device) implements Rejection {}

  /** It is a {@code Fill}, and none of its consumers is in its cluster. */
  record DeclusteredFill() implements Rejection {}
}
