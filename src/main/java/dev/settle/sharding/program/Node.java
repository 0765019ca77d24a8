package dev.settle.sharding.program;

import dev.settle.graph.Op;
import dev.settle.graph.sharding.ShardingRole;
import dev.settle.graph.sharding.ShardingRule;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An op of a {@link Template}. Its operands and results are the template's local numbers. */
final class Node {
  /** Whether the users of an op share it. */
  enum Sharing {
    SHARED,
    /** A constant expression. Each user gets a copy, unless it is a scalar. */
    CONSTANT,
    /** A broadcast of a scalar that is no constant. Each user gets a copy. */
    SCALAR_BROADCAST
  }

  final OpInstance.Kind kind;
  final Op op;
  final ShardingRole role;
  final @Nullable ShardingRule rule;
  final int[] operands;
  final int[] results;
  Sharing sharing = Sharing.SHARED;

  /** The edges of a flow op. */
  @Nullable EdgePlan edges;

  /** The nodes of each region of a flow op. */
  List<List<Node>> bodies = List.of();

  /** The position of a call among those of its function, or -1. */
  int call = -1;

  /** The group ops on the results of an op that is copied. Each copy gets its own. */
  List<Node> groups = List.of();

  Node(
      OpInstance.Kind kind,
      Op op,
      ShardingRole role,
      @Nullable ShardingRule rule,
      int[] operands,
      int[] results) {
    this.kind = kind;
    this.op = op;
    this.role = role;
    this.rule = rule;
    this.operands = operands;
    this.results = results;
  }

  /** Notes the values that stand for its results, by their local numbers. */
  void bind(DraftValue[] made, @Nullable DraftValue[] byLocal) {
    for (int i = 0; i < results.length; i++) {
      byLocal[results[i]] = made[i];
    }
  }

  /** Undoes {@link #bind}. */
  void unbind(@Nullable DraftValue[] byLocal) {
    for (int result : results) {
      byLocal[result] = null;
    }
  }
}
