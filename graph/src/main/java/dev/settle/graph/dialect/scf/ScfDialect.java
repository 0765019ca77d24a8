package dev.settle.graph.dialect.scf;

import dev.settle.graph.Op;
import dev.settle.graph.Trait;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.ods.Directive;
import dev.settle.graph.dialect.ods.OdsDialect;
import dev.settle.graph.flow.MemoryAccess;
import dev.settle.graph.flow.OpFlow;
import dev.settle.graph.fold.Fold;
import dev.settle.graph.fold.IndexFold;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.shape.ShapeFlow;
import dev.settle.graph.shape.ShapeRule;
import dev.settle.graph.thread.Divergence;
import dev.settle.graph.verify.OpRule;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Structured control flow: choices and loops that hold regions. */
public final class ScfDialect extends OdsDialect {
  private static final Pattern NOT_OF_THREADS =
      Pattern.compile("^#gpu\\.block<|processor ?= ?(block_|sequential)");

  /** Loads the dialect's table. */
  public ScfDialect() {
    super("scf");
  }

  @Override
  protected Optional<Directive> directive(String name) {
    return name.equals("SwitchCases") ? Optional.of(new SwitchCases()) : super.directive(name);
  }

  @Override
  public Set<Trait> traits(String opName) {
    return opName.equals("scf.condition")
        ? Set.of(Trait.TERMINATOR, Trait.CONDITIONAL_BRANCH)
        : super.traits(opName);
  }

  @Override
  public Optional<OpRule> rule(String opName) {
    return super.rule(opName).map(ScfRules.of(opName)::and);
  }

  @Override
  public Optional<OpFlow> flow(String opName) {
    return ScfFlows.of(opName);
  }

  /** No op of this dialect does anything itself, but for running the ops in its regions. */
  @Override
  public Optional<List<MemoryAccess>> accesses(Op op) {
    return Optional.of(List.of());
  }

  @Override
  public Optional<Fold> fold(String opName) {
    return switch (opName) {
      case "scf.for" -> Optional.of(new ScfCounter());
      case "scf.parallel", "scf.forall" ->
          Optional.of(IndexFold.of(ParallelBounds::counter, ParallelBounds::counterBits));
      default -> Optional.empty();
    };
  }

  @Override
  public boolean parse(OpParser parser) {
    return ScfReader.read(parser) || super.parse(parser);
  }

  @Override
  public boolean print(OpPrinter out, Op op) {
    // With no regions, the dictionary of a reduction would be taken for one.
    if (op.is(ParallelSyntax.REDUCE) && op.regions().isEmpty() && !op.attributes().isEmpty()) {
      return false;
    }
    return ScfPrinter.print(out, op) || super.print(out, op);
  }

  /**
   * The iterations of a parallel loop may be mapped to threads, whose ids its counters then are.
   */
  @Override
  public Divergence divergence(Value value) {
    Op op = value.owner();
    boolean isMapped =
        value instanceof Value.Argument
            && value.type().equals(Types.INDEX)
            && op.attributes().elements("mapping").stream()
                .anyMatch(it -> !NOT_OF_THREADS.matcher(it.toString()).find());
    return isMapped ? Divergence.DIVERGENT : super.divergence(value);
  }

  /** The results of a {@code forall} are its last operands, with slices inserted. */
  @Override
  public Optional<ShapeRule> shapeRule(String opName) {
    return opName.equals("scf.forall")
        ? Optional.of(ShapeRule.shape(op -> op.shape(op.count() - op.resultCount() + op.output())))
        : Optional.empty();
  }

  @Override
  public ShapeFlow shapeFlow(String opName) {
    return opName.equals("scf.forall") ? ShapeFlow.Plain.GATHERS_SLICES : ShapeFlow.Plain.COPIES;
  }
}
