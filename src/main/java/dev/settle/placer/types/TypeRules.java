package dev.settle.placer.types;

import static dev.settle.placer.types.FullTypes.UNSET;
import static dev.settle.placer.types.FullTypes.argument;
import static dev.settle.placer.types.FullTypes.isSubtype;
import static dev.settle.placer.types.FullTypes.isUnset;
import static dev.settle.placer.types.FullTypes.term;
import static org.tensorflow.proto.FullTypeId.TFT_ARRAY;
import static org.tensorflow.proto.FullTypeId.TFT_DATASET;
import static org.tensorflow.proto.FullTypeId.TFT_ENCODED;
import static org.tensorflow.proto.FullTypeId.TFT_INT32;
import static org.tensorflow.proto.FullTypeId.TFT_ITERATOR;
import static org.tensorflow.proto.FullTypeId.TFT_OPTIONAL;
import static org.tensorflow.proto.FullTypeId.TFT_PRODUCT;
import static org.tensorflow.proto.FullTypeId.TFT_STRING;
import static org.tensorflow.proto.FullTypeId.TFT_TENSOR;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tensorflow.proto.FullTypeDef;
import org.tensorflow.proto.FullTypeId;

/** The few ops through which TensorFlow infers full types, and how. */
final class TypeRules {
  /** Gives the product of a node's output types, which may be unset, from those of its inputs. */
  @FunctionalInterface
  interface TypeFunction {
    /** Returns nothing if the inputs contradict the op. */
    Optional<FullTypeDef> apply(List<FullTypeDef> inputs);
  }

  /** The one op that infers backwards: it gives its iterator the type of its dataset. */
  static final String BACKWARD_OP = "MakeIterator";

  static final int BACKWARD_INPUT = 1;
  static final TypeFunction BACKWARD = inputs -> rewrap(first(inputs), TFT_DATASET, TFT_ITERATOR);

  private TypeRules() {}

  static @Nullable TypeFunction forward(String op) {
    return switch (op) {
      case "Identity", "Enter", "Exit", "NextIteration" -> inputs -> copies(first(inputs), 1);
      case "Switch" -> inputs -> copies(first(inputs), 2);
      case "Merge" -> TypeRules::merge;
      case "AutoShardDataset", "BatchDatasetV2", "RebatchDataset", "RebatchDatasetV2" ->
          inputs -> rewrap(first(inputs), TFT_DATASET, TFT_DATASET);
      case "IteratorGetNextAsOptional" ->
          inputs -> rewrap(first(inputs), TFT_ITERATOR, TFT_OPTIONAL);
      case "DatasetToGraphV2", "MultiDeviceIteratorToStringHandle" ->
          inputs -> encode(first(inputs));
      case "DatasetFromGraph", "MultiDeviceIteratorFromStringHandle" ->
          inputs -> decode(first(inputs));
      case "TensorListFromTensor" -> inputs -> copies(term(TFT_ARRAY, first(inputs)), 1);
      case "TensorListSetItem" -> TypeRules::setItem;
      case "TensorSliceDataset" ->
          inputs -> copies(term(TFT_DATASET, term(TFT_PRODUCT, inputs)), 1);
      default -> null;
    };
  }

  private static FullTypeDef first(List<FullTypeDef> inputs) {
    return inputs.isEmpty() ? UNSET : inputs.get(0);
  }

  private static Optional<FullTypeDef> copies(FullTypeDef type, int count) {
    return Optional.of(isUnset(type) ? UNSET : term(TFT_PRODUCT, Collections.nCopies(count, type)));
  }

  private static Optional<FullTypeDef> merge(List<FullTypeDef> inputs) {
    FullTypeDef merged = UNSET;
    for (FullTypeDef input : inputs) {
      if (!isUnset(input) && isSubtype(input, merged)) {
        merged = input;
      } else if (!isSubtype(merged, input)) {
        return Optional.empty();
      }
    }
    return Optional.of(
        isUnset(merged) ? UNSET : term(TFT_PRODUCT, merged, term(TFT_TENSOR, term(TFT_INT32))));
  }

  private static Optional<FullTypeDef> rewrap(FullTypeDef input, FullTypeId from, FullTypeId to) {
    if (isUnset(input)) {
      return Optional.of(UNSET);
    }
    return input.getTypeId() == from ? copies(term(to, input.getArgsList()), 1) : Optional.empty();
  }

  private static Optional<FullTypeDef> encode(FullTypeDef input) {
    return copies(isUnset(input) ? UNSET : term(TFT_ENCODED, input, term(TFT_STRING)), 1);
  }

  private static Optional<FullTypeDef> decode(FullTypeDef input) {
    FullTypeDef encoding = argument(input, 1);
    boolean fits = isUnset(encoding) || encoding.getTypeId() == TFT_STRING;
    return fits ? copies(argument(input, 0), 1) : Optional.empty();
  }

  private static Optional<FullTypeDef> setItem(List<FullTypeDef> inputs) {
    FullTypeDef list = isUnset(first(inputs)) ? term(TFT_ARRAY) : first(inputs);
    FullTypeDef item = inputs.size() > 2 ? inputs.get(2) : UNSET;
    if (list.getTypeId() != TFT_ARRAY) {
      return Optional.empty();
    }
    if (isUnset(item)) {
      return copies(list, 1);
    }
    if (isUnset(argument(list, 0))) {
      return copies(term(TFT_ARRAY, item), 1);
    }
    return isSubtype(item, argument(list, 0)) ? copies(list, 1) : Optional.empty();
  }
}
