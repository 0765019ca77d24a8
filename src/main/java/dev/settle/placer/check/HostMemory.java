package dev.settle.placer.check;

import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.placer.kernels.Kernel;
import dev.settle.placer.kernels.KernelTable;
import dev.settle.tensorflow.CallKind;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.registry.DataTypes;
import dev.settle.tensorflow.registry.OpRegistry;
import dev.settle.tensorflow.registry.OpRegistry.Category;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tensorflow.proto.DataType;
import org.tensorflow.proto.OpDef.ArgDef;

/** Which inputs and outputs of a node on an accelerator are in the host's memory all the same. */
final class HostMemory {
  private record Key(int signature, String deviceType) {}

  private final Map<Key, Optional<List<String>>> hostArguments = new HashMap<>();

  /** Returns whether a device of that type has memory of its own. */
  static boolean isAccelerator(String deviceType) {
    return !deviceType.equals("CPU") && !deviceType.equals("XLA_CPU");
  }

  static boolean isInt32(Value tensor) {
    return tensor.type().element().equals(Types.I32);
  }

  /** Returns whether a function's argument or result is in host memory. */
  static boolean holdsAtBoundary(Value tensor, String deviceType) {
    return (isInt32(tensor) && !deviceType.equals("TPU")) || DataTypes.isString(tensor.type());
  }

  boolean holdsInput(Node node, int input, String deviceType) {
    boolean isCondition =
        input == 0 && (CallKind.of(node) == CallKind.IF || node.type().equals("XlaIf"));
    return isCondition
        || isListed(node, "_input_hostmem", input)
        || holds(node, node.signature().inputArgument(input), node.inputType(input), deviceType);
  }

  boolean holdsOutput(Node node, int output, String deviceType) {
    Optional<ArgDef> argument = node.signature().outputArgument(output);
    return isListed(node, "_output_hostmem", output)
        || holds(node, argument, node.outputType(output), deviceType);
  }

  private boolean holds(Node node, Optional<ArgDef> argument, DataType type, String deviceType) {
    if (DataTypes.base(type) == DataType.DT_STRING) {
      return true;
    }
    Optional<List<String>> names =
        hostArguments.computeIfAbsent(
            new Key(node.signature().id(), deviceType), key -> lookUp(node, deviceType));
    if (names.isPresent()) {
      return argument.isPresent() && names.get().contains(argument.get().getName());
    }
    return type == DataType.DT_INT32 && !deviceType.equals("TPU") && !node.mustCompile();
  }

  private static Optional<List<String>> lookUp(Node node, String deviceType) {
    return isBoundary(node)
        ? Optional.empty()
        : KernelTable.standard().find(node, deviceType).map(Kernel::hostMemoryArguments);
  }

  /** These run functions or are fed, so their kernels say nothing about their tensors. */
  private static boolean isBoundary(Node node) {
    return OpRegistry.standard().has(node.type(), Category.CALL)
        || CallKind.of(node).isLowerable()
        || node.type().equals("Placeholder");
  }

  private static boolean isListed(Node node, String attribute, long index) {
    return node.op().attributes().has(attribute)
        && node.attribute(attribute).orElseThrow().getList().getIList().contains(index);
  }
}
