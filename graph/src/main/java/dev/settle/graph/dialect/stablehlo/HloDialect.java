package dev.settle.graph.dialect.stablehlo;

import dev.settle.graph.Op;
import dev.settle.graph.cost.OpCost;
import dev.settle.graph.dialect.ods.OdsDialect;
import dev.settle.graph.dialect.stablehlo.rule.HloCosts;
import dev.settle.graph.dialect.stablehlo.rule.HloSharding;
import dev.settle.graph.dialect.stablehlo.shape.HloGeometry;
import dev.settle.graph.dialect.stablehlo.shape.HloShapes;
import dev.settle.graph.flow.OpFlow;
import dev.settle.graph.shape.ShapeFlow;
import dev.settle.graph.shape.ShapeRule;
import dev.settle.graph.sharding.Geometry;
import dev.settle.graph.sharding.ShardingRole;
import dev.settle.graph.verify.OpRule;
import java.util.Optional;

/** What StableHLO and CHLO share: one set of tables describes the ops of both. */
abstract class HloDialect extends OdsDialect {
  HloDialect(String namespace) {
    super(namespace);
  }

  @Override
  public Optional<OpRule> rule(String opName) {
    return super.rule(opName).map(rule -> HloRules.extend(rule, opName));
  }

  @Override
  public Optional<OpFlow> flow(String opName) {
    return HloFlows.of(opName);
  }

  @Override
  public Optional<ShapeRule> shapeRule(String opName) {
    return HloShapes.rule(opName).or(() -> super.shapeRule(opName));
  }

  @Override
  public ShapeFlow shapeFlow(String opName) {
    return HloShapes.flow(opName);
  }

  @Override
  public ShardingRole shardingRole(Op op) {
    return HloSharding.role(this, op);
  }

  @Override
  public Optional<Geometry> geometry(Op op) {
    return HloGeometry.of(op);
  }

  @Override
  public Optional<OpCost> cost(Op op) {
    return HloCosts.of(op);
  }
}
