package dev.settle.graph.dialect.linalg;

import dev.settle.graph.Attribute;
import dev.settle.graph.Block;
import dev.settle.graph.Builder;
import dev.settle.graph.Op;
import dev.settle.graph.ShapedType;
import dev.settle.graph.ShapedType.Kind;
import dev.settle.graph.Type;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.ods.OdsDialect;
import dev.settle.graph.dialect.ods.OpDefinition;
import dev.settle.graph.flow.Edges;
import dev.settle.graph.flow.Guard;
import dev.settle.graph.flow.MemoryAccess;
import dev.settle.graph.verify.Checks;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * An op that runs its body at each point of a loop nest. The body gets an element of each input and
 * of each init, and yields a new element for each init. A memref takes it in place, and a tensor
 * gives a result.
 */
record StructuredOp(Op op, List<Use> inputs, List<Use> inits) {
  static final String INDEXING_MAPS = "indexing_maps";

  /** Views an op whose operands fit its definition. */
  static StructuredOp of(Op op) {
    OpDefinition definition = OdsDialect.definitionOf(op);
    return new StructuredOp(
        op,
        definition.inputs(op, definition.operandGroups().get(0).name()),
        definition.inputs(op, definition.operandGroups().get(1).name()));
  }

  static boolean isTensor(Type type) {
    return ShapedType.of(type, Kind.TENSOR).isPresent();
  }

  private static boolean isMemref(Use operand) {
    return ShapedType.of(operand.value().type(), Kind.MEMREF).isPresent();
  }

  /** Returns the type in which the body gets an operand. A scalar or a vector enters whole. */
  static Type elementOf(Type operand) {
    return ShapedType.of(operand)
        .filter(shaped -> shaped.kind() != Kind.VECTOR)
        .map(ShapedType::element)
        .orElse(operand);
  }

  /** The body of a map gets no element of its init. */
  private List<Use> entering() {
    return op.is("linalg.map") ? inputs : op.inputs();
  }

  /** Checks that the body and the results fit the operands. */
  void check() {
    Op exit = Checks.exit(op, 0, LinalgDialect.YIELD);
    List<Type> arguments = Builder.typesOf(exit.block().arguments());
    Checks.types(op, "block arguments", arguments, elementsOf(entering()));
    Checks.types(op, "yielded values", Builder.typesOf(exit.operands()), elementsOf(inits));
    List<Type> tensors =
        inits.stream().map(init -> init.value().type()).filter(StructuredOp::isTensor).toList();
    Checks.types(op, "results", Builder.typesOf(op.results()), tensors);
    if (op.attributes().has(INDEXING_MAPS)) {
      int maps = Checks.attribute(op, INDEXING_MAPS, Attribute.Array.class).elements().size();
      Checks.number(op, "indexing maps", maps, op.operandCount());
    }
  }

  private static List<Type> elementsOf(List<Use> operands) {
    return operands.stream().map(operand -> elementOf(operand.value().type())).toList();
  }

  /**
   * Declares the flow. An element is derived from its tensor and a tensor from its elements, so
   * neither is taken for the other's constant.
   */
  void describe(Edges edges) {
    Block body = op.region(0).entry();
    Op exit = body.last().orElseThrow();
    // Any operand's shape may set the bounds of the loops, even if no element of it is used.
    edges.alsoReads(op.inputs());
    Edges.Edge first = edges.enter(op, body, Guard.ALWAYS);
    for (Use operand : entering()) {
      Value element = body.argument(operand.index());
      if (element.type().equals(operand.value().type())) {
        first.carry(operand, element);
      } else {
        first.derive(operand, element);
      }
    }
    Edges.Edge again = edges.enter(exit, body, Guard.ALWAYS);
    Edges.Edge written = edges.leave(exit, Guard.ALWAYS);
    Edges.Edge unwritten = edges.leave(op, Guard.ALWAYS);
    Iterator<Value> results = op.results().iterator();
    for (Use yielded : exit.inputs()) {
      Use init = inits.get(yielded.index());
      if (init.index() < body.arguments().size()) {
        again.derive(yielded, body.argument(init.index()));
      }
      if (isTensor(init.value().type())) {
        Value result = results.next();
        written.derive(yielded, result);
        unwritten.derive(init, result);
      } else {
        edges.alsoReads(List.of(yielded));
      }
    }
  }

  /** Returns what the op does to its memrefs. It reads an init only if it uses the old elements. */
  List<MemoryAccess> accesses() {
    List<MemoryAccess> accesses = new ArrayList<>();
    for (Use operand : op.inputs()) {
      boolean isInit = operand.index() >= inputs.size();
      if (isMemref(operand) && (!isInit || usesElementOf(operand))) {
        accesses.add(MemoryAccess.of(MemoryAccess.Kind.READ, operand.value()));
      }
      if (isMemref(operand) && isInit) {
        accesses.add(MemoryAccess.of(MemoryAccess.Kind.WRITE, operand.value()));
      }
    }
    return accesses;
  }

  /** {@code linalg.softmax} has no body, and keeps partial results in its init. */
  private boolean usesElementOf(Use operand) {
    List<Value> elements = op.regionArguments();
    return op.regions().isEmpty()
        || (operand.index() < elements.size() && elements.get(operand.index()).hasUses());
  }
}
