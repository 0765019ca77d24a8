package dev.settle.graph.dialect.stablehlo;

import dev.settle.graph.Op;
import dev.settle.graph.dialect.stablehlo.rule.HloSharding;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.sharding.ShardingRule;
import java.util.Optional;

/** CHLO, the ops that lower to StableHLO. */
public final class ChloDialect extends HloDialect {
  /** Loads the dialect's table. */
  public ChloDialect() {
    super("chlo");
  }

  @Override
  public boolean parse(OpParser parser) {
    switch (parser.name()) {
      case "chlo.constant" -> ConstantSyntax.parse(parser);
      case "chlo.scan" -> LoopSyntax.parseScan(parser);
      default -> {
        return super.parse(parser);
      }
    }
    return true;
  }

  @Override
  public boolean print(OpPrinter out, Op op) {
    return switch (op.name()) {
      case "chlo.constant" -> ConstantSyntax.print(out, op);
      case "chlo.scan" -> LoopSyntax.printScan(out, op);
      default -> super.print(out, op);
    };
  }

  @Override
  public Optional<ShardingRule> shardingRule(Op op) {
    return HloSharding.chloRule(op);
  }
}
