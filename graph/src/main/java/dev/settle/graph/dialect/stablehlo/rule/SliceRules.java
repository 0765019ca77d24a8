package dev.settle.graph.dialect.stablehlo.rule;

import static dev.settle.graph.dialect.stablehlo.rule.Dims.size;
import static dev.settle.graph.sharding.FactorKind.NEED_REPLICATION;
import static dev.settle.graph.sharding.FactorKind.PERMUTATION;
import static dev.settle.graph.sharding.FactorKind.PLAIN;
import static dev.settle.graph.sharding.RuleBuilder.shape;

import dev.settle.graph.Op;
import dev.settle.graph.Trait;
import dev.settle.graph.Value;
import dev.settle.graph.sharding.Factor;
import dev.settle.graph.sharding.FactorKind;
import dev.settle.graph.sharding.RuleBuilder;
import dev.settle.graph.sharding.ShardingRule;

/** The rules of ops that cut, pad or join tensors. */
final class SliceRules {
  private SliceRules() {}

  /** A dimension that changes size at a fixed place stays sharded, and its elements shift. */
  static ShardingRule shifted(Op op) {
    return resized(op, PERMUTATION, false);
  }

  /** A dimension that is cut at a place that is not known must be whole. */
  static ShardingRule cut(Op op) {
    return resized(op, NEED_REPLICATION, true);
  }

  private static ShardingRule resized(Op op, FactorKind kind, boolean blocked) {
    long[] from = shape(op.operand(0));
    long[] to = shape(op.result(0));
    RuleBuilder rule = new RuleBuilder(op);
    for (int d = 0; d < from.length; d++) {
      boolean kept = from[d] == size(to, d);
      rule.aligned(kept ? Factor.plain(from[d]) : new Factor(from[d], kind, blocked), d);
    }
    return rule.build();
  }

  /** Each device can write a whole update into its own shard of the operand. */
  static ShardingRule update(Op op) {
    long[] whole = shape(op.operand(0));
    long[] part = shape(op.operand(1));
    boolean fixedPlace = true;
    for (int i = 2; i < op.operandCount(); i++) {
      fixedPlace &= op.operand(i).definingOp().filter(d -> d.has(Trait.CONSTANT)).isPresent();
    }
    RuleBuilder rule = new RuleBuilder(op);
    for (int d = 0; d < whole.length; d++) {
      if (whole[d] == size(part, d)) {
        rule.aligned(Factor.plain(whole[d]), d);
      } else {
        int[] outer = Dims.nowhere(op);
        outer[0] = d;
        outer[op.operandCount()] = d;
        rule.add(Factor.plain(whole[d]), outer);
        rule.aligned(Factor.of(part[d], fixedPlace ? PLAIN : NEED_REPLICATION), d, 1, 2);
      }
    }
    return rule.build();
  }

  static ShardingRule concatenate(Op op) {
    long[] shape = shape(op.result(0));
    int joined = Dims.named(op, "dimension");
    FactorKind kind = joinsSlices(op) ? PERMUTATION : NEED_REPLICATION;
    RuleBuilder rule = new RuleBuilder(op);
    for (int d = 0; d < shape.length; d++) {
      rule.aligned(Factor.of(shape[d], d == joined ? kind : PLAIN), d);
    }
    return rule.build();
  }

  /** Returns whether the op joins only slices, as a roll does, or a value and slices of it. */
  private static boolean joinsSlices(Op op) {
    int slices = 0;
    boolean oneSource = true;
    for (Value operand : op.operands()) {
      slices += unsliced(operand).equals(operand) ? 0 : 1;
      oneSource &= unsliced(operand).equals(unsliced(op.operand(0)));
    }
    return slices == op.operandCount() || (slices > 0 && oneSource);
  }

  private static Value unsliced(Value value) {
    Op source = value.definingOp().orElse(null);
    return source != null && source.is("stablehlo.slice") ? source.operand(0) : value;
  }
}
