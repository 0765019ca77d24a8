package dev.settle.sharding.cost.ops;

import dev.settle.graph.Trait;
import dev.settle.graph.sharding.DeviceExchange;
import dev.settle.graph.sharding.Geometry;
import dev.settle.graph.sharding.ShardingRules;
import dev.settle.sharding.cost.layout.Tensor;
import java.util.List;
import java.util.Optional;

/** Chooses how an op is partitioned, from what its dialect says of it. */
public final class Strategies {
  private Strategies() {}

  /** Returns the op's results, in the layouts that it computes them in. */
  public static List<Tensor> partition(PartitionedOp site) {
    Optional<Geometry> geometry = site.geometry();
    if (geometry.isPresent()) {
      return Movements.partition(site, geometry.get());
    }
    Optional<DeviceExchange> exchange = ShardingRules.exchange(site.op());
    if (exchange.isPresent()) {
      return WrittenCollectives.partition(site, exchange.get());
    }
    return switch (site.instance().role()) {
      case CONSTANT -> constant(site);
      case CONSTRAINT, RESHARD -> List.of(copy(site));
      case ELEMENTWISE, OFFLOAD -> hasRule(site) ? Pointwise.elementwise(site) : site.replicated();
      case TRANSPOSE -> hasRule(site) ? Pointwise.followResult(site) : site.replicated();
      case BROADCAST -> hasRule(site) ? Pointwise.broadcast(site) : site.replicated();
      case RESHAPE -> hasRule(site) ? List.of(Reshapes.partition(site)) : site.replicated();
      default -> hasRule(site) ? byRule(site) : site.replicated();
    };
  }

  private static boolean hasRule(PartitionedOp site) {
    return site.instance().rule().isPresent();
  }

  private static List<Tensor> constant(PartitionedOp site) {
    // An iota is no literal: XLA converts it like any other tensor.
    if (site.op().has(Trait.CONSTANT)) {
      site.results().forEach(Tensor::markUniform);
    }
    return site.results();
  }

  private static Tensor copy(PartitionedOp site) {
    return site.compute(site.result().layout(), site.operand(0).convert(site.result().layout()));
  }

  private static List<Tensor> byRule(PartitionedOp site) {
    if (ShardingRules.customCallTarget(site.op()).isEmpty()) {
      if (site.op().regions().isEmpty() && Dots.isEinsum(site.rule())) {
        return List.of(Dots.partition(site));
      }
      if (Reductions.isReduce(site)) {
        return Reductions.partition(site);
      }
    }
    return new Factors(site).partition();
  }
}
