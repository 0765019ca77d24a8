package dev.settle.graph.dialect.stablehlo.rule;

import static dev.settle.graph.dialect.stablehlo.rule.Dims.size;
import static dev.settle.graph.sharding.FactorKind.NEED_REPLICATION;
import static dev.settle.graph.sharding.RuleBuilder.ABSENT;
import static dev.settle.graph.sharding.RuleBuilder.shape;

import dev.settle.graph.Op;
import dev.settle.graph.sharding.Factor;
import dev.settle.graph.sharding.RuleBuilder;
import dev.settle.graph.sharding.ShardingRule;
import java.util.Arrays;

/** The rules of ops that work on some dimensions as a whole, and on a batch of the others. */
final class BatchedRules {
  private BatchedRules() {}

  static ShardingRule sort(Op op) {
    Dims.require(op.operandCount() > 0, "it has no operand");
    long[] shape = shape(op.operand(0));
    // Shardy takes a dimension that counts from the end for none.
    long sorted = op.attributes().integer("dimension").orElse(-1);
    // With no other dimension to move the axes to, sorting would gather them.
    boolean alone = true;
    for (int d = 0; d < shape.length; d++) {
      alone &= d == sorted || shape[d] == 1;
    }
    RuleBuilder rule = new RuleBuilder(op);
    for (int d = 0; d < shape.length; d++) {
      rule.aligned(
          d == sorted ? new Factor(shape[d], NEED_REPLICATION, alone) : Factor.plain(shape[d]), d);
    }
    return rule.build();
  }

  /** A real transform changes the size of its last dimension, which then carries no axes. */
  static ShardingRule fft(Op op) {
    long[] from = shape(op.operand(0));
    long[] to = shape(op.result(0));
    RuleBuilder rule = batch(op, Dims.listed(op, "fft_length").length);
    for (int d = from.length - Dims.listed(op, "fft_length").length; d < from.length; d++) {
      rule.aligned(new Factor(from[d], NEED_REPLICATION, from[d] != size(to, d)), d);
    }
    return rule.build();
  }

  static ShardingRule cholesky(Op op) {
    long[] shape = shape(op.operand(0));
    RuleBuilder rule = batch(op, 2);
    for (int d = shape.length - 2; d < shape.length; d++) {
      rule.aligned(whole(shape, d), d);
    }
    return rule.build();
  }

  /** Solves {@code a x = b} or {@code x a = b} for x, where a may be transposed. */
  static ShardingRule triangularSolve(Op op) {
    long[] a = shape(op.operand(0));
    long[] b = shape(op.operand(1));
    RuleBuilder rule = batch(op, 2);
    int rows = a.length - 2;
    int columns = a.length - 1;
    boolean transposed =
        !op.attributes()
            .get("transpose_a")
            .map(Object::toString)
            .orElse("")
            .contains("NO_TRANSPOSE");
    int rowsOfA = transposed ? columns : rows;
    int columnsOfA = transposed ? rows : columns;
    if (op.attributes().isTrue("left_side")) {
      rule.add(whole(a, rowsOfA), rowsOfA, rows, ABSENT);
      rule.add(whole(b, columns), ABSENT, columns, columns);
      rule.add(whole(a, columnsOfA), columnsOfA, ABSENT, rows);
    } else {
      rule.add(whole(b, rows), ABSENT, rows, rows);
      rule.add(whole(a, columnsOfA), columnsOfA, columns, ABSENT);
      rule.add(whole(a, rowsOfA), rowsOfA, ABSENT, columns);
    }
    return rule.build();
  }

  /** The scale, offset, mean and variance run along the operand's feature dimension. */
  static ShardingRule batchNorm(Op op) {
    long[] shape = shape(op.operand(0));
    int features = Dims.named(op, "feature_index");
    RuleBuilder rule = new RuleBuilder(op);
    for (int d = 0; d < shape.length; d++) {
      int statistic = d == features ? 0 : ABSENT;
      rule.add(Factor.plain(shape[d]), d, statistic, statistic, statistic, statistic, d);
    }
    return rule.build();
  }

  /** Every device needs the whole state, and can draw its own part of the bits. */
  static ShardingRule randomBits(Op op) {
    long[] state = shape(op.operand(0));
    long[] bits = shape(op.result(1));
    RuleBuilder rule = new RuleBuilder(op);
    for (int d = 0; d < state.length; d++) {
      rule.add(Factor.blocked(state[d]), d, d, ABSENT);
    }
    for (int d = 0; d < bits.length; d++) {
      rule.add(Factor.plain(bits[d]), ABSENT, ABSENT, d);
    }
    return rule.build();
  }

  /** Starts a rule with all but the last {@code inner} dimensions of the first operand. */
  static RuleBuilder batch(Op op, int inner) {
    long[] shape = shape(op.operand(0));
    Dims.require(shape.length >= inner, "its operand has too few dimensions");
    return new RuleBuilder(op).aligned(Arrays.copyOf(shape, shape.length - inner));
  }

  static Factor whole(long[] shape, int dimension) {
    return Factor.of(size(shape, dimension), NEED_REPLICATION);
  }
}
