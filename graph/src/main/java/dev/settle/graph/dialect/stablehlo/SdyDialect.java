package dev.settle.graph.dialect.stablehlo;

import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.cost.OpCost;
import dev.settle.graph.dialect.ods.Directive;
import dev.settle.graph.dialect.ods.OdsDialect;
import dev.settle.graph.dialect.stablehlo.mesh.SdyAnnotations;
import dev.settle.graph.dialect.stablehlo.rule.HloCosts;
import dev.settle.graph.dialect.stablehlo.rule.HloSharding;
import dev.settle.graph.dialect.stablehlo.shape.HloShapes;
import dev.settle.graph.flow.OpFlow;
import dev.settle.graph.fold.Fold;
import dev.settle.graph.fold.Folds;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.shape.ShapeFlow;
import dev.settle.graph.shape.ShapeRule;
import dev.settle.graph.sharding.Annotations;
import dev.settle.graph.sharding.Passage;
import dev.settle.graph.sharding.ShardingRole;
import dev.settle.graph.sharding.ShardingRule;
import dev.settle.graph.verify.OpRule;
import java.util.Optional;
import java.util.OptionalLong;

/** Shardy's meshes, shardings, collectives and computations. */
public final class SdyDialect extends OdsDialect {
  private static final String CONSTANT = "sdy.constant";

  /** Loads the dialect's table. */
  public SdyDialect() {
    super("sdy");
  }

  @Override
  protected Optional<Directive> directive(String name) {
    return SdyDirectives.of(name);
  }

  @Override
  public boolean parse(OpParser parser) {
    if (!parser.name().equals(CONSTANT)) {
      return super.parse(parser);
    }
    ConstantSyntax.parse(parser);
    return true;
  }

  @Override
  public boolean print(OpPrinter out, Op op) {
    return op.is(CONSTANT) ? ConstantSyntax.print(out, op) : super.print(out, op);
  }

  @Override
  public Optional<OpRule> rule(String opName) {
    return super.rule(opName).map(rule -> HloRules.extend(rule, opName));
  }

  @Override
  public Optional<OpFlow> flow(String opName) {
    return HloFlows.of(opName);
  }

  /** An op that only says where a tensor lies leaves its value as it is. */
  @Override
  public Optional<Fold> fold(String opName) {
    return switch (opName) {
      case CONSTANT -> Optional.of(Folds.LITERAL);
      case "sdy.sharding_constraint",
          "sdy.reshard",
          "sdy.propagation_barrier",
          "sdy.data_flow_edge",
          "sdy.func_data_flow_edge",
          "sdy.all_gather",
          "sdy.all_slice",
          "sdy.all_to_all",
          "sdy.collective_permute" ->
          Optional.of(Folds.IDENTITY);
      default -> Optional.empty();
    };
  }

  @Override
  public Optional<ShapeRule> shapeRule(String opName) {
    return HloShapes.rule(opName).or(() -> super.shapeRule(opName));
  }

  @Override
  public boolean ruleFollowsFromSignature(Op op) {
    return shardingRole(op) == ShardingRole.CONSTRAINT;
  }

  @Override
  public Optional<Annotations> annotations(OpGraph graph) {
    return Optional.of(new SdyAnnotations(graph));
  }

  @Override
  public ShapeFlow shapeFlow(String opName) {
    return HloShapes.flow(opName);
  }

  @Override
  public Optional<ShardingRule> shardingRule(Op op) {
    return shardingRole(op) == ShardingRole.CONSTRAINT
        ? Optional.of(ShardingRule.elementwise(op))
        : Optional.empty();
  }

  @Override
  public ShardingRole shardingRole(Op op) {
    return HloSharding.sdyRole(op);
  }

  @Override
  public Passage barrierPassage(Op op) {
    return HloSharding.barrierPassage(op);
  }

  @Override
  public OptionalLong shardingGroup(Op op) {
    return op.attributes().integer("group_id");
  }

  @Override
  public Optional<OpCost> cost(Op op) {
    return Optional.of(OpCost.of(op, 0));
  }

  @Override
  public boolean storesElements(Op constant) {
    return HloCosts.storesElements(constant);
  }
}
