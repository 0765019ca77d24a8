package dev.settle.sharding.cost.ops;

import dev.settle.sharding.cost.layout.Layout;
import dev.settle.sharding.cost.layout.Tensor;
import java.util.ArrayList;
import java.util.List;

/** Partitions the ops in which each element of a result needs one element of each operand. */
final class Pointwise {
  private Pointwise() {}

  /** If several operands share a layout, one conversion of the result replaces one of each. */
  static List<Tensor> elementwise(PartitionedOp site) {
    Layout wanted = site.result().layout();
    List<Tensor> operands = site.operands();
    Layout first = operands.get(0).layout();
    boolean agree = first.rank() == wanted.rank();
    for (Tensor operand : operands) {
      agree &= operand.layout().equals(first);
    }
    if (agree && (operands.size() > 1 || first.equals(wanted))) {
      return site.computeAll(first, operands);
    }
    return followResult(site);
  }

  /** Converts each operand so that its dimensions are divided as the result's are. */
  static List<Tensor> followResult(PartitionedOp site) {
    Layout wanted = site.result().layout();
    int count = site.operands().size();
    List<Tensor> inputs = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      Tensor operand = site.operand(i);
      boolean isScalar = operand.rank() == 0;
      inputs.add(
          isScalar ? operand : operand.convert(wanted.project(site.sharedDimensions(i, count))));
    }
    return site.computeAll(wanted, inputs);
  }

  static List<Tensor> broadcast(PartitionedOp site) {
    List<Tensor> results = followResult(site);
    if (site.operand(0).rank() == 0) {
      results.get(0).markUniform();
    }
    return results;
  }
}
