package dev.settle.sharding.cost.indexed;

import dev.settle.sharding.cost.layout.Tensor;
import dev.settle.sharding.cost.layout.Trace;

/**
 * The three tensors of a gather or scatter.
 *
 * @param slices a scatter's updates. For a gather it holds no data, and only says what shape and
 *     layout the result must have.
 */
public record Operands(Tensor operand, Tensor indices, Tensor slices) {
  /** Returns copies in another trace, on which a plan can be tried. */
  Operands copyTo(Trace trace) {
    return new Operands(operand.copyTo(trace), indices.copyTo(trace), slices.copyTo(trace));
  }
}
