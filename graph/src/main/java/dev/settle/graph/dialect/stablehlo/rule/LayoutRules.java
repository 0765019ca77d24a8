package dev.settle.graph.dialect.stablehlo.rule;

import static dev.settle.graph.dialect.stablehlo.rule.Dims.contains;
import static dev.settle.graph.dialect.stablehlo.rule.Dims.size;
import static dev.settle.graph.sharding.FactorKind.NEED_REPLICATION;
import static dev.settle.graph.sharding.FactorKind.PERMUTATION;
import static dev.settle.graph.sharding.FactorKind.PLAIN;
import static dev.settle.graph.sharding.RuleBuilder.ABSENT;
import static dev.settle.graph.sharding.RuleBuilder.shape;

import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.sharding.BroadcastRewrite;
import dev.settle.graph.sharding.Factor;
import dev.settle.graph.sharding.RuleBuilder;
import dev.settle.graph.sharding.ShardingRule;
import java.util.Arrays;
import java.util.Optional;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;

/** The rules of ops that move or repeat elements, and compute nothing. */
final class LayoutRules {
  private static final String BROADCAST_DIMENSIONS = "broadcast_dimensions";

  private LayoutRules() {}

  static ShardingRule broadcast(Op op) {
    return broadcast(
        shape(op.operand(0)), shape(op.result(0)), Dims.listed(op, BROADCAST_DIMENSIONS));
  }

  private static ShardingRule broadcast(long[] from, long[] to, int[] targets) {
    RuleBuilder rule = new RuleBuilder(new int[] {from.length, to.length}, 1);
    for (int target = 0; target < to.length; target++) {
      int source = Dims.indexOf(targets, target);
      if (source != ABSENT && size(from, source) != to[target]) {
        rule.add(Factor.plain(1), source, ABSENT);
        source = ABSENT;
      }
      rule.add(Factor.plain(to[target]), source, target);
    }
    return rule.build();
  }

  /**
   * A broadcast that adds no elements and keeps their order is a reshape. One that stretches
   * dimensions of size 1 drops them first.
   */
  static Optional<BroadcastRewrite> rewrite(Op op) {
    long[] from = shape(op.operand(0));
    long[] to = shape(op.result(0));
    int[] targets = Dims.listed(op, BROADCAST_DIMENSIONS);
    IntArrayList kept = new IntArrayList();
    LongArrayList keptSizes = new LongArrayList();
    boolean ordered = true;
    for (int source = 0; source < targets.length; source++) {
      ordered &= source == 0 || targets[source - 1] < targets[source];
      if (size(from, source) == size(to, targets[source])) {
        kept.add(targets[source]);
        keptSizes.add(from[source]);
      }
    }
    boolean onlyReshapes = ordered && Dims.product(from) == Dims.product(to);
    if (!onlyReshapes && kept.size() == targets.length) {
      return Optional.empty();
    }
    long[] middle = onlyReshapes ? to : keptSizes.toArray();
    ShardingRule reshape = ReshapeRule.of(from, middle);
    if (reshape == null) {
      return Optional.empty();
    }
    return Optional.of(
        new BroadcastRewrite(
            reshape,
            Type.tensor(op.result(0).type().element(), middle),
            onlyReshapes ? Optional.empty() : Optional.of(broadcast(middle, to, kept.toArray()))));
  }

  static ShardingRule transpose(Op op) {
    long[] from = shape(op.operand(0));
    int[] permutation = Dims.listed(op, "permutation");
    RuleBuilder rule = new RuleBuilder(op);
    for (int target = 0; target < permutation.length; target++) {
      rule.add(Factor.plain(size(from, permutation[target])), permutation[target], target);
    }
    return rule.build();
  }

  static ShardingRule reverse(Op op) {
    long[] shape = shape(op.result(0));
    int[] reversed = Dims.listed(op, "dimensions");
    RuleBuilder rule = new RuleBuilder(op);
    for (int d = 0; d < shape.length; d++) {
      rule.aligned(Factor.of(shape[d], contains(reversed, d) ? PERMUTATION : PLAIN), d);
    }
    return rule.build();
  }

  /** The narrower type has one more dimension, which holds the parts of a wide element. */
  static ShardingRule bitcast(Op op) {
    long[] from = shape(op.operand(0));
    long[] to = shape(op.result(0));
    RuleBuilder rule = new RuleBuilder(op).aligned(from.length < to.length ? from : to);
    if (from.length < to.length) {
      rule.add(Factor.of(to[to.length - 1], NEED_REPLICATION), ABSENT, to.length - 1);
    } else if (from.length > to.length) {
      rule.add(Factor.of(from[from.length - 1], NEED_REPLICATION), from.length - 1, ABSENT);
    }
    return rule.build();
  }

  /** A collective needs whole the dimensions that it joins or splits, which attributes name. */
  static ShardingRule exchange(Op op, String... attributes) {
    Dims.require(op.operandCount() > 0 && op.resultCount() > 0, "it has no operand or no result");
    long[] from = shape(op.operand(0));
    long[] to = shape(op.result(0));
    int[] exchanged =
        Arrays.stream(attributes).mapToInt(name -> Dims.named(op, name)).distinct().toArray();
    RuleBuilder rule = new RuleBuilder(op);
    for (int d = 0; d < from.length; d++) {
      if (!contains(exchanged, d)) {
        rule.aligned(Factor.plain(from[d]), d);
      }
    }
    int operands = op.operandCount();
    for (int d : exchanged) {
      rule.aligned(Factor.of(size(from, d), NEED_REPLICATION), d, 0, operands);
      rule.aligned(
          Factor.of(size(to, d), NEED_REPLICATION), d, operands, operands + op.resultCount());
    }
    return rule.build();
  }
}
