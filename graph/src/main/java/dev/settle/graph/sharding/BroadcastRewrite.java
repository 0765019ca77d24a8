package dev.settle.graph.sharding;

import dev.settle.graph.Type;
import java.util.Optional;

/**
 * What XLA makes of a broadcast before it propagates shardings: a reshape, and then perhaps a
 * simpler broadcast. The last of them gives the op's result and has its annotation.
 *
 * @param reshape the rule of the {@link ShardingRole#RESHAPE}, which reads the op's operand
 * @param reshaped the type of the reshape's result
 * @param broadcast the rule of the {@link ShardingRole#BROADCAST} that reads the reshape, if any
 */
public record BroadcastRewrite(
    ShardingRule reshape, Type.Tensor reshaped, Optional<ShardingRule> broadcast) {}
