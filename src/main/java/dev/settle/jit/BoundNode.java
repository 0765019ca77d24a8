package dev.settle.jit;

import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tensorflow.proto.AttrValue;
import org.tensorflow.proto.DataType;
import org.tensorflow.proto.NameAttrList;
import org.tensorflow.proto.OpDef;
import org.tensorflow.proto.OpDef.ArgDef;

/**
 * A node of a function, with the attributes that the function's caller supplies, such as {@code T}.
 *
 * @param bindings the value of each placeholder
 */
record BoundNode(Node node, Map<String, AttrValue> bindings) {
  Optional<AttrValue> attribute(String name) {
    return node.attribute(name).map(this::resolve);
  }

  List<DataType> inputTypes() {
    List<DataType> types = new ArrayList<>();
    for (int i = 0; i < node.signature().inputTypes().size(); i++) {
      types.add(resolve(node.inputType(i), node.signature().inputArgument(i)));
    }
    return types;
  }

  /** Returns the types of the inputs and then of the outputs. */
  List<DataType> types() {
    List<DataType> types = inputTypes();
    for (int i = 0; i < node.signature().outputTypes().size(); i++) {
      types.add(resolve(node.outputType(i), node.signature().outputArgument(i)));
    }
    return types;
  }

  /** Returns the attributes that this node supplies to one of its functions. */
  Map<String, AttrValue> bindingsFor(Body function) {
    Map<String, AttrValue> supplied = new HashMap<>();
    for (OpDef.AttrDef declared : function.definition().orElseThrow().getAttrList()) {
      String name = declared.getName();
      Optional<AttrValue> value =
          node.signature().isFunction()
              ? node.attribute(name)
              : referenceTo(function).map(reference -> reference.getAttrMap().get(name));
      value.ifPresent(given -> supplied.put(name, resolve(given)));
    }
    return supplied;
  }

  private Optional<NameAttrList> referenceTo(Body function) {
    List<NameAttrList> references = new ArrayList<>();
    for (String name : node.attributeNames()) {
      AttrValue value = node.attribute(name).orElseThrow();
      references.add(value.getFunc());
      references.addAll(value.getList().getFuncList());
    }
    return references.stream().filter(one -> one.getName().equals(function.name())).findFirst();
  }

  private AttrValue resolve(AttrValue value) {
    return value.hasPlaceholder() ? bindings.getOrDefault(value.getPlaceholder(), value) : value;
  }

  private DataType resolve(DataType declared, Optional<ArgDef> argument) {
    if (declared != DataType.DT_INVALID) {
      return declared;
    }
    return argument
        .flatMap(one -> attribute(one.getTypeAttr()))
        .map(AttrValue::getType)
        .orElse(declared);
  }
}
