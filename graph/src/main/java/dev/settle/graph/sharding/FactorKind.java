package dev.settle.graph.sharding;

/** What an op must do when one of its factors is sharded. */
public enum FactorKind {
  /** Nothing: each device works on its own part. */
  PLAIN,
  /** Combine the devices' partial results, as for the contracted dimension of a product. */
  REDUCTION,
  /** Gather the parts first, as for the sorted dimension of a sort. */
  NEED_REPLICATION,
  /** Move elements between neighbouring devices, as for a padded or sliced dimension. */
  PERMUTATION
}
