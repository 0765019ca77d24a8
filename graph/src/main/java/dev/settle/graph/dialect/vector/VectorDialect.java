package dev.settle.graph.dialect.vector;

import dev.settle.graph.Attribute;
import dev.settle.graph.Builder;
import dev.settle.graph.Op;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.ods.OdsDialect;
import dev.settle.graph.dialect.ods.Parts;
import dev.settle.graph.flow.Edges;
import dev.settle.graph.flow.Flows;
import dev.settle.graph.flow.Guard;
import dev.settle.graph.flow.MemoryAccess;
import dev.settle.graph.flow.OpFlow;
import dev.settle.graph.fold.Fold;
import dev.settle.graph.handle.HandleSource;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.verify.Checks;
import dev.settle.graph.verify.OpRule;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Ops on vectors. */
public final class VectorDialect extends OdsDialect {
  static final String YIELD = "vector.yield";
  static final String MASK = "vector.mask";

  /** Loads the dialect's table. */
  public VectorDialect() {
    super("vector");
  }

  @Override
  public boolean parse(OpParser parser) {
    return VectorReader.parse(parser) || super.parse(parser);
  }

  @Override
  protected void inferTypes(Parts parts) {
    if (parts.opName().equals("vector.shuffle")) {
      parts.slot("vector").addType(shuffled(parts));
    }
  }

  /** A shuffle picks one row of its operands for each number in its mask. */
  private static Type shuffled(Parts parts) {
    ShapedType source =
        ShapedType.of(parts.slot("v1").types().get(0), ShapedType.Kind.VECTOR)
            .orElseThrow(() -> parts.error("expected vector types"));
    if (!(parts.slot("mask").attribute().orElse(null) instanceof Attribute.IntArray mask)
        || mask.values().isEmpty()) {
      throw parts.error("expected a mask of at least one index");
    }
    List<VectorTypes.Dimension> dimensions = new ArrayList<>();
    dimensions.add(VectorTypes.Dimension.fixed(mask.values().size()));
    dimensions.addAll(Flows.drop(VectorTypes.dimensions(source), 1));
    return VectorTypes.of(dimensions, source.element());
  }

  @Override
  public Optional<OpRule> rule(String opName) {
    return opName.equals(MASK)
        ? super.rule(opName).map(counts -> counts.and(VectorDialect::checkMask))
        : super.rule(opName);
  }

  private static void checkMask(Op op) {
    List<Type> results = Builder.typesOf(op.results());
    Checks.types(
        op, "yielded values", Builder.typesOf(Checks.exit(op, 0, YIELD).operands()), results);
    Checks.number(op, "block arguments", op.regionArguments().size(), 0);
    if (op.operandCount() > 1) {
      Checks.types(op, "passthru values", Checks.types(op.operands(), 1), results);
    }
  }

  @Override
  public Optional<OpFlow> flow(String opName) {
    return opName.equals(MASK) ? Optional.of(VectorDialect::describeMask) : super.flow(opName);
  }

  /** The mask picks each lane from the masked op's result or from the passthru value. */
  private static void describeMask(Op op, Edges edges) {
    Op exit = op.region(0).entry().last().orElseThrow();
    edges.alsoReads(op.inputs());
    edges.enter(op, exit.block(), Guard.ALWAYS);
    Edges.Edge out = edges.leave(exit, Guard.ALWAYS);
    exit.inputs().forEach(yielded -> out.derive(yielded, op.result(yielded.index())));
    if (op.operandCount() > 1) {
      edges.leave(op, Guard.ALWAYS).derive(op.input(1), op.result(0));
    }
  }

  @Override
  public Optional<List<MemoryAccess>> accesses(Op op) {
    return switch (op.name()) {
      case "vector.transfer_read" -> transfer(op, 0, MemoryAccess.Kind.READ);
      case "vector.transfer_write" -> transfer(op, 1, MemoryAccess.Kind.WRITE);
      default -> super.accesses(op);
    };
  }

  /** A transfer from or to a tensor touches no memory. */
  private static Optional<List<MemoryAccess>> transfer(Op op, int base, MemoryAccess.Kind kind) {
    if (op.operandCount() <= base) {
      return Optional.empty();
    }
    boolean isTensor = ShapedType.of(op.operand(base).type(), ShapedType.Kind.TENSOR).isPresent();
    return Optional.of(isTensor ? List.of() : List.of(MemoryAccess.of(kind, op.operand(base))));
  }

  @Override
  public Optional<HandleSource> source(Value handle) {
    Op op = handle.owner();
    return op.is("vector.type_cast")
        ? Optional.of(new HandleSource.Passed(op.inputs()))
        : super.source(handle);
  }

  @Override
  public Optional<Fold> fold(String opName) {
    return VectorFolds.of(opName);
  }
}
