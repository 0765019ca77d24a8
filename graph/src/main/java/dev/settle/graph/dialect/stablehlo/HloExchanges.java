package dev.settle.graph.dialect.stablehlo;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.sharding.DeviceExchange;
import dev.settle.graph.sharding.DeviceExchange.Pattern;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.api.factory.primitive.LongLists;
import org.eclipse.collections.api.list.primitive.LongList;
import org.eclipse.collections.api.list.primitive.MutableLongList;

/** Reads StableHLO's collective ops. */
final class HloExchanges {
  private static final Map<String, Pattern> PATTERNS =
      Map.of(
          "stablehlo.all_gather", Pattern.GATHER,
          "stablehlo.all_reduce", Pattern.REDUCE,
          "stablehlo.all_to_all", Pattern.TRANSPOSE,
          "stablehlo.reduce_scatter", Pattern.REDUCE_AND_SCATTER,
          "stablehlo.collective_permute", Pattern.PERMUTE,
          "stablehlo.collective_broadcast", Pattern.BROADCAST);

  private HloExchanges() {}

  static Optional<DeviceExchange> of(Op op) {
    Pattern pattern = PATTERNS.get(op.name());
    if (pattern == null) {
      return Optional.empty();
    }
    String name = pattern == Pattern.PERMUTE ? "source_target_pairs" : "replica_groups";
    List<LongList> groups =
        op.attributes().get(name, Attribute.Dense.class).map(HloExchanges::rows).orElse(List.of());
    return Optional.of(new DeviceExchange(pattern, groups));
  }

  /** A row that is shorter than the others is padded with -1. */
  private static List<LongList> rows(Attribute.Dense table) {
    LongList shape = table.type() instanceof Type.Tensor tensor ? tensor.shape() : null;
    if (shape == null || shape.size() != 2 || shape.get(1) < 1) {
      return List.of();
    }
    LongList ids = table.integers();
    List<LongList> rows = new ArrayList<>();
    MutableLongList row = LongLists.mutable.empty();
    for (int i = 0; i < ids.size(); i++) {
      if (i % shape.get(1) == 0) {
        row = LongLists.mutable.empty();
        rows.add(row);
      }
      if (ids.get(i) >= 0) {
        row.add(ids.get(i));
      }
    }
    return rows;
  }
}
