package dev.settle.placer.kernels;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.tensorflow.proto.AttrValue;
import org.tensorflow.proto.DataType;

/**
 * One implementation of an op, as TensorFlow registers it.
 *
 * @param deviceType the type that it runs on, or {@code DEFAULT} for any that lacks its own
 * @param priority its rank among the op's kernels; the Placer prefers a higher one
 * @param label the {@code _kernel} attribute that selects it, which is usually empty
 * @param constraints the values allowed for each constrained attribute, such as {@code DT_FLOAT}
 * @param hostMemoryArguments the inputs and outputs, by their names in the op's definition, that
 *     stay in host memory wherever the kernel runs
 */
public record Kernel(
    String deviceType,
    int priority,
    String label,
    Map<String, List<String>> constraints,
    List<String> hostMemoryArguments) {

  /** Copies the collections. */
  public Kernel {
    constraints = Map.copyOf(constraints);
    hostMemoryArguments = List.copyOf(hostMemoryArguments);
  }

  /** Returns whether this kernel can run a node with these attributes. */
  boolean accepts(Function<String, Optional<AttrValue>> attributes) {
    for (Map.Entry<String, List<String>> constraint : constraints.entrySet()) {
      Optional<AttrValue> value = attributes.apply(constraint.getKey());
      if (value.isEmpty() || !constraint.getValue().containsAll(spell(value.get()))) {
        return false;
      }
    }
    Optional<AttrValue> wanted = attributes.apply("_kernel");
    return label.equals(wanted.isPresent() ? wanted.get().getS().toStringUtf8() : "");
  }

  /** Spells a value as the table does. One that a function's caller supplies meets any limit. */
  static List<String> spell(AttrValue value) {
    return switch (value.getValueCase()) {
      case TYPE -> List.of(value.getType().name());
      case LIST -> value.getList().getTypeList().stream().map(DataType::name).toList();
      case S -> List.of('"' + value.getS().toStringUtf8() + '"');
      case I -> List.of(Long.toString(value.getI()));
      case B -> List.of(Boolean.toString(value.getB()));
      default -> List.of();
    };
  }
}
