package dev.settle.dataflow.analyses;

import dev.settle.dataflow.GuardInputs;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Guard;
import dev.settle.graph.fold.Comparison;
import dev.settle.graph.fold.Condition;
import dev.settle.graph.fold.Copies;
import dev.settle.graph.fold.Fold;
import dev.settle.graph.fold.Folds;
import dev.settle.graph.fold.Relation;
import dev.settle.graph.fold.Scalars;
import java.util.Optional;
import java.util.function.IntFunction;

/**
 * What a test that has passed says of one integer. It narrows the tested value or the two that are
 * compared, and then works the folds backward from those to the integer.
 *
 * @param <T> a set of signed numbers
 */
abstract class Narrowing<T> {
  private final Value wanted;
  private final GuardInputs<T> guard;

  Narrowing(Value wanted, GuardInputs<T> guard) {
    this.wanted = Copies.origin(wanted);
    this.guard = guard;
  }

  /** Returns the numbers that a value's fact stands for. */
  abstract T numbersOf(Value value, T fact);

  /** Returns a bound on those of the tested value's numbers that pass. */
  abstract T passing(Guard.Test test, T numbers);

  /** Returns a bound on the numbers of {@code left} that compare so with some of {@code right}. */
  abstract T restrict(T left, Comparison comparison, T right);

  /** Returns a bound on those of an operand's numbers for which a result is {@code known}. */
  abstract T ofOperand(Fold fold, Value result, T known, int operand, IntFunction<T> operands);

  abstract T meet(T a, T b);

  /** Returns a bound on those of the wanted value's numbers that it may still be. */
  final T narrow(T numbers) {
    Guard.Test test = guard.test();
    T narrowed = numbers;
    if (Scalars.isOneInteger(test.value().type())) {
      T passed = passing(test, numbers(test.value(), numbers));
      narrowed = followBack(test.value(), passed, numbers, Condition.DEPTH);
    }
    Optional<Relation> relation = Relation.of(test);
    return relation.isEmpty()
        ? narrowed
        : byLeft(relation.get().swapped(), byLeft(relation.get(), narrowed));
  }

  private T byLeft(Relation relation, T numbers) {
    T left = numbers(relation.left(), numbers);
    T known = restrict(left, relation.comparison(), numbers(relation.right(), numbers));
    return followBack(relation.left(), known, numbers, Condition.DEPTH - 1);
  }

  /** Narrows the wanted value's numbers, given what is known of a value computed from it. */
  private T followBack(Value computed, T known, T numbers, int depth) {
    Value result = Copies.origin(computed);
    if (result == wanted) {
      return meet(numbers, known);
    }
    Optional<Fold> fold = guard.definingOp(result).flatMap(Folds::of);
    if (depth == 0 || fold.isEmpty() || Folds.isFed(result) || !isNarrow(result.owner())) {
      return numbers;
    }
    Op op = result.owner();
    T narrowed = numbers;
    for (int i = 0; i < op.operandCount(); i++) {
      if (Scalars.isOneInteger(op.operand(i).type())) {
        T operand = ofOperand(fold.get(), result, known, i, at -> numbers(op.operand(at), numbers));
        narrowed = followBack(op.operand(i), operand, narrowed, depth - 1);
      }
    }
    return narrowed;
  }

  private static boolean isNarrow(Op op) {
    return op.operandCount() <= Condition.MAX_OPERANDS;
  }

  /** Other parts of the condition may have narrowed the wanted value since it was tested. */
  private T numbers(Value value, T ofWanted) {
    return Copies.origin(value) == wanted ? ofWanted : numbersOf(value, guard.get(value));
  }
}
