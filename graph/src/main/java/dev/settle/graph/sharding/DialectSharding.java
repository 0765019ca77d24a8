package dev.settle.graph.sharding;

import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What sharding propagation asks of a dialect. Implement {@code dev.settle.graph.dialect.Dialect},
 * of which this is one part, and ask through {@link ShardingRules}.
 */
public interface DialectSharding {
  /**
   * Returns how axes pass through an op of this dialect. With no rule, none do. It is asked only
   * about an op whose tensors all have static shapes.
   *
   * @throws IllegalArgumentException if the op's attributes do not fit its shapes
   */
  default Optional<ShardingRule> shardingRule(Op op) {
    return Optional.empty();
  }

  /** Reads a graph's annotations, if this is the dialect in whose attributes they are written. */
  default Optional<Annotations> annotations(OpGraph graph) {
    return Optional.empty();
  }

  /** Returns the part that an op of this dialect plays in propagation. */
  default ShardingRole shardingRole(Op op) {
    return ShardingRole.OTHER;
  }

  /**
   * Returns whether every op with the same name, attributes and types has this op's role and rule.
   * Propagation then asks about just one of them, which saves time on a large model.
   */
  default boolean ruleFollowsFromSignature(Op op) {
    return false;
  }

  /** Returns the name of the foreign code that an op of this dialect runs, if it runs any. */
  default Optional<String> customCallTarget(Op op) {
    return Optional.empty();
  }

  /**
   * Returns the rule of a custom call. Unlike the other methods, this one is asked about the ops of
   * other dialects, so a dialect can give the rules of its own kernels.
   */
  default Optional<ShardingRule> customCallRule(String target, Op call) {
    return Optional.empty();
  }

  /** Returns which way a {@link ShardingRole#BARRIER} passes axes, in every stage. */
  default Passage barrierPassage(Op op) {
    return Passage.BOTH;
  }

  /** Returns the number of the group of a {@link ShardingRole#GROUP}. */
  default OptionalLong shardingGroup(Op op) {
    return OptionalLong.empty();
  }

  /** Returns what XLA makes of a {@link ShardingRole#BROADCAST}, unless it leaves it as it is. */
  default Optional<BroadcastRewrite> broadcastRewrite(Op op) {
    return Optional.empty();
  }

  /**
   * Returns which elements an op of this dialect reads, where its rule does not tell. It is asked
   * only about an op whose tensors all have static shapes.
   */
  default Optional<Geometry> geometry(Op op) {
    return Optional.empty();
  }

  /** Returns what an op of this dialect sends between devices, if it is a collective. */
  default Optional<DeviceExchange> exchange(Op op) {
    return Optional.empty();
  }
}
