package dev.settle.sharding.cost.ops;

import dev.settle.graph.Op;
import dev.settle.graph.sharding.ShardingRule;
import dev.settle.lattice.sharding.Axis;
import dev.settle.sharding.cost.layout.Layout;
import dev.settle.sharding.cost.layout.Tensor;
import dev.settle.sharding.program.OpInstance;
import java.util.List;
import java.util.stream.IntStream;

/**
 * An op that is being partitioned. A strategy converts the operands as it needs them, and returns
 * the results in the layouts that it {@linkplain #compute computes} them in. Its caller then
 * converts each to the layout that propagation chose.
 *
 * @param operands the operands, in the layouts that propagation chose
 * @param results tensors with no inputs, which give each result's shape and wanted layout
 * @param unreduced the parts of the mesh along which the results stay partial sums
 */
public record Site(
    OpInstance instance, List<Tensor> operands, List<Tensor> results, List<Axis> unreduced) {
  /** Returns the user's op. */
  public Op op() {
    return instance.op();
  }

  /** Returns the op's rule, which it must have. */
  public ShardingRule rule() {
    return instance.rule().orElseThrow();
  }

  /** Returns an operand. */
  public Tensor operand(int index) {
    return operands.get(index);
  }

  /** Returns the shape and the wanted layout of the first result. */
  public Tensor result() {
    return results.get(0);
  }

  /** Returns the first result, as each device computes it from its tiles of {@code inputs}. */
  public Tensor compute(Layout layout, Tensor... inputs) {
    return result().computed(layout, List.of(inputs));
  }

  /** Returns all the results, computed in one layout. */
  public List<Tensor> computeAll(Layout layout, List<Tensor> inputs) {
    return results.stream().map(result -> result.computed(layout, inputs)).toList();
  }

  /** Runs the op whole on every device, as XLA does where it knows no better. */
  public List<Tensor> replicated() {
    List<Tensor> inputs = operands.stream().map(Tensor::replicate).toList();
    return results.stream()
        .map(result -> result.computed(result.layout().replicated(result.rank()), inputs))
        .toList();
  }

  /**
   * Returns, for each dimension of one tensor of the rule, the dimension of another that has the
   * same major factor, or -1. {@link Layout#project} takes this.
   */
  public int[] sharedDimensions(int tensor, int other) {
    ShardingRule rule = rule();
    return IntStream.range(0, rule.rank(tensor))
        .map(d -> rule.dimensionOf(other, rule.factorAt(tensor, d, 0)))
        .toArray();
  }
}
