package dev.settle.tensorflow;

import com.google.protobuf.Message;
import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Text;
import dev.settle.graph.Type;
import dev.settle.graph.dialect.tensorflow.TfDialect;
import dev.settle.tensorflow.registry.OpRegistry;
import dev.settle.tensorflow.wire.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tensorflow.proto.AttrValue;
import org.tensorflow.proto.FunctionDef;
import org.tensorflow.proto.GraphDef;
import org.tensorflow.proto.NameAttrList;
import org.tensorflow.proto.NodeDef;
import org.tensorflow.proto.OpDef;
import org.tensorflow.proto.OpDef.ArgDef;
import org.tensorflow.proto.TensorShapeProto;

/**
 * What the op graph does not show of a GraphDef or FunctionDef: see {@link ModelAttributes}. It is
 * worked out only when it is printed or exported, so reading a model does not pay for it.
 */
final class Remainder implements Attribute.Foreign {
  private final ModelFile file;
  private final Supplier<Message> message;

  private Remainder(ModelFile file, Supplier<Message> message) {
    this.file = file;
    this.message = message;
  }

  /** Makes the remainder of a GraphDef whose library has the {@code functions}. */
  static Remainder ofGraph(ModelFile file, Wire graphDef, Set<String> functions) {
    return new Remainder(file, () -> strip(graphDef.parse(GraphDef.parser()), functions));
  }

  /** Makes the remainder of one of the {@code functions}. */
  static Remainder ofFunction(ModelFile file, Wire functionDef, Set<String> functions) {
    return new Remainder(file, () -> strip(functionDef.parse(FunctionDef.parser()), functions));
  }

  byte[] bytes() {
    return file.decode(message).toByteArray();
  }

  @Override
  public String toString() {
    return Text.ofBytes(bytes()).toString();
  }

  private static GraphDef strip(GraphDef graph, Set<String> functions) {
    GraphDef.Builder rest = graph.toBuilder().clearNode();
    if (graph.hasLibrary()) {
      rest.getLibraryBuilder().clearFunction();
    }
    return rest.addAllNode(strip(graph.getNodeList(), functions, Set.of(), false)).build();
  }

  private static FunctionDef strip(FunctionDef function, Set<String> functions) {
    OpDef signature = function.getSignature();
    // One value stands for a whole list there, so the op graph cannot tell its members apart.
    boolean hasLists =
        Stream.concat(signature.getInputArgList().stream(), signature.getOutputArgList().stream())
            .anyMatch(OpRegistry::isList);
    Set<String> argumentWaits =
        signature.getInputArgList().stream()
            .map(ArgDef::getName)
            .map("^"::concat)
            .collect(Collectors.toSet());
    FunctionDef.Builder rest = function.toBuilder().clearNodeDef().clearAttr().clearArgAttr();
    rest.getSignatureBuilder().clearName().clearIsStateful();
    if (!hasLists) {
      rest.clearRet();
    }
    function
        .getAttrMap()
        .forEach(
            (name, value) -> {
              if (name.isEmpty() || !hasMlirForm(value)) {
                rest.putAttr(name, value);
              }
            });
    function
        .getArgAttrMap()
        .forEach(
            (index, attributes) -> {
              FunctionDef.ArgAttrs.Builder kept = FunctionDef.ArgAttrs.newBuilder();
              attributes
                  .getAttrMap()
                  .forEach(
                      (name, value) -> {
                        boolean isRespelled =
                            name.equals(Op.DEVICE) || name.startsWith(Node.DIALECT);
                        if (isRespelled
                            || !hasMlirForm(value)
                            || index >= signature.getInputArgCount()) {
                          kept.putAttr(name, value);
                        }
                      });
              if (kept.getAttrCount() > 0 || attributes.getAttrCount() == 0) {
                rest.putArgAttr(index, kept.build());
              }
            });
    return rest.addAllNodeDef(strip(function.getNodeDefList(), functions, argumentWaits, hasLists))
        .build();
  }

  private static List<NodeDef> strip(
      List<NodeDef> nodes, Set<String> functions, Set<String> argumentWaits, boolean keepInputs) {
    List<NodeDef> kept = new ArrayList<>();
    for (NodeDef node : nodes) {
      NodeDef.Builder rest = node.toBuilder().clearName().clearOp().clearDevice().clearAttr();
      if (!keepInputs && !hasDataAfterControl(node)) {
        rest.clearInput();
        node.getInputList().stream().filter(argumentWaits::contains).forEach(rest::addInput);
      }
      node.getAttrMap()
          .forEach(
              (name, value) -> {
                boolean isTaken =
                    name.equals(Op.DEVICE)
                        || name.equals(TfDialect.FED)
                        || (name.equals("f") && functions.contains(node.getOp()));
                if (isTaken || name.isEmpty() || !hasMlirForm(value)) {
                  rest.putAttr(name, value);
                }
              });
      if (rest.build().getSerializedSize() > 0) {
        kept.add(rest.setName(node.getName()).build());
      }
    }
    return kept;
  }

  private static boolean hasDataAfterControl(NodeDef node) {
    for (int i = 1; i < node.getInputCount(); i++) {
      if (node.getInput(i - 1).startsWith("^") && !node.getInput(i).startsWith("^")) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether {@link Attr} converts the value without loss. */
  private static boolean hasMlirForm(AttrValue value) {
    return value.getUnknownFields().isEmpty()
        && switch (value.getValueCase()) {
          case SHAPE -> hasMlirForm(value.getShape());
          case TENSOR ->
              hasMlirForm(value.getTensor().getTensorShape())
                  && value.getTensor().getVersionNumber() == 0;
          case FUNC -> hasMlirForm(value.getFunc());
          case LIST ->
              value.getList().getShapeList().stream().allMatch(Remainder::hasMlirForm)
                  && value.getList().getFuncList().stream().allMatch(Remainder::hasMlirForm);
          default -> true;
        };
  }

  private static boolean hasMlirForm(NameAttrList function) {
    return !function.getName().isEmpty()
        && function.getAttrMap().values().stream().allMatch(Remainder::hasMlirForm);
  }

  private static boolean hasMlirForm(TensorShapeProto shape) {
    for (TensorShapeProto.Dim dimension : shape.getDimList()) {
      if (shape.getUnknownRank()
          || dimension.getSize() < Type.Tensor.DYNAMIC
          || !dimension.getName().isEmpty()) {
        return false;
      }
    }
    return true;
  }
}
