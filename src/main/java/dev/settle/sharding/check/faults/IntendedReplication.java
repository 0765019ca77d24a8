package dev.settle.sharding.check.faults;

import dev.settle.graph.algo.UnionFind;
import dev.settle.graph.sharding.ShardingRule;
import dev.settle.lattice.sharding.Sharding;
import dev.settle.sharding.cost.Collective;
import dev.settle.sharding.program.OpInstance;
import dev.settle.sharding.program.Program;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;
import org.eclipse.collections.api.list.primitive.LongList;
import org.eclipse.collections.impl.map.mutable.primitive.IntLongHashMap;

/**
 * Tells values that are replicated on purpose from those that are replicated by mistake.
 *
 * <p>Replicated values that meet at ops form a group. A value is <em>shared</em> if an op splits
 * its work along a factor that the value lacks, so that every device needs all of it or adds to all
 * of it: a weight or a gradient under data parallelism, or an activation under tensor parallelism.
 * That accounts for the rest of its group, such as the optimiser's state, but not for a value that
 * is far larger than those.
 */
final class IntendedReplication {
  /** Covers a wider element type, and a few weights that are stacked. */
  private static final int GROWTH = 4;

  private final Outcome outcome;
  private final Program program;
  private final UnionFind groups;
  private final IntLongHashMap largestShared = new IntLongHashMap();
  private final IntLongHashMap argumentBytes = new IntLongHashMap();
  private final Set<LongList> sharedShapes = new HashSet<>();
  private final boolean shardsWeights;

  IntendedReplication(Outcome outcome) {
    this.outcome = outcome;
    program = outcome.program();
    groups = new UnionFind(program.valueCount());
    BitSet shared = new BitSet();
    program.ops().forEach(op -> visit(op, shared));
    // These have a finding of their own, at the op that has no rule.
    for (Collective collective : outcome.collectives()) {
      OpInstance op = collective.op();
      for (int index = 0; MissingRules.isCauseOf(collective) && index < op.resultCount(); index++) {
        shared.set(op.result(index));
      }
    }
    for (int value : shared.stream().toArray()) {
      long bytes = outcome.sizes().local(value);
      largestShared.updateValue(groupOf(value), 0, most -> Math.max(most, bytes));
    }
    for (int value : program.arguments().toArray()) {
      if (isWhole(value) && largestShared.containsKey(groupOf(value))) {
        argumentBytes.addToValue(groupOf(value), outcome.sizes().local(value));
        sharedShapes.add(outcome.shape(value));
      }
    }
    shardsWeights = program.arguments().anySatisfy(this::isShardedWeight);
  }

  private boolean isShardedWeight(int argument) {
    return outcome.batch().isWeight(argument)
        && outcome.of(argument).rank() > 1
        && !outcome.of(argument).isReplicated()
        && program.users(argument).stream().anyMatch(this::leadsToProduct);
  }

  /** The optimiser's state, which ZeRO shards beside replicated weights, is only rescaled. */
  private boolean leadsToProduct(OpInstance user) {
    return Batch.isProduct(user)
        || user.kind() == OpInstance.Kind.EDGE
        || (user.operandCount() == 1
            && user.resultCount() == 1
            && program.users(user.result(0)).stream().anyMatch(Batch::isProduct));
  }

  int groupOf(int value) {
    return groups.find(value);
  }

  /** Returns whether a replicated value is one that its program's kind of parallelism has. */
  boolean isAccountedFor(int value) {
    boolean isForgotten =
        shardsWeights
            && program.definer(value).isEmpty()
            && program.annotation(value).filter(asked -> !asked.mesh().isEmpty()).isEmpty()
            && outcome.batch().isWeight(value);
    if (isForgotten) {
      return false;
    }
    int group = groupOf(value);
    long allowed = Math.max(GROWTH * largestShared.get(group), argumentBytes.get(group));
    return outcome.sizes().local(value) <= allowed || sharedShapes.contains(outcome.shape(value));
  }

  private boolean isWhole(int value) {
    return outcome.of(value).rank() > 0 && outcome.of(value).isReplicated();
  }

  private void visit(OpInstance op, BitSet shared) {
    int first = -1;
    for (int tensor = 0; tensor < op.tensorCount(); tensor++) {
      int value = op.tensor(tensor);
      if (op.resultCount() == 0 || !isWhole(value)) {
        continue;
      }
      first = first < 0 ? value : first;
      groups.union(first, value);
      if (!op.manualAxes().isEmpty() || splitsWorkAround(op, tensor)) {
        shared.set(value);
      }
    }
  }

  private boolean splitsWorkAround(OpInstance op, int tensor) {
    ShardingRule rule = op.rule().orElse(null);
    for (int other = 0; rule != null && other < rule.tensorCount(); other++) {
      Sharding sharding = outcome.of(op.tensor(other));
      for (int dimension = 0; dimension < sharding.rank(); dimension++) {
        if (!sharding.axes(dimension).isEmpty()
            && rule.dimensionOf(tensor, rule.factorAt(other, dimension, 0)) < 0) {
          return true;
        }
      }
    }
    return false;
  }
}
