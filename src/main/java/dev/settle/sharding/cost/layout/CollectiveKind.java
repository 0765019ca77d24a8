package dev.settle.sharding.cost.layout;

import java.util.Locale;

/** The ways in which a group of devices exchanges data. */
public enum CollectiveKind {
  /** Every device gets the shards of all. */
  ALL_GATHER,
  /** Every device gets the sum, or another reduction, of the values of all. */
  ALL_REDUCE,
  /** Every device sends a different part of its shard to each other one. */
  ALL_TO_ALL,
  /** Every device gets its own part of a reduction. */
  REDUCE_SCATTER,
  /** Every device sends to at most one other. */
  COLLECTIVE_PERMUTE,
  /** One device sends to all. */
  COLLECTIVE_BROADCAST;

  /** Returns XLA's name, such as {@code all-gather}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
