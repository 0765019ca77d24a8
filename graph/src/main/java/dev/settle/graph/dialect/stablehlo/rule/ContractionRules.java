package dev.settle.graph.dialect.stablehlo.rule;

import static dev.settle.graph.dialect.stablehlo.rule.Dims.contains;
import static dev.settle.graph.dialect.stablehlo.rule.Dims.size;
import static dev.settle.graph.sharding.FactorKind.PLAIN;
import static dev.settle.graph.sharding.FactorKind.REDUCTION;
import static dev.settle.graph.sharding.RuleBuilder.ABSENT;
import static dev.settle.graph.sharding.RuleBuilder.shape;

import dev.settle.graph.Op;
import dev.settle.graph.dialect.stablehlo.shape.DimensionNumbers;
import dev.settle.graph.sharding.Factor;
import dev.settle.graph.sharding.RuleBuilder;
import dev.settle.graph.sharding.ShardingRule;
import java.util.Arrays;

/** The rules of products and reductions. */
final class ContractionRules {
  private ContractionRules() {}

  static ShardingRule dotGeneral(Op op) {
    DimensionNumbers numbers = DimensionNumbers.of(op, "dot_dimension_numbers");
    return product(
        op,
        Dims.narrow(numbers.axes("lhs_batching_dimensions")),
        Dims.narrow(numbers.axes("rhs_batching_dimensions")),
        Dims.narrow(numbers.axes("lhs_contracting_dimensions")),
        Dims.narrow(numbers.axes("rhs_contracting_dimensions")));
  }

  static ShardingRule dot(Op op) {
    int[] last = {shape(op.operand(0)).length - 1};
    return product(op, new int[0], new int[0], last, new int[] {0});
  }

  private static ShardingRule product(
      Op op, int[] leftBatch, int[] rightBatch, int[] leftSummed, int[] rightSummed) {
    Dims.require(
        leftBatch.length == rightBatch.length && leftSummed.length == rightSummed.length,
        "its dimensions do not pair up");
    long[] left = shape(op.operand(0));
    long[] right = shape(op.operand(1));
    RuleBuilder rule = new RuleBuilder(op);
    int target = 0;
    for (int i = 0; i < leftBatch.length; i++) {
      rule.add(Factor.plain(size(left, leftBatch[i])), leftBatch[i], rightBatch[i], target++);
    }
    for (int d = 0; d < left.length; d++) {
      if (!contains(leftBatch, d) && !contains(leftSummed, d)) {
        rule.add(Factor.plain(left[d]), d, ABSENT, target++);
      }
    }
    for (int d = 0; d < right.length; d++) {
      if (!contains(rightBatch, d) && !contains(rightSummed, d)) {
        rule.add(Factor.plain(right[d]), ABSENT, d, target++);
      }
    }
    for (int i = 0; i < leftSummed.length; i++) {
      Factor summed = Factor.of(size(left, leftSummed[i]), REDUCTION);
      rule.add(summed, leftSummed[i], rightSummed[i], ABSENT);
    }
    return rule.build();
  }

  /** The operands are the inputs and then their scalar initial values, one for each result. */
  static ShardingRule reduce(Op op) {
    Dims.require(
        op.resultCount() > 0 && op.operandCount() == 2 * op.resultCount(),
        "it needs an input and an initial value for each result");
    long[] shape = shape(op.operand(0));
    int[] reduced = Dims.listed(op, "dimensions");
    RuleBuilder rule = new RuleBuilder(op);
    int target = 0;
    for (int d = 0; d < shape.length; d++) {
      int[] place = Dims.nowhere(op);
      Arrays.fill(place, 0, op.resultCount(), d);
      boolean kept = !contains(reduced, d);
      if (kept) {
        Arrays.fill(place, op.operandCount(), place.length, target++);
      }
      rule.add(Factor.of(shape[d], kept ? PLAIN : REDUCTION), place);
    }
    return rule.build();
  }
}
