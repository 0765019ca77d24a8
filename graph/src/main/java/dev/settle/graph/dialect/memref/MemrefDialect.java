package dev.settle.graph.dialect.memref;

import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.ods.Directive;
import dev.settle.graph.dialect.ods.OdsDialect;
import dev.settle.graph.flow.Effects;
import dev.settle.graph.flow.Flows;
import dev.settle.graph.flow.MemoryAccess;
import dev.settle.graph.flow.OpFlow;
import dev.settle.graph.fold.Fold;
import dev.settle.graph.fold.IndexFold;
import dev.settle.graph.fold.ShapeFolds;
import dev.settle.graph.handle.Extent;
import dev.settle.graph.handle.HandleSource;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.thread.Divergence;
import dev.settle.graph.verify.OpRule;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Buffers and views of them. */
public final class MemrefDialect extends OdsDialect {
  private static final Fold LOAD =
      new GlobalLoad(
          (op, operands) -> IntStream.range(1, op.operandCount()).mapToObj(operands).toList());

  // A GPU's memory spaces, by name and by the number that NVVM and ROCDL give them.
  private static final Set<String> PRIVATE_SPACES = Set.of("#gpu.address_space<private>", "5");
  private static final Set<String> SHARED_SPACES = Set.of("#gpu.address_space<workgroup>", "3");

  /** Loads the dialect's table. */
  public MemrefDialect() {
    super("memref");
  }

  @Override
  protected Optional<Directive> directive(String name) {
    return name.equals("GlobalMemrefOpTypeAndInitialValue")
        ? Optional.of(new GlobalInitializer())
        : super.directive(name);
  }

  @Override
  public Optional<OpRule> rule(String opName) {
    return super.rule(opName).map(rule -> MemrefRules.of(opName).map(rule::and).orElse(rule));
  }

  @Override
  public Optional<OpFlow> flow(String opName) {
    return MemrefFlows.of(opName);
  }

  @Override
  public Optional<List<MemoryAccess>> accesses(Op op) {
    return switch (op.name()) {
      case "memref.dma_start", "memref.dma_wait" -> MemrefEffects.ofDma(op);
      case "memref.realloc" ->
          super.accesses(op).map(stated -> MemrefEffects.ofRealloc(op, stated));
      default -> super.accesses(op);
    };
  }

  /** A view, a cast or a transposition is of the buffer of operand 0. */
  @Override
  public Optional<HandleSource> source(Value handle) {
    Op op = handle.owner();
    if (op.is(GlobalLoad.GET_GLOBAL)) {
      return GlobalLoad.global(handle).map(MemrefDialect::named);
    }
    boolean isView = definition(op.name()).has("ViewLikeOpInterface") || op.is("memref.transpose");
    return isView && handle.index() == 0
        ? Optional.of(new HandleSource.Passed(List.of(op.input(0))))
        : Optional.empty();
  }

  @Override
  public Extent extent(Op op, Value handle) {
    return switch (op.name()) {
      case "memref.load" -> new Extent.Element(Flows.drop(op.operands(), 1));
      case "memref.store" -> new Extent.Element(Flows.drop(op.operands(), 2));
      case "memref.copy" -> new Extent.Whole();
      default -> new Extent.Unknown();
    };
  }

  @Override
  public boolean givesAddress(Op op) {
    return op.is("memref.extract_aligned_pointer_as_index");
  }

  private static HandleSource named(Op global) {
    Optional<String> module = global.parent().flatMap(it -> it.attributes().text(Func.SYMBOL_NAME));
    return new HandleSource.Named(
        module.orElse(""), global.attributes().text(Func.SYMBOL_NAME).orElseThrow());
  }

  @Override
  public Optional<Fold> fold(String opName) {
    Fold fold =
        switch (opName) {
          case "memref.dim" -> (IndexFold) Sizes::dimension;
          case "memref.extract_strided_metadata" -> (IndexFold) Sizes::metadata;
          case "memref.rank" -> ShapeFolds.RANK;
          case "memref.load" -> LOAD;
          default -> null;
        };
    return Optional.ofNullable(fold);
  }

  @Override
  public boolean parse(OpParser parser) {
    return MemrefSyntax.read(parser) || super.parse(parser);
  }

  @Override
  public boolean print(OpPrinter out, Op op) {
    return MemrefSyntax.print(out, op) || super.print(out, op);
  }

  /** A buffer in private memory is another for each thread, even if its address is the same. */
  @Override
  public Divergence divergence(Value value) {
    String space = ShapedType.of(value.type()).map(ShapedType::memorySpace).orElse("");
    if (PRIVATE_SPACES.contains(space)) {
      return Divergence.DIVERGENT;
    }
    if (SHARED_SPACES.contains(space) && Effects.of(value.owner()) == Effects.ALLOCATE) {
      return Divergence.AS_OPERANDS;
    }
    return value.owner().is(MemrefSyntax.ATOMIC) ? Divergence.UNKNOWN : super.divergence(value);
  }
}
