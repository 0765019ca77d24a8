package dev.settle.planning.programs;

import dev.settle.graph.Type;
import dev.settle.graph.cost.OpCost;
import java.util.ArrayList;
import java.util.List;

/** A tensor that a {@link Node} makes. Reshapes and broadcasts of it are the same buffer. */
final class Buffer {
  final Node producer;
  final Type type;
  final double bytes;
  final List<Node> readers = new ArrayList<>(2);

  /** Whether it stacks a slice for each part of its producer and readers, along dimension 0. */
  boolean isStacked;

  /** Whether the program returns it in memory of its own. */
  boolean isReturned;

  /** Adds an output to a node, which each of {@code copies} devices of a shard_map has once. */
  Buffer(Node producer, Type type, double copies) {
    this.producer = producer;
    this.type = type;
    bytes = OpCost.bytes(type) * copies;
    producer.outputs.add(this);
  }

  boolean isScalar() {
    return OpCost.elements(type) <= 1;
  }

  /** Returns the size of dimension 0 of a type, or 0 for a scalar. */
  static long rows(Type type) {
    return type instanceof Type.Tensor tensor && tensor.shape() != null && tensor.shape().notEmpty()
        ? tensor.shape().get(0)
        : 0;
  }
}
