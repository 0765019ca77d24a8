package dev.settle.sharding.propagation;

import dev.settle.graph.sharding.ShardingRole;
import dev.settle.graph.sharding.ShardingRule;
import dev.settle.lattice.sharding.Sharding;
import dev.settle.sharding.program.OpInstance;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.eclipse.collections.impl.map.mutable.primitive.LongIntHashMap;

/**
 * Remembers the outcomes of {@link Step}. The layers of a model repeat the same few steps, so a
 * large program needs hardly more than a small one.
 *
 * <p>It is a trie. A path starts at the root of an op's rule and role, and follows the stage and
 * then the number of each tensor's sharding. So a look-up allocates nothing.
 */
final class StepCache {
  /** In an outcome: the tensor stays as it is. */
  static final int UNCHANGED = -1;

  /** The outcome of a step that changes nothing. */
  static final int[] NOTHING = {};

  /** Wider ops hardly repeat, and each of their steps would add a long path. */
  private static final int WIDEST = 8;

  private static final int ROLES = ShardingRole.values().length;
  private static final int ABSENT = -1;

  private final ShardingCells cells;
  private final int[] roots;
  private final LongIntHashMap children = new LongIntHashMap();
  private final List<int[]> outcomes = new ArrayList<>();
  private int nodeCount;

  StepCache(OpInstance[] ops, ShardingCells cells) {
    this.cells = cells;
    this.roots = new int[ops.length];
    IdentityHashMap<ShardingRule, Integer> byRule = new IdentityHashMap<>();
    for (OpInstance op : ops) {
      roots[op.id()] = rootOf(op, byRule);
    }
  }

  @SuppressWarnings("EnumOrdinal") // It only tells the roles apart within one run.
  private int rootOf(OpInstance op, IdentityHashMap<ShardingRule, Integer> byRule) {
    ShardingRule rule = op.rule().orElse(null);
    if (rule == null || rule.factorCount() == 0) {
      return ABSENT;
    }
    // What these do depends on their attributes too.
    if (op.role() == ShardingRole.BARRIER || op.crossesManualBorder()) {
      return nodeCount++;
    }
    Integer first = byRule.get(rule);
    if (first == null) {
      first = nodeCount;
      byRule.put(rule, first);
      nodeCount += ROLES + 1;
    }
    boolean isEdge = op.kind() == OpInstance.Kind.EDGE || op.kind() == OpInstance.Kind.RESULT;
    return first + (isEdge ? ROLES : op.role().ordinal());
  }

  /** Returns whether a step at an op could ever change something. */
  boolean passesAxes(int op) {
    return roots[op] != ABSENT;
  }

  /** Returns the number of each tensor's sharding after a step, or {@link #NOTHING}. */
  int[] outcome(OpInstance op, int stage) {
    int last = op.tensorCount() - 1;
    if (last >= WIDEST) {
      return compute(op, stage);
    }
    // A step does the same in stages 0 and 1.
    int node = child(roots[op.id()], Math.max(stage, 1));
    for (int tensor = 0; tensor < last; tensor++) {
      node = child(node, cells.numberAt(op.tensor(tensor)));
    }
    long leaf = key(node, cells.numberAt(op.tensor(last)));
    int known = children.getIfAbsent(leaf, ABSENT);
    if (known == ABSENT) {
      known = outcomes.size();
      outcomes.add(compute(op, stage));
      children.put(leaf, known);
    }
    return outcomes.get(known);
  }

  private int child(int node, int label) {
    int child = children.getIfAbsent(key(node, label), ABSENT);
    if (child == ABSENT) {
      child = nodeCount++;
      children.put(key(node, label), child);
    }
    return child;
  }

  private static long key(int node, int label) {
    return (long) node << Integer.SIZE | label;
  }

  @SuppressWarnings("ReferenceEquality") // A step returns the same object for no change.
  private int[] compute(OpInstance op, int stage) {
    List<Sharding> before = shardingsOf(op);
    List<Sharding> after = Step.apply(op, stage, before);
    int[] outcome = new int[before.size()];
    boolean changes = false;
    for (int tensor = 0; tensor < outcome.length; tensor++) {
      boolean same = after.get(tensor) == before.get(tensor);
      outcome[tensor] = same ? UNCHANGED : cells.numberOf(after.get(tensor));
      changes |= !same;
    }
    return changes ? outcome : NOTHING;
  }

  /** Returns the present shardings of an op's operands and then results. */
  List<Sharding> shardingsOf(OpInstance op) {
    List<Sharding> shardings = new ArrayList<>(op.tensorCount());
    for (int tensor = 0; tensor < op.tensorCount(); tensor++) {
      shardings.add(cells.get(op.tensor(tensor)));
    }
    return shardings;
  }
}
