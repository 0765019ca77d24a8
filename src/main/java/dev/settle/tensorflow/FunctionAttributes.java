package dev.settle.tensorflow;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Func;
import dev.settle.graph.Text;
import dev.settle.graph.dialect.tensorflow.TfDialect;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.tensorflow.proto.OpDef;

/** Converts the attributes of a FunctionDef. MLIR prefixes each name with {@code tf.}. */
final class FunctionAttributes {
  private FunctionAttributes() {}

  static Attributes ofArgument(List<Attr> attributes) {
    Map<String, Attribute> prefixed = new TreeMap<>();
    for (Attr attr : attributes) {
      String name = attr.name();
      if (name.equals(ModelAttributes.ARGUMENT_DEVICE)) {
        attr.addTo(prefixed, TfDialect.DEVICE);
      } else {
        attr.addTo(prefixed, name.startsWith(Node.DIALECT) ? name : Node.DIALECT + name);
      }
    }
    return Attributes.of(prefixed);
  }

  /** Gives a function, whose body is built, its own attributes and those of its results. */
  static void addTo(Func function, OpDef signature, List<Attr> attributes, Remainder remainder) {
    Map<String, Attribute> all = new TreeMap<>(function.op().attributes().toMap());
    Map<Integer, Text> resultDevices = new HashMap<>();
    for (Attr attr : attributes) {
      if (listsResultDevices(attr, signature)) {
        for (int i = 0; i < signature.getOutputArgCount(); i++) {
          String device = attr.value().getList().getS(i).toStringUtf8();
          if (!device.isEmpty()) {
            resultDevices.put(i, Text.of(device));
          }
        }
      } else if (!attr.name().isEmpty()) {
        attr.addTo(all, Node.DIALECT + attr.name());
      }
    }
    if (signature.getIsStateful()) {
      all.put(ModelAttributes.STATEFUL, Attribute.Unit.PRESENT);
    }
    all.put(ModelAttributes.FUNCTION_REMAINDER, remainder);
    function.op().setAttributes(Attributes.of(all));
    if (!resultDevices.isEmpty()) {
      function.setResultAttributes(TfDialect.DEVICE, resultDevices);
    }
  }

  private static boolean listsResultDevices(Attr attr, OpDef signature) {
    return attr.name().equals(ModelAttributes.RESULT_DEVICES)
        && attr.value().getList().getSCount() == signature.getOutputArgCount();
  }
}
