package dev.settle.passes.builtin.tflite;

import dev.settle.graph.Attribute;
import dev.settle.graph.Builder;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Trait;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.dialect.core.FuncDialect;
import dev.settle.graph.dialect.tflite.QuantizedType;
import dev.settle.graph.dialect.tflite.TflDialect;
import dev.settle.passes.Pass;
import dev.settle.passes.PassContext;
import dev.settle.passes.PassOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Copies a constant into the versions of a subgraph if all of their calls pass it. */
final class FoldConstantsToSubgraph implements Pass {
  private static final PassOption<Boolean> ALL =
      PassOption.flag(
          "fold-all-constants", false, "Copies weights too, and not only shapes, axes and biases.");

  @Override
  public String name() {
    return "tfl-fold-constants-to-subgraph";
  }

  @Override
  public String description() {
    return "Copies the integer constants that a subgraph is called with into its body.";
  }

  @Override
  public List<PassOption<?>> options() {
    return List.of(ALL);
  }

  @Override
  public void run(PassContext context) {
    for (Op module : context.targets()) {
      Map<String, List<Op>> users = new HashMap<>();
      for (Op op : module.preOrder()) {
        for (Attribute.Symbol symbol : op.attributes().symbols()) {
          users.computeIfAbsent(symbol.name(), unused -> new ArrayList<>()).add(op);
        }
      }
      for (List<Func> versions : Tac.subgraphs(module).values()) {
        List<Op> calls =
            versions.stream()
                .flatMap(version -> users.getOrDefault(version.name(), List.of()).stream())
                .toList();
        Type.Signature type = versions.get(0).type();
        if (!calls.isEmpty()
            && versions.stream().allMatch(version -> version.type().equals(type))
            && calls.stream().allMatch(call -> isPlainCall(call, type))) {
          fold(versions, calls, context.option(ALL));
        }
      }
    }
  }

  private static boolean isPlainCall(Op op, Type.Signature type) {
    return op.is(FuncDialect.CALL) && op.operandCount() == type.inputs().size();
  }

  private static void fold(List<Func> versions, List<Op> calls, boolean all) {
    // Each copy goes first in the body, so this leaves them in the order of the arguments.
    for (int index = calls.get(0).operandCount() - 1; index >= 0; index--) {
      Optional<Op> constant =
          commonConstant(calls, index).filter(op -> all || isSetting(op.result(0).type()));
      for (Func version : versions) {
        if (constant.isPresent()
            && version.hasBody()
            && version.entry().argument(index).hasUses()) {
          Op copy = Builder.before(version.entry().first().orElseThrow()).copy(constant.get());
          version.entry().argument(index).replaceUsesWith(copy.result(0));
        }
      }
    }
  }

  private static Optional<Op> commonConstant(List<Op> calls, int index) {
    return calls
        .get(0)
        .operand(index)
        .definingOp()
        .filter(op -> op.has(Trait.CONSTANT) && op.operandCount() == 0 && !TflDialect.isState(op))
        .filter(op -> calls.stream().allMatch(call -> isCopy(call.operand(index).owner(), op)));
  }

  private static boolean isCopy(Op op, Op constant) {
    return op.is(constant.name()) && op.attributes().equals(constant.attributes());
  }

  /** Shapes, axes and quantised biases are small, and a device's compiler needs to see them. */
  private static boolean isSetting(Type type) {
    return type.element().equals(Types.I32)
        || type.element().equals(Types.I64)
        || QuantizedType.of(type).filter(storage -> storage.width() == Integer.SIZE).isPresent();
  }
}
