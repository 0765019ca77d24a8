package dev.settle.placer.types;

import static org.tensorflow.proto.FullTypeId.TFT_ANY;
import static org.tensorflow.proto.FullTypeId.TFT_ARRAY;
import static org.tensorflow.proto.FullTypeId.TFT_DATASET;
import static org.tensorflow.proto.FullTypeId.TFT_ENCODED;
import static org.tensorflow.proto.FullTypeId.TFT_FOR_EACH;
import static org.tensorflow.proto.FullTypeId.TFT_ITERATOR;
import static org.tensorflow.proto.FullTypeId.TFT_LEGACY_VARIANT;
import static org.tensorflow.proto.FullTypeId.TFT_MUTEX_LOCK;
import static org.tensorflow.proto.FullTypeId.TFT_OPTIONAL;
import static org.tensorflow.proto.FullTypeId.TFT_PRODUCT;
import static org.tensorflow.proto.FullTypeId.TFT_RAGGED;
import static org.tensorflow.proto.FullTypeId.TFT_STRING;
import static org.tensorflow.proto.FullTypeId.TFT_TENSOR;
import static org.tensorflow.proto.FullTypeId.TFT_UNSET;
import static org.tensorflow.proto.FullTypeId.TFT_VAR;

import dev.settle.placer.kernels.NodeKind;
import dev.settle.tensorflow.registry.OpRegistry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.tensorflow.proto.AttrValue;
import org.tensorflow.proto.DataType;
import org.tensorflow.proto.FullTypeDef;
import org.tensorflow.proto.FullTypeId;
import org.tensorflow.proto.OpDef;

/** TensorFlow's full types, which tell what a variant tensor holds. */
final class FullTypes {
  static final FullTypeDef UNSET = FullTypeDef.getDefaultInstance();

  private FullTypes() {}

  static FullTypeDef term(FullTypeId id, FullTypeDef... arguments) {
    return term(id, List.of(arguments));
  }

  static FullTypeDef term(FullTypeId id, List<FullTypeDef> arguments) {
    return FullTypeDef.newBuilder().setTypeId(id).addAllArgs(arguments).build();
  }

  static boolean isUnset(FullTypeDef type) {
    return type.getTypeId() == TFT_UNSET;
  }

  static FullTypeDef argument(FullTypeDef type, int index) {
    return index < type.getArgsCount() ? type.getArgs(index) : UNSET;
  }

  /** Returns whether values of this type cannot leave the host's memory. */
  static boolean isHostOnly(FullTypeDef type) {
    return switch (type.getTypeId()) {
      case TFT_DATASET, TFT_MUTEX_LOCK, TFT_STRING -> true;
      case TFT_TENSOR, TFT_ARRAY, TFT_RAGGED, TFT_ITERATOR, TFT_OPTIONAL ->
          isHostOnly(argument(type, 0));
      case TFT_PRODUCT -> type.getArgsList().stream().anyMatch(FullTypes::isHostOnly);
      default -> false;
    };
  }

  static boolean isSubtype(FullTypeDef narrow, FullTypeDef wide) {
    boolean isAnyVariant =
        wide.getTypeId() == TFT_TENSOR && argument(wide, 0).getTypeId() == TFT_LEGACY_VARIANT;
    if (isUnset(wide) || wide.getTypeId() == TFT_ANY || isAnyVariant) {
      return true;
    }
    if (narrow.getTypeId() == TFT_ENCODED) {
      return isSubtype(argument(narrow, 1), wide);
    }
    return narrow.getTypeId() == wide.getTypeId()
        && IntStream.range(0, wide.getArgsCount())
            .allMatch(i -> isSubtype(argument(narrow, i), wide.getArgs(i)));
  }

  /** Returns the product of the output types that an op's definition gives, if it gives any. */
  static FullTypeDef declared(NodeKind kind) {
    OpDef op = OpRegistry.standard().find(kind.type()).orElse(OpDef.getDefaultInstance());
    if (op.getOutputArgList().stream().noneMatch(OpDef.ArgDef::hasExperimentalFullType)) {
      return UNSET;
    }
    List<FullTypeDef> outputs = new ArrayList<>();
    for (OpDef.ArgDef output : op.getOutputArgList()) {
      outputs.add(fill(output.getExperimentalFullType(), name -> typesIn(kind.attribute(name))));
    }
    return term(TFT_PRODUCT, outputs);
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
      for (DataType type : variables.apply(argument(template, 2).getS())) {
        arguments.add(fill(argument(template, 1), name -> List.of(type)));
      }
      return term(argument(template, 0).getTypeId(), arguments);
    }
    for (FullTypeDef argument : template.getArgsList()) {
      FullTypeDef filled = fill(argument, variables);
      // A container of variants says nothing of what they hold.
      if (filled.getTypeId() == TFT_TENSOR
          && argument(filled, 0).getTypeId() == TFT_LEGACY_VARIANT) {
        return term(template.getTypeId());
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
        .map(id -> term(id))
        .orElse(UNSET);
  }
}
