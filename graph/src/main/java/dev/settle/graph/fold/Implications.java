package dev.settle.graph.fold;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Guard;
import dev.settle.lattice.Flat;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.collections.impl.factory.primitive.LongLists;

/** What a test of an op's result says of the op's operands, as far as its fold tells. */
final class Implications {
  /** How many ops deep a value of unknown rank is searched for a sign that it is a scalar. */
  private static final int RANK_DEPTH = 4;

  private Implications() {}

  static boolean isTruthValue(Value value) {
    return value.type().element().equals(Types.I1) && isScalar(value, RANK_DEPTH);
  }

  /**
   * An imported graph often gives no rank to a comparison of scalars, nor to an "and" of two such.
   */
  private static boolean isScalar(Value value, int depth) {
    if (Scalars.isScalar(value.type())) {
      return true;
    }
    Value origin = Copies.origin(value);
    Op op = origin.owner();
    boolean isElementwise =
        origin
            .definingOp()
            .flatMap(Folds::of)
            .filter(fold -> fold.operation().isPresent() || fold.comparison(op).isPresent())
            .isPresent();
    return depth > 0
        && isElementwise
        && !Folds.isFed(origin)
        && op.operandCount() == 2
        && op.operands().stream().allMatch(operand -> isScalar(operand, depth - 1));
  }

  /**
   * Returns alternatives: whenever {@code test} passes, so do all the tests of at least one of
   * them. There is none if nothing is known.
   */
  static List<List<Guard.Test>> of(Guard.Test test) {
    Op op = test.value().owner();
    Optional<Fold> fold = Folds.of(op);
    boolean isOneInteger = Scalars.isOneInteger(test.value().type()) || isTruthValue(test.value());
    if (fold.isEmpty() || Folds.isFed(test.value()) || !isOneInteger) {
      return List.of();
    }
    List<Value> variables = op.operands().stream().filter(it -> number(it).isEmpty()).toList();
    if (variables.size() == 1 && isTruthValue(variables.get(0))) {
      return byTruthTable(test, fold.get(), variables.get(0));
    }
    if (fold.get().equals(Folds.SELECT) && op.operandCount() == 3) {
      return ofSelect(test, op);
    }
    Optional<Relation> relation = Relation.of(test);
    if (relation.isPresent()) {
      return ofEquality(relation.get());
    }
    return fold.get().operation().map(operation -> ofLogic(test, operation)).orElse(List.of());
  }

  /** Covers "not" in all its spellings, and a truth value that is widened to an integer. */
  private static List<List<Guard.Test>> byTruthTable(Guard.Test test, Fold fold, Value variable) {
    boolean ifTrue = mayPass(test, fold, variable, true);
    if (ifTrue == mayPass(test, fold, variable, false)) {
      return List.of();
    }
    return List.of(List.of(is(variable, ifTrue)));
  }

  private static boolean mayPass(Guard.Test test, Fold fold, Value variable, boolean truth) {
    Attribute scalar = Attribute.of(truth);
    Attribute given = variable.type().equals(Types.I1) ? scalar : Scalars.tensor(scalar, Types.I1);
    Op op = test.value().owner();
    return fold.constant(test.value(), i -> Flat.of(Folds.literal(op.operand(i)).orElse(given)))
        .value()
        .flatMap(Scalars::selector)
        .map(number -> test.passes(number.longValue()))
        .orElse(true);
  }

  /** LLVM spells an "and" that stops early as a select, with false for one arm. */
  private static List<List<Guard.Test>> ofSelect(Guard.Test test, Op select) {
    List<List<Guard.Test>> alternatives = new ArrayList<>();
    for (int arm = 1; arm <= 2; arm++) {
      Value chosen = select.operand(arm);
      if (number(chosen).map(test::passes).orElse(true)) {
        alternatives.add(List.of(is(select.operand(0), arm == 1), sameTest(test, chosen)));
      }
    }
    return alternatives;
  }

  /** An equality with a literal is a test of the other side, as the case of a switch is. */
  private static List<List<Guard.Test>> ofEquality(Relation relation) {
    Relation ordered = number(relation.left()).isPresent() ? relation.swapped() : relation;
    Optional<Long> literal = number(ordered.right());
    if (literal.isEmpty() || !ordered.comparison().isEquality()) {
      return List.of();
    }
    return List.of(
        List.of(equality(ordered.left(), literal.get(), ordered.comparison().ifEqual())));
  }

  private static List<List<Guard.Test>> ofLogic(Guard.Test test, IntegerOp operation) {
    Op op = test.value().owner();
    boolean isLogic = operation == IntegerOp.AND || operation == IntegerOp.OR;
    boolean truth = test.passes(-1);
    if (!isLogic || !isTruthValue(test.value()) || truth == test.passes(0)) {
      return List.of();
    }
    List<Guard.Test> sides =
        op.operands().stream()
            .filter(side -> !side.type().isControl())
            .map(side -> is(side, truth))
            .toList();
    boolean allHold = truth == (operation == IntegerOp.AND);
    return allHold ? List.of(sides) : sides.stream().map(List::of).toList();
  }

  private static Optional<Long> number(Value value) {
    return Folds.literal(value).flatMap(Scalars::selector).map(Number::longValue);
  }

  private static Guard.Test is(Value truthValue, boolean truth) {
    return equality(truthValue, 0, !truth);
  }

  private static Guard.Test equality(Value value, long number, boolean holds) {
    return new Guard.Test(value, LongLists.immutable.of(number), holds);
  }

  private static Guard.Test sameTest(Guard.Test test, Value other) {
    return new Guard.Test(other, test.cases(), test.member());
  }
}
