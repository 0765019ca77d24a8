package dev.settle.jit;

import java.util.List;

/**
 * One fact that keeps a node out of every cluster, or apart from a neighbour.
 *
 * @param node the node that was asked about, or the neighbour
 * @param text a whole sentence, which names the nodes
 * @param witnesses the nodes that show the fact. A refused merge starts with its edge's source and
 *     target. Then come both ends of each edge of a {@link Cause#CYCLE}'s path, the write and the
 *     read of {@link Cause#RESOURCE_ORDER}, the awaited and the waiting node of {@link
 *     Cause#DEVICE_WAIT}, or the user of a resource for {@link Cause#DEVICES}. {@link
 *     Cause#MUST_BE_CONSTANT} has the op that needs the constant, if that is in the same body.
 */
public record Reason(Cause cause, String node, String text, List<String> witnesses) {
  /** Copies the list. */
  public Reason {
    witnesses = List.copyOf(witnesses);
  }
}
