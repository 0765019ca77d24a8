package dev.settle.placer.types;

import static org.tensorflow.proto.FullTypeId.TFT_ANY;
import static org.tensorflow.proto.FullTypeId.TFT_ARRAY;
import static org.tensorflow.proto.FullTypeId.TFT_DATASET;
import static org.tensorflow.proto.FullTypeId.TFT_ENCODED;
import static org.tensorflow.proto.FullTypeId.TFT_ITERATOR;
import static org.tensorflow.proto.FullTypeId.TFT_LEGACY_VARIANT;
import static org.tensorflow.proto.FullTypeId.TFT_MUTEX_LOCK;
import static org.tensorflow.proto.FullTypeId.TFT_OPTIONAL;
import static org.tensorflow.proto.FullTypeId.TFT_PRODUCT;
import static org.tensorflow.proto.FullTypeId.TFT_RAGGED;
import static org.tensorflow.proto.FullTypeId.TFT_STRING;
import static org.tensorflow.proto.FullTypeId.TFT_TENSOR;
import static org.tensorflow.proto.FullTypeId.TFT_UNSET;

import dev.settle.placer.kernels.NodeKind;
import dev.settle.tensorflow.registry.DeclaredTypes;
import dev.settle.tensorflow.registry.OpRegistry;
import java.util.List;
import java.util.stream.IntStream;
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
    return DeclaredTypes.of(op, kind::attribute).orElse(UNSET);
  }
}
