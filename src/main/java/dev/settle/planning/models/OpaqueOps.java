package dev.settle.planning.models;

import dev.settle.tensorflow.Node;
import java.util.Set;
import org.tensorflow.proto.AttrValue;

/** Tells which ops run code that the graph does not show, so that only a profile can cost them. */
final class OpaqueOps {
  private static final Set<String> OPAQUE =
      Set.of(
          "XlaCallModule",
          "XlaCustomCall",
          "XlaCustomCallV2",
          "XlaConv",
          "XlaConvV2",
          "XlaDot",
          "XlaDotV2",
          "_XlaRun",
          "PyFunc",
          "PyFuncStateless",
          "EagerPyFunc",
          "TPUExecute",
          "TPUExecuteAndUpdateVariables",
          "TRTEngineOp",
          "ReduceDataset");

  /** Ops whose function combines or compares single elements. */
  private static final Set<String> ELEMENTWISE =
      Set.of(
          "XlaReduce",
          "XlaReduceWindow",
          "XlaScatter",
          "XlaSelectAndScatter",
          "XlaVariadicReduce",
          "XlaVariadicReduceV2",
          "XlaVariadicSort");

  private OpaqueOps() {}

  /**
   * Returns whether a task is a custom op, holds a program, or calls a function that is not copied,
   * as a recursive call does. An op that makes a dataset only names its function.
   */
  static boolean isOpaque(NodeInstance instance) {
    if (instance.isBoundary()) {
      return false;
    }
    Node node = instance.node();
    String type = node.type();
    if (OPAQUE.contains(type)
        || node.signature().isFunction()
        || node.signature().definition().isEmpty()) {
      return true;
    }
    return !type.contains("Dataset")
        && !type.contains("Iterator")
        && !ELEMENTWISE.contains(type)
        && node.signature().definition().get().getAttrList().stream()
            .anyMatch(
                attribute ->
                    node.attribute(attribute.getName()).filter(OpaqueOps::calls).isPresent());
  }

  private static boolean calls(AttrValue value) {
    return !value.getFunc().getName().isEmpty() || value.getList().getFuncCount() > 0;
  }
}
