package dev.settle.sharding.cost.ops;

import dev.settle.graph.Op;
import dev.settle.graph.Trait;
import dev.settle.graph.fold.Scalars;
import dev.settle.graph.sharding.Geometry;
import dev.settle.graph.sharding.ShardingRule;
import dev.settle.graph.sharding.ShardingRules;
import dev.settle.lattice.sharding.Axis;
import dev.settle.sharding.cost.layout.Layout;
import dev.settle.sharding.cost.layout.Tensor;
import dev.settle.sharding.program.OpInstance;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/**
 * An op that is being partitioned. A strategy converts the operands as it needs them, and returns
 * the results in the layouts that it {@linkplain #compute computes} them in. Its caller then
 * converts each to the layout that propagation chose.
 *
 * @param operands the operands, in the layouts that propagation chose
 * @param results tensors with no inputs, which give each result's shape and wanted layout
 * @param unreduced the parts of the mesh along which the results stay partial sums
 * @param definers gives the site of the op that defines a numbered value, if it has one
 */
public record PartitionedOp(
    OpInstance instance,
    List<Tensor> operands,
    List<Tensor> results,
    List<Axis> unreduced,
    IntFunction<Optional<PartitionedOp>> definers) {
  /** Returns the user's op. */
  public Op op() {
    return instance.op();
  }

  /** Returns the op's rule, which it must have. */
  public ShardingRule rule() {
    return instance.rule().orElseThrow();
  }

  /** Returns which elements the op reads, if its rule does not tell. */
  Optional<Geometry> geometry() {
    return instance.kind() == OpInstance.Kind.OP ? ShardingRules.geometry(op()) : Optional.empty();
  }

  /** Returns the op that defines an operand, if no other op reads that value. */
  Optional<PartitionedOp> privateSource(int operand) {
    return op().operand(operand)
        .onlyUse()
        .flatMap(use -> definers.apply(instance.operand(operand)));
  }

  /** Returns the number that a scalar operand holds, if it is a literal. */
  Optional<Long> constant(int operand) {
    return op().operand(operand)
        .definingOp()
        .filter(source -> source.has(Trait.CONSTANT))
        .flatMap(source -> source.attributes().get("value"))
        .flatMap(Scalars::selector)
        .map(BigInteger::longValue);
  }

  /**
   * Returns the same op with its operands converted to one layout, and its results wanted in it.
   */
  PartitionedOp in(Layout layout) {
    return new PartitionedOp(
        instance,
        operands.stream().map(operand -> operand.convert(layout)).toList(),
        results.stream().map(result -> result.as(layout)).toList(),
        unreduced,
        definers);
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
    int[] shared = new int[rule.rank(tensor)];
    for (int d = 0; d < shared.length; d++) {
      shared[d] = rule.dimensionOf(other, rule.factorAt(tensor, d, 0));
    }
    return shared;
  }
}
