package dev.settle.graph.dialect.llvm;

import dev.settle.graph.Attribute;
import dev.settle.graph.Builder;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.Use;
import java.util.List;
import java.util.Optional;

/**
 * The parts of a well-formed {@code llvm.call}, {@code llvm.invoke} or {@code llvm.call_intrinsic}.
 * Its operands are the callee's address if it is indirect, the arguments, what it passes to its
 * successors, and its operand bundles.
 */
record Call(Op op) {
  static final String CALLEE = "callee";

  /** Returns the function that the op names. */
  Optional<Attribute.Symbol> callee() {
    return op.attributes().get(CALLEE, Attribute.Symbol.class);
  }

  boolean isIndirect() {
    return !op.is(LlvmDialect.CALL_INTRINSIC) && callee().isEmpty();
  }

  List<Use> arguments() {
    return op.inputs().subList(isIndirect() ? 1 : 0, argumentsEnd());
  }

  List<Use> passedToSuccessors() {
    return op.inputs().subList(argumentsEnd(), op.operandCount() - bundled());
  }

  /** Returns how many operands come before those for successors and bundles. */
  int argumentsEnd() {
    int passed = op.successors().stream().mapToInt(block -> block.arguments().size()).sum();
    return op.operandCount() - bundled() - passed;
  }

  int bundled() {
    return (int) OperandBundles.sizes(op).sum();
  }

  /** Returns whether the op passes and expects what {@code type} says. */
  boolean fits(FunctionType type) {
    List<Type> passed = arguments().stream().map(use -> use.value().type()).toList();
    return type.accepts(passed, Builder.typesOf(op.results()));
  }
}
