package dev.settle.graph.sharding;

import java.util.List;
import org.eclipse.collections.api.list.primitive.LongList;

/**
 * A collective that the program itself asks for, as in the body of a {@code shard_map}.
 *
 * @param groups the ids of the devices in each group, or of each sender and its receiver. It is
 *     empty if the op does not list them.
 */
public record DeviceExchange(Pattern pattern, List<LongList> groups) {
  /** Who gets what. */
  public enum Pattern {
    /** Every device gets the operands of all. */
    GATHER,
    /** Every device gets a reduction of the operands of all. */
    REDUCE,
    /** Every device sends a different part to each other one. */
    TRANSPOSE,
    /** Every device gets its own part of a reduction. */
    REDUCE_AND_SCATTER,
    /** Every device sends to at most one other. */
    PERMUTE,
    /** One device sends to all. */
    BROADCAST
  }
}
