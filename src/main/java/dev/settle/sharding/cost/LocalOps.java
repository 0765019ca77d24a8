package dev.settle.sharding.cost;

import dev.settle.graph.sharding.ShardingRules;
import dev.settle.sharding.cost.layout.Layout;
import dev.settle.sharding.cost.layout.Tensor;
import dev.settle.sharding.cost.layout.Trace;
import dev.settle.sharding.cost.ops.PartitionedOp;
import dev.settle.sharding.cost.ops.Strategies;
import dev.settle.sharding.program.OpInstance;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Runs strategies, and remembers the cases in which each device just computes its own tile. Most
 * ops are such cases, and every layer of a model repeats them.
 */
final class LocalOps {
  private final Trace trace;
  private final Set<List<Object>> known = new HashSet<>();

  LocalOps(Trace trace) {
    this.trace = trace;
  }

  List<Tensor> partition(PartitionedOp site) {
    if (site.instance().rule().isEmpty() || site.results().size() != 1) {
      return Strategies.partition(site);
    }
    List<Object> key = key(site);
    Layout wanted = site.result().layout();
    if (known.contains(key)) {
      return List.of(site.result().computed(wanted, site.operands()));
    }
    long steps = trace.steps();
    List<Tensor> results = Strategies.partition(site);
    Tensor result = results.get(0);
    if (trace.steps() == steps
        && result.layout().equals(wanted)
        && !result.isUniform()
        && !dependsOnAttributes(site)) {
      known.add(key);
    }
    return results;
  }

  /** Returns all that a strategy looks at, unless it reads attributes. The rule has the shapes. */
  private static List<Object> key(PartitionedOp site) {
    OpInstance op = site.instance();
    Layout wanted = site.result().layout();
    List<Object> key = new ArrayList<>();
    key.add(op.op().name());
    key.add(op.role());
    key.add(site.rule());
    key.add(site.unreduced());
    key.add(wanted);
    key.add(wanted.spare());
    for (Tensor operand : site.operands()) {
      key.add(operand.layout());
    }
    return key;
  }

  private static boolean dependsOnAttributes(PartitionedOp site) {
    return ShardingRules.geometry(site.op()).isPresent()
        || ShardingRules.exchange(site.op()).isPresent();
  }
}
