package dev.settle.passes.builtin.tflite;

import dev.settle.graph.Op;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.tflite.QuantizedType;
import dev.settle.graph.dialect.tflite.TflCosts;
import java.util.Set;

/**
 * Some ops that a device supports, and their cost. An empty set of types allows all.
 *
 * @param names op names, or {@link #ANY}
 * @param elementTypes those allowed for the operands and results that are tensors
 */
record OpSupport(
    Set<String> names,
    Set<InferenceType> inferenceTypes,
    Set<String> elementTypes,
    long maxRank,
    Cost cost) {
  static final String ANY = "*";

  /** An op's cost, which is linear in its sizes. */
  record Cost(
      double fixed,
      double perInputElement,
      double perOutputElement,
      double perByte,
      double perMultiplyAdd) {
    double of(Op op) {
      double cost = fixed + perMultiplyAdd * TflCosts.multiplyAdds(op);
      for (Value input : op.operands()) {
        cost += perInputElement * TflCosts.elements(input) + perByte * TflCosts.bytes(input);
      }
      for (Value output : op.results()) {
        cost += perOutputElement * TflCosts.elements(output) + perByte * TflCosts.bytes(output);
      }
      return cost;
    }
  }

  boolean matches(Op op) {
    return (names.contains(op.name()) || names.contains(ANY))
        && (inferenceTypes.isEmpty() || inferenceTypes.contains(InferenceType.of(op)))
        && op.operands().stream().allMatch(this::allows)
        && op.results().stream().allMatch(this::allows);
  }

  private boolean allows(Value value) {
    if (!(value.type() instanceof Type.Tensor tensor)) {
      return true;
    }
    String element =
        QuantizedType.of(tensor).map(QuantizedType::shortName).orElse(tensor.element().toString());
    long rank =
        ShapedType.of(tensor)
            .filter(ShapedType::isRanked)
            .map(type -> (long) type.rank())
            .orElse(Long.MAX_VALUE);
    return rank <= maxRank && (elementTypes.isEmpty() || elementTypes.contains(element));
  }
}
