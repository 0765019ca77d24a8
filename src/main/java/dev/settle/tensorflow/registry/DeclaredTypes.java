package dev.settle.tensorflow.registry;

import static org.tensorflow.proto.FullTypeId.TFT_FOR_EACH;
import static org.tensorflow.proto.FullTypeId.TFT_LEGACY_VARIANT;
import static org.tensorflow.proto.FullTypeId.TFT_PRODUCT;
import static org.tensorflow.proto.FullTypeId.TFT_TENSOR;
import static org.tensorflow.proto.FullTypeId.TFT_VAR;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.tensorflow.proto.AttrValue;
import org.tensorflow.proto.DataType;
import org.tensorflow.proto.FullTypeDef;
import org.tensorflow.proto.FullTypeId;
import org.tensorflow.proto.OpDef;

/** The full types that an op's definition gives its outputs, as a dataset's or a list's does. */
public final class DeclaredTypes {
  private static final FullTypeDef UNSET = FullTypeDef.getDefaultInstance();

  private DeclaredTypes() {}

  /**
   * Returns the product of the declared output types, if there are any.
   *
   * @param attributes gives a node's attribute by name, or its default
   */
  public static Optional<FullTypeDef> of(OpDef op, Function<String, AttrValue> attributes) {
    if (op.getOutputArgList().stream().noneMatch(OpDef.ArgDef::hasExperimentalFullType)) {
      return Optional.empty();
    }
    List<FullTypeDef> outputs = new ArrayList<>();
    for (OpDef.ArgDef output : op.getOutputArgList()) {
      outputs.add(fill(output.getExperimentalFullType(), name -> typesIn(attributes.apply(name))));
    }
    return Optional.of(term(TFT_PRODUCT, outputs));
  }

  private static List<DataType> typesIn(AttrValue value) {
    return value.hasType() ? List.of(value.getType()) : value.getList().getTypeList();
  }

  /** Replaces the variables of a template by the types that a node's attributes give. */
  private static FullTypeDef fill(
      FullTypeDef template, Function<String, List<DataType>> variables) {
    List<FullTypeDef> arguments = new ArrayList<>();
    if (template.getTypeId() == TFT_VAR) {
      List<DataType> types = variables.apply(template.getS());
      return types.size() == 1 ? element(types.get(0)) : UNSET;
    }
    if (template.getTypeId() == TFT_FOR_EACH) {
      for (DataType type : variables.apply(template.getArgs(2).getS())) {
        arguments.add(fill(template.getArgs(1), name -> List.of(type)));
      }
      return term(template.getArgs(0).getTypeId(), arguments);
    }
    for (FullTypeDef argument : template.getArgsList()) {
      FullTypeDef filled = fill(argument, variables);
      // A container of variants says nothing of what they hold.
      if (filled.getTypeId() == TFT_TENSOR
          && filled.getArgsCount() > 0
          && filled.getArgs(0).getTypeId() == TFT_LEGACY_VARIANT) {
        return term(template.getTypeId(), List.of());
      }
      arguments.add(filled);
    }
    return term(template.getTypeId(), arguments);
  }

  private static FullTypeDef element(DataType type) {
    String name =
        type == DataType.DT_VARIANT ? "TFT_LEGACY_VARIANT" : type.name().replace("DT_", "TFT_");
    return Arrays.stream(FullTypeId.values())
        .filter(id -> id.name().equals(name))
        .findFirst()
        .map(id -> term(id, List.of()))
        .orElse(UNSET);
  }

  private static FullTypeDef term(FullTypeId id, List<FullTypeDef> arguments) {
    return FullTypeDef.newBuilder().setTypeId(id).addAllArgs(arguments).build();
  }
}
