/** Predicts the collectives that XLA's SPMD partitioner inserts into a sharded program. */
@NullMarked
package dev.settle.sharding.cost;

import org.jspecify.annotations.NullMarked;
