package dev.settle.graph.dialect.tensorflow;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Op;
import dev.settle.graph.Text;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Flows;
import dev.settle.graph.handle.HandleSource;
import dev.settle.graph.handle.Handles;
import java.util.List;
import java.util.Optional;

/** Where TensorFlow's resource handles and references come from. */
final class TfHandles {
  /** The {@code shared_name} with which TensorFlow asks for a resource that is not shared. */
  private static final String ANONYMOUS = "cd2c89b7-88b7-44c8-ad83-06c2a9158347";

  private static final String SHARED_NAME = "shared_name";

  private TfHandles() {}

  static Optional<HandleSource> source(Value handle) {
    Op op = handle.owner();
    return switch (op.name()) {
      case "tf.Identity", "tf.IdentityN" -> Optional.empty();
      case "tf.Cast", "tf.TPUReplicatedInput" ->
          Optional.of(new HandleSource.Passed(Flows.data(op)));
      case "tf.RefSelect" -> Optional.of(new HandleSource.Passed(Flows.drop(Flows.data(op), 1)));
      case "tf._VarHandlesOp" -> Optional.of(listedVariable(handle));
      // The op registry declares these as it does the ops that allocate, but they only look up.
      case "tf.IteratorFromStringHandle",
          "tf.IteratorFromStringHandleV2",
          "tf.MultiDeviceIteratorFromStringHandle",
          "tf.TensorArrayGrad",
          "tf.GetSessionHandleV2" ->
          Optional.of(new HandleSource.Unknown());
      // An op that updates a reference, such as Assign, gives it back.
      default ->
          op.operandCount() > 0 && Handles.isReference(handle) && Handles.isReference(op.operand(0))
              ? Optional.of(new HandleSource.Passed(List.of(op.input(0))))
              : madeBy(op);
    };
  }

  /** Several {@code VarHandleOp}s in one, with a list in place of each attribute. */
  private static HandleSource listedVariable(Value handle) {
    List<Attribute> containers = handle.owner().attributes().elements("containers");
    List<Attribute> names = handle.owner().attributes().elements("shared_names");
    if (handle.index() < Math.min(containers.size(), names.size())
        && containers.get(handle.index()) instanceof Text container
        && names.get(handle.index()) instanceof Text name) {
      return name.text().equals(ANONYMOUS)
          ? new HandleSource.Fresh()
          : new HandleSource.Named(container.text(), name.text());
    }
    return new HandleSource.Unknown();
  }

  private static Optional<HandleSource> madeBy(Op op) {
    Attributes attributes = op.attributes();
    String name = attributes.text(SHARED_NAME).orElse("");
    boolean isVariable = op.is("tf.Variable") || op.is("tf.VariableV2");
    if (name.isEmpty() && (isVariable || attributes.isTrue("use_node_name_sharing"))) {
      name = op.nodeName().orElse("");
    }
    if (!name.equals(ANONYMOUS) && (!name.isEmpty() || op.is("tf.VarHandleOp"))) {
      return Optional.of(new HandleSource.Named(attributes.text("container").orElse(""), name));
    }
    boolean isInput = op.is("tf.Placeholder") || op.is("tf._Arg");
    return isInput || isVariable || attributes.has(SHARED_NAME)
        ? Optional.of(new HandleSource.Fresh())
        : Optional.empty();
  }
}
