package dev.settle.graph.fold;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.lattice.Flat;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/** A fold that waits until every operand is computed, as that of any arithmetic op does. */
@FunctionalInterface
public interface StrictFold extends Fold {
  /**
   * Returns the constant that a result is, or nothing if it varies or is undefined.
   *
   * @param operands the constant of each data operand, or nothing for one that varies
   */
  Optional<Attribute> evaluate(Value result, List<Optional<Attribute>> operands);

  @Override
  default Flat<Attribute> constant(Value result, IntFunction<Flat<Attribute>> operands) {
    Op op = result.owner();
    List<Optional<Attribute>> constants = new ArrayList<>(op.operandCount());
    for (int i = 0; i < op.operandCount() && !op.operand(i).type().isControl(); i++) {
      Flat<Attribute> operand = operands.apply(i);
      // Folding now could give top, which a constant that arrives later could not take back.
      if (operand.isBottom()) {
        return Flat.bottom();
      }
      constants.add(operand.value());
    }
    return Flat.orTop(evaluate(result, constants));
  }
}
