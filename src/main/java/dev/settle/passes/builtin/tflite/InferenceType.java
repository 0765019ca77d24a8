package dev.settle.passes.builtin.tflite;

import dev.settle.graph.Op;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.tflite.QuantizedType;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The kind of numbers that an op computes with. */
enum InferenceType {
  FLOAT,
  QUANTIZED_INT8,
  QUANTIZED_UINT8,
  HYBRID,
  UNKNOWN;

  /** Returns the type that an op's operands give it. Only floats and 8-bit kinds count. */
  static InferenceType of(Op op) {
    return of(op.operands());
  }

  static InferenceType of(List<Value> operands) {
    boolean hasFloat = false;
    Set<InferenceType> quantized = EnumSet.noneOf(InferenceType.class);
    for (Value operand : operands) {
      hasFloat |= operand.type().element().equals(Types.F32);
      QuantizedType.of(operand.type())
          .filter(storage -> storage.width() == Byte.SIZE)
          .ifPresent(storage -> quantized.add(storage.signed() ? QUANTIZED_INT8 : QUANTIZED_UINT8));
    }
    return switch (quantized.size()) {
      case 0 -> FLOAT;
      case 1 -> hasFloat ? HYBRID : quantized.iterator().next();
      default -> UNKNOWN;
    };
  }

  static Optional<InferenceType> named(String name) {
    return Arrays.stream(values()).filter(type -> type.name().equalsIgnoreCase(name)).findFirst();
  }

  /** Returns the message for a name that is none of these. */
  static String unknown(String name) {
    return "unknown inference type '" + name + "'; the types are " + Arrays.toString(values());
  }

  boolean isQuantized() {
    return this == QUANTIZED_INT8 || this == QUANTIZED_UINT8;
  }
}
