package dev.settle.sharding.check.faults;

import dev.settle.graph.sharding.ShardingRule;
import dev.settle.lattice.sharding.Sharding;
import dev.settle.sharding.program.OpInstance;
import java.util.List;

/** One change to a program that its author can make in JAX. */
public sealed interface Change {
  /** Returns the numbered value at which the change is made. */
  int value();

  /** Gives a value a closed sharding, in place of any that it has. */
  record Annotate(int value, Sharding sharding) implements Change {}

  /**
   * Runs an op on each device's own shards, as {@code shard_map} does.
   *
   * @param rule the rule that the op then follows
   * @param shardings those of its operands and then of its results
   */
  record MapShards(OpInstance op, ShardingRule rule, List<Sharding> shardings) implements Change {
    @Override
    public int value() {
      return op.result(0);
    }
  }
}
