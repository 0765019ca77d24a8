package dev.settle.sharding.memory;

import dev.settle.graph.Type;
import dev.settle.lattice.sharding.Sharding;
import dev.settle.sharding.propagation.Shardings;
import dev.settle.sharding.support.ElementBits;
import java.util.HashMap;
import java.util.Map;
import org.eclipse.collections.api.list.primitive.LongList;

/**
 * The bytes of a program's values, as XLA stores them. An uneven shard is padded, and elements of 2
 * or 4 bits are packed. A token, or a value of unknown size, takes nothing.
 */
public final class Sizes {
  /** Sizes are cut off here, so that a sum of thousands cannot overflow. */
  private static final double LARGEST = 0x1p50;

  private final Shardings shardings;
  private final Map<Type, Long> bits = new HashMap<>();

  /** Measures the values of one propagation. */
  public Sizes(Shardings shardings) {
    this.shardings = shardings;
  }

  /** Returns the bytes of a value on one device. */
  public long local(int value) {
    return local(value, shardings.of(value));
  }

  /** Returns the bytes that a value would have on one device with another sharding. */
  public long local(int value, Sharding sharding) {
    if (!(shardings.program().type(value) instanceof Type.Tensor tensor)) {
      return 0;
    }
    LongList shape = tensor.shape();
    if (shape == null || shape.contains(Type.Tensor.DYNAMIC)) {
      return 0;
    }
    double elements = 1;
    for (int dimension = 0; dimension < shape.size(); dimension++) {
      long size = shape.get(dimension);
      elements *=
          (double) (dimension < sharding.rank() ? sharding.localSize(dimension, size) : size);
    }
    long each = bits.computeIfAbsent(tensor.element(), ElementBits::of);
    return (long) Math.min(LARGEST, Math.ceil(elements * (double) each / Byte.SIZE));
  }

  /** Returns the bytes of all of a value. */
  public long whole(int value) {
    return local(value, Sharding.open(shardings.of(value).mesh(), 0));
  }
}
