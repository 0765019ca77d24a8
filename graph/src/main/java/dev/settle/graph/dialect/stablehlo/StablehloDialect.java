package dev.settle.graph.dialect.stablehlo;

import dev.settle.graph.Op;
import dev.settle.graph.dialect.ods.Directive;
import dev.settle.graph.dialect.stablehlo.rule.HloCosts;
import dev.settle.graph.dialect.stablehlo.rule.HloSharding;
import dev.settle.graph.flow.MemoryAccess;
import dev.settle.graph.fold.Fold;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.sharding.BroadcastRewrite;
import dev.settle.graph.sharding.DeviceExchange;
import dev.settle.graph.sharding.ShardingRule;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** StableHLO, the ops that JAX and other front ends of XLA lower their programs to. */
public final class StablehloDialect extends HloDialect {
  private static final Map<String, Optional<Directive>> DIRECTIVES = new ConcurrentHashMap<>();

  /** Loads the dialect's table. */
  public StablehloDialect() {
    super("stablehlo");
  }

  @Override
  protected Optional<Directive> directive(String name) {
    return DIRECTIVES.computeIfAbsent(name, StablehloDialect::findDirective);
  }

  private static Optional<Directive> findDirective(String name) {
    return TypeDirectives.of(name)
        .or(() -> SmallDirectives.of(name))
        .or(() -> DotDirectives.of(name))
        .or(() -> ConvolutionDirectives.of(name));
  }

  @Override
  public boolean parse(OpParser parser) {
    switch (parser.name()) {
      case "stablehlo.constant" -> ConstantSyntax.parse(parser);
      case "stablehlo.reduce" -> ReduceSyntax.parse(parser);
      case "stablehlo.while" -> LoopSyntax.parseWhile(parser);
      default -> {
        return super.parse(parser);
      }
    }
    return true;
  }

  @Override
  public boolean print(OpPrinter out, Op op) {
    return switch (op.name()) {
      case "stablehlo.constant" -> ConstantSyntax.print(out, op);
      case "stablehlo.reduce" -> ReduceSyntax.print(out, op);
      case "stablehlo.while" -> LoopSyntax.printWhile(out, op);
      default -> super.print(out, op);
    };
  }

  @Override
  public boolean sharesArgumentNames(String opName) {
    return opName.equals("stablehlo.while");
  }

  @Override
  public Optional<List<MemoryAccess>> accesses(Op op) {
    if (op.is("stablehlo.custom_call")) {
      return op.attributes().isTrue("has_side_effect") ? Optional.empty() : Optional.of(List.of());
    }
    return super.accesses(op);
  }

  @Override
  public Optional<Fold> fold(String opName) {
    return HloFolds.of(opName).or(() -> super.fold(opName));
  }

  @Override
  public Optional<ShardingRule> shardingRule(Op op) {
    return HloSharding.rule(this, op);
  }

  @Override
  public boolean ruleFollowsFromSignature(Op op) {
    return HloSharding.ruleFollowsFromSignature(op, shardingRole(op));
  }

  @Override
  public Optional<String> customCallTarget(Op op) {
    return HloSharding.customCallTarget(op);
  }

  @Override
  public Optional<BroadcastRewrite> broadcastRewrite(Op op) {
    return HloSharding.broadcastRewrite(op);
  }

  @Override
  public Optional<DeviceExchange> exchange(Op op) {
    return HloExchanges.of(op);
  }

  @Override
  public boolean storesElements(Op constant) {
    return HloCosts.storesElements(constant);
  }
}
