package dev.settle.graph.fold;

import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Guard;
import java.util.Optional;

/** A comparison that is known to hold between two integers, such as {@code left < right}. */
public record Relation(Value left, Comparison comparison, Value right) {
  /**
   * Returns what holds once a test has passed, if it tests a comparison of two scalar integers of
   * at most 64 bits. Where {@code a < b} was false, that is {@code a >= b}.
   */
  public static Optional<Relation> of(Guard.Test test) {
    Value truth = Copies.origin(test.value());
    Optional<Comparison> made = truth.definingOp().flatMap(Comparison::of);
    if (made.isEmpty() || Folds.isFed(truth) || test.passes(0) == test.passes(-1)) {
      return Optional.empty();
    }
    Op op = truth.owner();
    if (!Scalars.isOneInteger(op.operand(0).type())
        || !Scalars.isOneInteger(op.operand(1).type())) {
      return Optional.empty();
    }
    Comparison holds = test.passes(0) ? made.get().negated() : made.get();
    return Optional.of(new Relation(op.operand(0), holds, op.operand(1)));
  }

  /** Returns the same relation, read from right to left. */
  public Relation swapped() {
    return new Relation(right, comparison.swapped(), left);
  }
}
