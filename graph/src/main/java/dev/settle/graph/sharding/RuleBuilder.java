package dev.settle.graph.sharding;

import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.eclipse.collections.api.list.primitive.LongList;

/**
 * Builds a {@link ShardingRule} factor by factor. A dimension that is given several has them major
 * first, and one that is given none gets a factor of size 1 of its own.
 */
public final class RuleBuilder {
  /** In place of a dimension: the tensor does not have the factor. */
  public static final int ABSENT = -1;

  private static final int[] NO_FACTORS = {};

  private final List<Factor> factors = new ArrayList<>();
  private final int[][][] tensors;
  private final int operandCount;

  /** Starts a rule for the operands and results of an op. */
  public RuleBuilder(Op op) {
    this(ranks(op), op.operandCount());
  }

  /** Starts a rule for tensors of those ranks, of which the first {@code operandCount} are read. */
  public RuleBuilder(int[] ranks, int operandCount) {
    this.operandCount = operandCount;
    tensors = new int[ranks.length][][];
    for (int tensor = 0; tensor < ranks.length; tensor++) {
      tensors[tensor] = new int[ranks[tensor]][];
      Arrays.fill(tensors[tensor], NO_FACTORS);
    }
  }

  /** Returns the sizes of a value's dimensions, of which a value that is no tensor has none. */
  public static long[] shape(Value value) {
    LongList shape = value.type() instanceof Type.Tensor tensor ? tensor.shape() : null;
    return shape == null ? new long[0] : shape.toArray();
  }

  /** Returns the ranks of an op's operands and then of its results. */
  static int[] ranks(Op op) {
    int operands = op.operandCount();
    int[] ranks = new int[operands + op.resultCount()];
    for (int i = 0; i < ranks.length; i++) {
      Value value = i < operands ? op.operand(i) : op.result(i - operands);
      LongList shape = value.type() instanceof Type.Tensor tensor ? tensor.shape() : null;
      ranks[i] = shape == null ? 0 : shape.size();
    }
    return ranks;
  }

  /**
   * Adds a factor.
   *
   * @param dimensions for each operand and then each result, its dimension or {@link #ABSENT}
   * @throws IllegalArgumentException if a tensor has no such dimension
   */
  public RuleBuilder add(Factor factor, int... dimensions) {
    if (dimensions.length != tensors.length) {
      throw new IllegalArgumentException(
          "it has %d operands and results, not %d".formatted(tensors.length, dimensions.length));
    }
    for (int tensor = 0; tensor < tensors.length; tensor++) {
      if (dimensions[tensor] != ABSENT) {
        append(tensor, dimensions[tensor], factor);
      }
    }
    factors.add(factor);
    return this;
  }

  /** Adds a factor that is the same dimension of every tensor but the scalars. */
  public RuleBuilder aligned(Factor factor, int dimension) {
    return aligned(factor, dimension, 0, tensors.length);
  }

  /**
   * Adds a factor that is the same dimension of the tensors from {@code first} up to {@code end}.
   */
  public RuleBuilder aligned(Factor factor, int dimension, int first, int end) {
    for (int tensor = first; tensor < end; tensor++) {
      if (tensors[tensor].length > 0) {
        append(tensor, dimension, factor);
      }
    }
    factors.add(factor);
    return this;
  }

  /** Adds a plain factor of each of these sizes, for the leading dimensions of every tensor. */
  public RuleBuilder aligned(long[] sizes) {
    for (int dimension = 0; dimension < sizes.length; dimension++) {
      aligned(Factor.plain(sizes[dimension]), dimension);
    }
    return this;
  }

  private void append(int tensor, int dimension, Factor factor) {
    if (dimension < 0 || dimension >= tensors[tensor].length) {
      throw new IllegalArgumentException(
          "%s has no dimension %d".formatted(tensorName(tensor, operandCount), dimension));
    }
    int[] before = tensors[tensor][dimension];
    if (factor.size() != 1 || before.length == 0) {
      int[] after = Arrays.copyOf(before, before.length + 1);
      after[before.length] = factors.size();
      tensors[tensor][dimension] = after;
    }
  }

  static String tensorName(int tensor, int operandCount) {
    return tensor < operandCount ? "operand " + tensor : "result " + (tensor - operandCount);
  }

  /** Returns the rule of the factors so far. */
  public ShardingRule build() {
    List<Factor> all = new ArrayList<>(factors);
    int[][][] mapped = new int[tensors.length][][];
    for (int tensor = 0; tensor < tensors.length; tensor++) {
      mapped[tensor] = tensors[tensor].clone();
      for (int dimension = 0; dimension < mapped[tensor].length; dimension++) {
        if (mapped[tensor][dimension].length == 0) {
          mapped[tensor][dimension] = new int[] {all.size()};
          all.add(Factor.plain(1));
        }
      }
    }
    return new ShardingRule(all, mapped, operandCount, false);
  }
}
