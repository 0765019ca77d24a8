package dev.settle.graph.fold;

import dev.settle.graph.Attribute;
import dev.settle.graph.Value;
import java.util.List;
import java.util.Optional;

/**
 * The fold of an op that treats each element of its vectors or tensors as it does a scalar. An
 * operand that is a scalar or a splat stands at every position.
 */
public interface ElementwiseFold extends StrictFold {
  /**
   * Returns one element of a result, or nothing if it varies or is undefined. {@code
   * ShapedType.elementOf} gives the types of elements.
   *
   * @param operands the element of each operand at that position, or nothing for one that varies
   */
  Optional<Attribute> element(Value result, List<Optional<Attribute>> operands);

  @Override
  default Optional<Attribute> evaluate(Value result, List<Optional<Attribute>> operands) {
    if (areScalars(operands)) {
      Optional<Attribute> scalar = element(result, operands);
      return scalar.isPresent() ? DenseElements.splat(scalar.get(), result.type()) : scalar;
    }
    List<Optional<DenseElements>> all =
        operands.stream()
            .map(operand -> operand.flatMap(DenseElements::of).filter(it -> it.fits(result.type())))
            .toList();
    if (all.stream().flatMap(Optional::stream).allMatch(DenseElements::isSplat)) {
      return element(result, at(all, 0)).flatMap(it -> DenseElements.splat(it, result.type()));
    }
    return DenseElements.build(result.type(), position -> element(result, at(all, position)));
  }

  /** Returns whether each operand that is known is a scalar, as nearly all are in lowered code. */
  private static boolean areScalars(List<Optional<Attribute>> operands) {
    for (int i = 0; i < operands.size(); i++) {
      if (operands.get(i).isPresent() && !DenseElements.isScalar(operands.get(i).get())) {
        return false;
      }
    }
    return true;
  }

  private static List<Optional<Attribute>> at(List<Optional<DenseElements>> all, int position) {
    return all.stream().map(operand -> operand.map(elements -> elements.get(position))).toList();
  }
}
