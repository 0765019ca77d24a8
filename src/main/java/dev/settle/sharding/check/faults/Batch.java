package dev.settle.sharding.check.faults;

import dev.settle.graph.algo.UnionFind;
import dev.settle.graph.sharding.FactorKind;
import dev.settle.graph.sharding.ShardingRule;
import dev.settle.sharding.program.OpInstance;
import dev.settle.sharding.program.Program;
import java.util.Arrays;
import java.util.BitSet;

/**
 * The batch dimension of a program, which tells activations from weights.
 *
 * <p>Dimensions that the rules of ops tie together form a class. The batch is the class of an
 * argument that passes through the most products before one contracts it: a layer contracts its
 * features at once, but nothing contracts the batch before the gradients are summed.
 */
final class Batch {
  private final Program program;

  /** For each value, the number of its first dimension. */
  private final int[] starts;

  private final UnionFind classes;
  private final int batch;

  Batch(Program program) {
    this.program = program;
    starts = new int[program.valueCount() + 1];
    for (int value = 0; value < program.valueCount(); value++) {
      starts[value + 1] = starts[value] + program.shape(value).size();
    }
    classes = new UnionFind(starts[program.valueCount()]);
    program.ops().forEach(op -> op.rule().ifPresent(rule -> tie(op, rule)));
    batch = choose(productsPassed());
  }

  /** Returns the dimension of a value that is the batch, or -1. */
  int dimensionOf(int value) {
    for (int dimension = starts[value]; dimension < starts[value + 1]; dimension++) {
      if (classes.find(dimension) == batch) {
        return dimension - starts[value];
      }
    }
    return -1;
  }

  /** Returns whether a value is known to have no batch dimension. */
  boolean isWeight(int value) {
    return batch >= 0 && dimensionOf(value) < 0;
  }

  /** Returns whether an op contracts a dimension of two tensors, as a matrix product does. */
  static boolean isProduct(OpInstance op) {
    ShardingRule rule = op.rule().orElse(null);
    if (rule == null || rule.operandCount() != 2 || rule.rank(0) == 0 || rule.rank(1) == 0) {
      return false;
    }
    return rule.factors().stream().anyMatch(factor -> factor.kind() == FactorKind.REDUCTION);
  }

  private void tie(OpInstance op, ShardingRule rule) {
    int[] first = new int[rule.factorCount()];
    Arrays.fill(first, -1);
    for (int tensor = 0; tensor < rule.tensorCount(); tensor++) {
      for (int dimension = 0; dimension < rule.rank(tensor); dimension++) {
        int factor = rule.factorAt(tensor, dimension, 0);
        int number = starts[op.tensor(tensor)] + dimension;
        if (first[factor] < 0) {
          first[factor] = number;
        } else {
          classes.union(first[factor], number);
        }
      }
    }
  }

  private int[] productsPassed() {
    int[] passed = new int[starts[program.valueCount()]];
    BitSet contracted = new BitSet();
    for (OpInstance op : program.ops().stream().filter(Batch::isProduct).toList()) {
      ShardingRule rule = op.rule().orElseThrow();
      for (int tensor = 0; tensor < rule.operandCount(); tensor++) {
        for (int dimension = 0; dimension < rule.rank(tensor); dimension++) {
          int root = classes.find(starts[op.operand(tensor)] + dimension);
          if (rule.factor(rule.factorAt(tensor, dimension, 0)).kind() == FactorKind.REDUCTION) {
            contracted.set(root);
          } else if (!contracted.get(root)) {
            passed[root]++;
          }
        }
      }
    }
    return passed;
  }

  /** On a tie the earlier dimension wins, since the batch usually leads. */
  private int choose(int[] passed) {
    int best = -1;
    int mostPassed = 0;
    int leastDimension = 0;
    for (int argument : program.arguments().toArray()) {
      for (int dimension = 0; dimension < starts[argument + 1] - starts[argument]; dimension++) {
        int root = classes.find(starts[argument] + dimension);
        if (passed[root] > mostPassed
            || (passed[root] == mostPassed && dimension < leastDimension)) {
          best = root;
          mostPassed = passed[root];
          leastDimension = dimension;
        }
      }
    }
    return best;
  }
}
