/**
 * Predicts how a JAX program is sharded, and what that costs. Start at {@link ShardingPrediction}.
 */
@NullMarked
package dev.settle.sharding;

import org.jspecify.annotations.NullMarked;
