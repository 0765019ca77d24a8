package dev.settle.tensorflow.export;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tensorflow.proto.AttrValue;
import org.tensorflow.proto.DataType;
import org.tensorflow.proto.FullTypeDef;
import org.tensorflow.proto.FullTypeId;
import org.tensorflow.proto.OpDef;
import org.tensorflow.proto.OpDef.ArgDef;

/**
 * Gives a node the {@code experimental_type} that its op declares, as a dataset's or list's does.
 */
final class DeclaredTypes {
  private DeclaredTypes() {}

  /** Returns the declared types of the outputs with the attributes filled in, if there are any. */
  static Optional<FullTypeDef> specialize(OpDef definition, Map<String, AttrValue> attributes) {
    if (definition.getOutputArgList().stream().noneMatch(ArgDef::hasExperimentalFullType)) {
      return Optional.empty();
    }
    Map<String, List<DataType>> variables = new HashMap<>();
    for (OpDef.AttrDef declared : definition.getAttrList()) {
      AttrValue value = attributes.getOrDefault(declared.getName(), declared.getDefaultValue());
      variables.put(
          declared.getName(),
          value.hasType() ? List.of(value.getType()) : value.getList().getTypeList());
    }
    FullTypeDef.Builder product = FullTypeDef.newBuilder().setTypeId(FullTypeId.TFT_PRODUCT);
    for (ArgDef output : definition.getOutputArgList()) {
      product.addArgs(substitute(output.getExperimentalFullType(), variables));
    }
    return Optional.of(product.build());
  }

  private static FullTypeDef substitute(FullTypeDef type, Map<String, List<DataType>> variables) {
    if (type.getTypeId() == FullTypeId.TFT_VAR) {
      List<DataType> bound = variables.getOrDefault(type.getS(), List.of());
      return bound.size() == 1 ? element(bound.get(0)) : type;
    }
    if (type.getTypeId() == FullTypeId.TFT_FOR_EACH) {
      // The arguments are a container, a template, and the variable that runs over a list.
      FullTypeDef.Builder container =
          FullTypeDef.newBuilder().setTypeId(type.getArgs(0).getTypeId());
      String variable = type.getArgs(2).getS();
      for (DataType member : variables.getOrDefault(variable, List.of())) {
        Map<String, List<DataType>> inner = new HashMap<>(variables);
        inner.put(variable, List.of(member));
        container.addArgs(substitute(type.getArgs(1), inner));
      }
      return container.build();
    }
    FullTypeDef.Builder result = type.toBuilder().clearArgs();
    for (FullTypeDef argument : type.getArgsList()) {
      result.addArgs(substitute(argument, variables));
    }
    return result.build();
  }

  private static FullTypeDef element(DataType type) {
    String name =
        type == DataType.DT_VARIANT ? "TFT_LEGACY_VARIANT" : type.name().replace("DT_", "TFT_");
    FullTypeDef.Builder element = FullTypeDef.newBuilder();
    Optional.ofNullable(FullTypeId.getDescriptor().findValueByName(name))
        .ifPresent(id -> element.setTypeIdValue(id.getNumber()));
    return element.build();
  }
}
