package dev.settle.sharding.cost.ops;

import dev.settle.graph.sharding.DeviceExchange;
import dev.settle.lattice.sharding.Axis;
import dev.settle.lattice.sharding.Mesh;
import dev.settle.sharding.cost.layout.CollectiveKind;
import dev.settle.sharding.cost.layout.Layout;
import dev.settle.sharding.cost.layout.Parts;
import dev.settle.sharding.cost.layout.Tensor;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.collections.api.list.primitive.LongList;

/** Lists the collectives that the program itself has, as in the body of a {@code shard_map}. */
final class WrittenCollectives {
  private WrittenCollectives() {}

  static List<Tensor> partition(PartitionedOp site, DeviceExchange exchange) {
    if (site.results().isEmpty()) {
      return List.of();
    }
    // XLA gathers the axes that are not manual before any collective that rearranges elements.
    boolean keepsShards =
        exchange.pattern() == DeviceExchange.Pattern.REDUCE
            || exchange.pattern() == DeviceExchange.Pattern.PERMUTE;
    List<Tensor> local =
        keepsShards && site.instance().rule().isPresent()
            ? Pointwise.followResult(site)
            : site.replicated();
    Layout layout = local.get(0).layout();
    long bytes = (long) local.stream().mapToDouble(Tensor::tileBytes).sum();
    Tensor exchanged =
        local.get(0).after(kind(exchange), spanned(exchange.groups(), layout), bytes, layout);
    return local.stream().map(each -> each.computed(each.layout(), List.of(exchanged))).toList();
  }

  private static CollectiveKind kind(DeviceExchange exchange) {
    return switch (exchange.pattern()) {
      case GATHER -> CollectiveKind.ALL_GATHER;
      case REDUCE -> CollectiveKind.ALL_REDUCE;
      case TRANSPOSE -> CollectiveKind.ALL_TO_ALL;
      case REDUCE_AND_SCATTER -> CollectiveKind.REDUCE_SCATTER;
      case PERMUTE -> CollectiveKind.COLLECTIVE_PERMUTE;
      case BROADCAST -> CollectiveKind.COLLECTIVE_BROADCAST;
    };
  }

  /** Returns the parts along which some group's devices differ. No groups mean all manual axes. */
  private static List<Axis> spanned(List<LongList> groups, Layout layout) {
    Mesh mesh = layout.mesh();
    List<Axis> all = Parts.of(mesh.axes());
    if (groups.isEmpty()) {
      return Parts.without(all, layout.allParts());
    }
    List<Axis> spanned = new ArrayList<>();
    for (Axis part : all) {
      long stride = Parts.stride(mesh, part);
      if (groups.stream().anyMatch(group -> varies(group, stride, part.size()))) {
        spanned.add(part);
      }
    }
    return spanned;
  }

  private static boolean varies(LongList ids, long stride, int size) {
    return ids.anySatisfy(id -> id / stride % size != ids.get(0) / stride % size);
  }
}
