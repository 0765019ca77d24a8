package dev.settle.passes.builtin.launches;

import dev.settle.graph.Block;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.passes.Pass;
import dev.settle.passes.PassContext;
import dev.settle.passes.builtin.support.TfOps;
import dev.settle.passes.resources.Accesses;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Turns the groups that {@link Clustering} finds in each block into launches. */
final class ClusterFormation implements Pass {
  @Override
  public String name() {
    return "tf-device-cluster-formation";
  }

  @Override
  public String description() {
    return "Groups the ops that have one device into tf_device.launch ops.";
  }

  @Override
  public void run(PassContext context) {
    List<Block> blocks = new ArrayList<>();
    for (Func function : context.functions()) {
      blocks.addAll(function.op().region(0).blocks());
    }
    context.walk(TfOps.ISLAND).forEach(island -> blocks.add(island.region(0).entry()));
    blocks.removeIf(block -> block.ops().stream().allMatch(op -> Clustering.device(op).isEmpty()));
    if (blocks.isEmpty()) {
      return;
    }
    // The accesses know only the values that were there before, so every plan is made first.
    Accesses accesses = Accesses.of(context);
    List<List<OpCluster>> plans =
        blocks.stream().map(block -> Clustering.of(block, accesses)).toList();
    plans.forEach(ClusterFormation::build);
  }

  private static void build(List<OpCluster> groups) {
    Block block = groups.get(0).last().block();
    groups.forEach(group -> group.ops().forEach(block::append));
    for (OpCluster group : groups) {
      Clustering.device(group.last()).ifPresent(device -> launch(group.ops(), device));
    }
  }

  private static void launch(List<Op> ops, String device) {
    Set<Op> inside = new HashSet<>();
    ops.forEach(op -> inside.addAll(op.preOrder()));
    List<Value> usedOutside = new ArrayList<>();
    for (Op op : ops) {
      op.removeAttribute(Op.DEVICE);
      for (Value result : op.results()) {
        if (result.uses().stream().anyMatch(use -> !inside.contains(use.user()))) {
          usedOutside.add(result);
        }
      }
    }
    TfOps.wrapInLaunch(ops, usedOutside, device);
  }
}
