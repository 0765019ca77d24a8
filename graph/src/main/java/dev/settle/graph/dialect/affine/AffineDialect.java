package dev.settle.graph.dialect.affine;

import dev.settle.graph.Op;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.memref.MemrefEffects;
import dev.settle.graph.dialect.ods.OdsDialect;
import dev.settle.graph.flow.MemoryAccess;
import dev.settle.graph.flow.OpFlow;
import dev.settle.graph.fold.Fold;
import dev.settle.graph.handle.Extent;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.verify.OpRule;
import java.util.List;
import java.util.Optional;

/** Loops and accesses with affine bounds. */
public final class AffineDialect extends OdsDialect {
  /** The ops that MLIR defines only in C++. */
  private static final String DMA_OPS =
      """
      op\taffine.dma_start
       operand\toperands\tarity=variadic
      op\taffine.dma_wait
       operand\toperands\tarity=variadic
      """;

  /** Loads the dialect's table. */
  public AffineDialect() {
    super("affine", DMA_OPS);
  }

  @Override
  public Optional<OpRule> rule(String opName) {
    return super.rule(opName)
        .map(rule -> AffineRules.of(opName).map(own -> own.and(rule)).orElse(rule));
  }

  @Override
  public Optional<OpFlow> flow(String opName) {
    return AffineFlows.of(opName);
  }

  @Override
  public Optional<List<MemoryAccess>> accesses(Op op) {
    return op.name().startsWith("affine.dma_") ? MemrefEffects.ofDma(op) : super.accesses(op);
  }

  /** The subscripts come from a map, so only a memref of one element is known to be covered. */
  @Override
  public Extent extent(Op op, Value handle) {
    boolean isScalar = ShapedType.of(handle.type()).filter(type -> type.count() == 1).isPresent();
    return op.is("affine.store") && isScalar ? new Extent.Whole() : new Extent.Unknown();
  }

  @Override
  public Optional<Fold> fold(String opName) {
    return AffineFolds.of(opName);
  }

  @Override
  public boolean parse(OpParser parser) {
    switch (parser.name()) {
      case "affine.apply", "affine.min", "affine.max" -> MapSyntax.readApply(parser);
      case "affine.if" -> MapSyntax.readIf(parser);
      case "affine.for" -> ForSyntax.read(parser);
      case "affine.parallel" -> ParallelSyntax.read(parser);
      case "affine.load", "affine.store", "affine.vector_load", "affine.vector_store" ->
          AccessSyntax.readLoadOrStore(parser);
      case "affine.prefetch" -> AccessSyntax.readPrefetch(parser);
      case "affine.dma_start" -> AccessSyntax.readDmaStart(parser);
      case "affine.dma_wait" -> AccessSyntax.readDmaWait(parser);
      default -> {
        return super.parse(parser);
      }
    }
    return true;
  }

  @Override
  public boolean print(OpPrinter out, Op op) {
    return switch (op.name()) {
      case "affine.apply", "affine.min", "affine.max" -> MapSyntax.printApply(out, op);
      case "affine.if" -> MapSyntax.printIf(out, op);
      case "affine.for" -> ForSyntax.print(out, op);
      case "affine.parallel" -> ParallelSyntax.print(out, op);
      case "affine.load", "affine.store", "affine.vector_load", "affine.vector_store" ->
          AccessSyntax.printLoadOrStore(out, op);
      default -> super.print(out, op);
    };
  }
}
