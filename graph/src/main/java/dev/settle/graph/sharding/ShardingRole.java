package dev.settle.graph.sharding;

/** The part that an op plays in sharding propagation, beside its {@link ShardingRule}. */
public enum ShardingRole {
  /** Any op that is none of the others. It passes axes by its rule, if it has one. */
  OTHER,
  /** Computes each element of its result from the same elements of its operands. */
  ELEMENTWISE,
  /** Gives its operand another shape. */
  RESHAPE,
  /** Reorders the dimensions of its operand. */
  TRANSPOSE,
  /** Repeats its operand. */
  BROADCAST,
  /** Cuts a part out of its operand, at a fixed place. */
  SLICE,
  /** Reads or replaces a part of its first operand, at a place that other operands give. */
  DYNAMIC_SLICE,
  /** Moves its operand between a device's memory and the host's. */
  OFFLOAD,
  /** Has no operands and gives the same tensor each time, as a literal or an iota does. */
  CONSTANT,
  /** Gives its operand with a stated sharding, which propagates. */
  CONSTRAINT,
  /** Gives its operand with a stated sharding, which does not pass through it. */
  RESHARD,
  /** Gives its operand, and passes axes only as {@link DialectSharding#barrierPassage} says. */
  BARRIER,
  /** Puts its operand in the group that {@link DialectSharding#shardingGroup} names. */
  GROUP,
  /** Has no rule, but passes axes along the edges of its flow, as a loop does. */
  DATA_FLOW,
  /** Runs regions of whole tensors, but passes no axes into or out of them. */
  CLOSED_FLOW,
  /** Runs its region on each device's own shards, as {@code shard_map} does. */
  MANUAL_COMPUTATION,
  /** Runs its region once, as a call that was inlined does. */
  NAMED_COMPUTATION,
  /** Declares a mesh. */
  MESH;

  /** How many stages propagation has for each priority. */
  public static final int STAGES = 5;

  /** Returns whether ties between factors are broken as for an elementwise op. */
  public boolean isElementwise() {
    return this == ELEMENTWISE || this == CONSTRAINT || this == RESHARD || this == BARRIER;
  }

  /** Returns whether the op is a constant expression if all its operands are. */
  public boolean keepsConstants() {
    return isElementwise()
        || this == CONSTANT
        || this == BROADCAST
        || this == RESHAPE
        || this == SLICE;
  }

  /** Returns whether the op's regions hold tensors that are sharded, unlike a reducer's scalars. */
  public boolean hasShardedRegions() {
    return this == DATA_FLOW
        || this == CLOSED_FLOW
        || this == MANUAL_COMPUTATION
        || this == NAMED_COMPUTATION;
  }

  /**
   * Returns how axes may pass along a factor that is not blocked. A barrier has a passage of its
   * own. Stage 0 is as stage 1, and the caller limits it to ops whose operands have one use each.
   *
   * @param stage from 0, and less than {@link #STAGES}
   */
  public Passage passage(int stage, FactorKind kind) {
    boolean admitted = stage > 2 || (stage == 2 && kind == FactorKind.PLAIN);
    if (!admitted) {
      return earlyPassage();
    }
    return this == BROADCAST && stage < 4 ? Passage.BACKWARD : Passage.BOTH;
  }

  private Passage earlyPassage() {
    if (isElementwise() || this == RESHAPE || this == TRANSPOSE || this == OFFLOAD) {
      return Passage.BOTH;
    }
    return this == DYNAMIC_SLICE ? Passage.FORWARD : Passage.NONE;
  }
}
