package dev.settle.sharding.cost.ops;

import dev.settle.lattice.sharding.Axis;
import dev.settle.sharding.cost.layout.Layout;
import dev.settle.sharding.cost.layout.Parts;
import dev.settle.sharding.cost.layout.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Partitions {@code reduce}: each device reduces its tile, and then the devices combine theirs. */
final class Reductions {
  private Reductions() {}

  /** Returns whether the op has a reducer and scalar initial values, and drops dimensions. */
  static boolean isReduce(PartitionedOp site) {
    int count = site.results().size();
    return site.op().regions().size() == 1
        && site.operands().size() == 2 * count
        && site.operand(count).rank() == 0
        && site.result().rank() < site.operand(0).rank();
  }

  static List<Tensor> partition(PartitionedOp site) {
    int count = site.results().size();
    int firstResult = site.operands().size();
    Layout source = site.operand(0).layout();
    List<Tensor> inputs = new ArrayList<>(site.operands());
    for (int i = 0; i < count; i++) {
      inputs.set(i, site.operand(i).convert(source));
    }
    int[] inResult = site.sharedDimensions(0, firstResult);
    int[] reduced = IntStream.range(0, source.rank()).filter(d -> inResult[d] < 0).toArray();
    Layout kept = source.project(site.sharedDimensions(firstResult, 0));
    List<Tensor> partial = site.computeAll(kept, inputs);
    if (count == 1) {
      return List.of(partial.get(0).allReduce(source.within(site.unreduced()), reduced));
    }
    List<Tensor> gathered = new ArrayList<>();
    for (Tensor result : partial) {
      gathered.add(gatherCandidates(result, site.operand(0), reduced));
    }
    return site.computeAll(kept, gathered);
  }

  /** A reduction of several tensors, such as an argmax, gathers every device's candidate. */
  private static Tensor gatherCandidates(Tensor partial, Tensor input, int[] reduced) {
    Layout source = input.layout();
    long[] candidates = input.tileShape();
    for (int d : reduced) {
      candidates[d] = source.shards(d);
    }
    List<Axis> group = Parts.without(source.allParts(), source.parts(reduced));
    return partial.as(candidates, source.within(group)).replicate();
  }
}
