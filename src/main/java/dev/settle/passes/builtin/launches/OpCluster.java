package dev.settle.passes.builtin.launches;

import dev.settle.graph.Op;
import java.util.ArrayList;
import java.util.List;

/**
 * Ops of a block that will stand together, where the last of them stands: a cluster, or one op with
 * no device. Compared by identity.
 */
final class OpCluster {
  private final List<Op> ops = new ArrayList<>(1);
  private int position;

  List<Op> ops() {
    return ops;
  }

  Op last() {
    return ops.get(ops.size() - 1);
  }

  /** Returns the place of the last op in its block. */
  int position() {
    return position;
  }

  /** Adds the op at a place in the block. */
  void add(Op op, int place) {
    ops.add(op);
    position = place;
  }
}
