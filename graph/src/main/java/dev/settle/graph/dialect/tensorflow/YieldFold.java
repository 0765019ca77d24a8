package dev.settle.graph.dialect.tensorflow;

import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.graph.fold.Fold;
import java.util.List;
import java.util.Optional;

/** Says that the data results of an island or a graph are what its one block yields. */
record YieldFold() implements Fold {
  @Override
  public Optional<Value> copied(Value result) {
    List<Op> exits = result.owner().region(0).exits();
    boolean isYielded =
        !result.type().isControl()
            && exits.size() == 1
            && exits.get(0).isRegistered()
            && result.index() < exits.get(0).operandCount();
    return isYielded ? Optional.of(exits.get(0).operand(result.index())) : Optional.empty();
  }
}
