package dev.settle.graph.sharding;

import dev.settle.graph.Op;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which dimensions of an op's operands and results are sharded alike, as an einsum says it: {@code
 * ([i, k], [k, j])->([i, j]) {i=8, j=4, k=16} reduction={k}}. Axes travel between dimensions that
 * share a {@link Factor}. A dimension is the product of one or more factors, major first.
 *
 * <p>Factors are numbered from 0, and their order breaks ties. Tensors are numbered from 0 too, the
 * operands and then the results. A value that is no tensor, such as a token, has rank 0. A rule is
 * immutable, and prints as Shardy prints it.
 */
public final class ShardingRule {
  private final List<Factor> factors;

  /** For each tensor and each of its dimensions, the factors. */
  private final int[][][] tensors;

  private final int operandCount;
  private final boolean custom;
  private final int hash;

  ShardingRule(List<Factor> factors, int[][][] tensors, int operandCount, boolean custom) {
    this.factors = List.copyOf(factors);
    this.tensors = tensors;
    this.operandCount = operandCount;
    this.custom = custom;
    this.hash = 31 * (31 * factors.hashCode() + Arrays.deepHashCode(tensors)) + operandCount;
  }

  /**
   * Reads a rule as {@link #toString} writes it, with or without {@code #sdy.op_sharding_rule<>}.
   *
   * @throws IllegalArgumentException if the text is no rule
   */
  public static ShardingRule parse(String text) {
    return RuleText.parse(text);
  }

  /**
   * Returns the rule that an einsum such as {@code "ik,kj->ij"} gives for an op, with the sizes of
   * its shapes. A letter that no result has is a reduction, unless it is in {@code replicated}.
   * {@code ...} stands for any leading dimensions, and a scalar has no letters.
   *
   * @param replicated the letters of the dimensions that the op needs whole
   * @throws IllegalArgumentException if the einsum does not fit the op
   */
  public static ShardingRule einsum(Op op, String einsum, String replicated) {
    return Einsum.rule(op, einsum, replicated);
  }

  /** Returns the rule with a plain factor for each dimension of an op's first result. */
  public static ShardingRule elementwise(Op op) {
    return new RuleBuilder(op).aligned(RuleBuilder.shape(op.result(0))).build();
  }

  /** Returns the rule that shards alike some operands and results of one shape. */
  public static ShardingRule identity(long[] shape, int operands, int results) {
    int[] ranks = new int[operands + results];
    Arrays.fill(ranks, shape.length);
    return new RuleBuilder(ranks, operands).aligned(shape).build();
  }

  /** Returns the factors, in order. */
  public List<Factor> factors() {
    return factors;
  }

  /** Returns the factor of that number. */
  public Factor factor(int factor) {
    return factors.get(factor);
  }

  /** Returns how many factors there are. */
  public int factorCount() {
    return factors.size();
  }

  /** Returns how many operands the op has, which is also the number of its first result. */
  public int operandCount() {
    return operandCount;
  }

  /** Returns how many results the op has. */
  public int resultCount() {
    return tensors.length - operandCount;
  }

  /** Returns how many operands and results the op has. */
  public int tensorCount() {
    return tensors.length;
  }

  /** Returns how many dimensions a tensor has. */
  public int rank(int tensor) {
    return tensors[tensor].length;
  }

  /** Returns how many factors a dimension has, which is at least one. */
  public int factorCount(int tensor, int dimension) {
    return tensors[tensor][dimension].length;
  }

  /** Returns the number of a dimension's factor, where position 0 is the major one. */
  public int factorAt(int tensor, int dimension, int position) {
    return tensors[tensor][dimension][position];
  }

  /** Returns the numbers of a dimension's factors, major first, in a new array. */
  public int[] factorsOf(int tensor, int dimension) {
    return tensors[tensor][dimension].clone();
  }

  /** Returns the dimension of a tensor that has a factor, or -1 if none has it. */
  public int dimensionOf(int tensor, int factor) {
    for (int dimension = 0; dimension < rank(tensor); dimension++) {
      for (int member : tensors[tensor][dimension]) {
        if (member == factor) {
          return dimension;
        }
      }
    }
    return -1;
  }

  /** Returns the product of the sizes of a tensor's factors. */
  public long tensorSize(int tensor) {
    long size = 1;
    for (int[] dimension : tensors[tensor]) {
      for (int factor : dimension) {
        size *= factors.get(factor).size();
      }
    }
    return size;
  }

  /**
   * Returns whether the rule is marked as a user's, as those of {@code custom_partitioning} are.
   */
  public boolean isCustom() {
    return custom;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ShardingRule that
        && hash == that.hash
        && operandCount == that.operandCount
        && custom == that.custom
        && factors.equals(that.factors)
        && Arrays.deepEquals(tensors, that.tensors);
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public String toString() {
    return RuleText.print(this);
  }
}
