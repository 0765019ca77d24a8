package dev.settle.graph.dialect.linalg;

import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.ods.OdsDialect;
import dev.settle.graph.flow.MemoryAccess;
import dev.settle.graph.flow.OpFlow;
import dev.settle.graph.fold.Fold;
import dev.settle.graph.fold.ShapeFolds;
import dev.settle.graph.handle.Extent;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.shape.ShapeFlow;
import dev.settle.graph.shape.ShapeRule;
import dev.settle.graph.verify.OpRule;
import dev.settle.graph.verify.Violation;
import java.util.List;
import java.util.Optional;

/** Structured linear algebra. */
public final class LinalgDialect extends OdsDialect {
  static final String YIELD = "linalg.yield";
  static final String INDEX = "linalg.index";

  /** Loads the dialect's table. */
  public LinalgDialect() {
    super("linalg");
  }

  private boolean isStructured(String opName) {
    return definition(opName).has("LinalgOp");
  }

  @Override
  public boolean parse(OpParser parser) {
    if (definition(parser.name()).format().isPresent()) {
      return super.parse(parser);
    }
    LinalgReader.parse(parser);
    return true;
  }

  @Override
  public Optional<OpRule> rule(String opName) {
    return isStructured(opName)
        ? super.rule(opName).map(counts -> counts.and(op -> StructuredOp.of(op).check()))
        : super.rule(opName);
  }

  @Override
  public Optional<OpFlow> flow(String opName) {
    return isStructured(opName)
        ? Optional.of((op, edges) -> StructuredOp.of(op).describe(edges))
        : super.flow(opName);
  }

  @Override
  public Optional<List<MemoryAccess>> accesses(Op op) {
    if (!isStructured(op.name()) && !op.is("linalg.softmax")) {
      // The Winograd transforms state no effects, but take only tensors.
      return super.accesses(op).or(() -> Optional.of(List.of()));
    }
    try {
      return Optional.of(StructuredOp.of(op).accesses());
    } catch (Violation malformed) {
      return Optional.empty();
    }
  }

  @Override
  public Extent extent(Op op, Value handle) {
    return switch (op.name()) {
      case "linalg.fill", "linalg.copy", "linalg.map", "linalg.transpose", "linalg.broadcast" ->
          new Extent.Whole();
      default -> new Extent.Unknown();
    };
  }

  @Override
  public Optional<Fold> fold(String opName) {
    return switch (opName) {
      case INDEX -> Optional.of(new LoopIndexFold());
      case "linalg.unpack" -> Optional.of(ShapeFolds.copying(1));
      case "linalg.pack" -> Optional.of(new PackFold());
      default -> isStructured(opName) ? Optional.of(ShapeFolds.CARRIED) : super.fold(opName);
    };
  }

  @Override
  public Optional<ShapeRule> shapeRule(String opName) {
    return isStructured(opName) || opName.equals("linalg.softmax")
        ? Optional.of(LinalgShapes.RULE)
        : Optional.empty();
  }

  @Override
  public ShapeFlow shapeFlow(String opName) {
    return ShapeFlow.Plain.ELEMENTS;
  }
}
