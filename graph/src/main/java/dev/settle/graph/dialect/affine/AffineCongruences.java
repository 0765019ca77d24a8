package dev.settle.graph.dialect.affine;

import dev.settle.graph.affine.AffineExpr;
import dev.settle.graph.affine.AffineExpr.Binary;
import dev.settle.graph.affine.AffineExpr.Operator;
import dev.settle.graph.fold.Congruences;
import dev.settle.graph.fold.IntegerOp;
import dev.settle.graph.fold.Width;
import dev.settle.lattice.Congruence;
import java.util.function.IntFunction;

/** Finds the low bits of a map's results, given those of each operand of its op. */
record AffineCongruences(AppliedMap map, IntFunction<Congruence> operands) {
  private static final Width INDEX = new Width(Long.SIZE);

  static Congruence fold(IntegerOp operation, Congruence left, Congruence right) {
    return Congruences.fold(operation, left, right, INDEX);
  }

  /** Returns what all results share, which holds of the least and of the greatest. */
  Congruence ofAnyResult() {
    return map.results().stream().map(this::of).reduce(Congruence::join).orElse(Congruence.ANY);
  }

  private Congruence of(AffineExpr expr) {
    if (expr instanceof AffineExpr.Constant constant) {
      return Congruence.of(constant.value());
    }
    if (expr instanceof AffineExpr.Variable variable) {
      return operands.apply(map.start() + map.indexOf(variable));
    }
    if (expr instanceof AffineExpr.Negation negation) {
      return negated(of(negation.operand()));
    }
    Binary binary = (Binary) expr;
    Congruence left = of(binary.left());
    Congruence right = of(binary.right());
    boolean isKnown = left.isSingle() && right.isSingle() && right.residue() != 0;
    return isKnown && binary.operator() == Operator.MODULO
        ? Congruence.of(Math.floorMod(left.residue(), right.residue()))
        : fold(operation(binary.operator()), left, right);
  }

  private static Congruence negated(Congruence numbers) {
    return fold(IntegerOp.SUBTRACT, Congruence.of(0), numbers);
  }

  /** The low bits of a "mod" are those of an unsigned remainder. */
  private static IntegerOp operation(Operator operator) {
    return switch (operator) {
      case ADD -> IntegerOp.ADD;
      case SUBTRACT -> IntegerOp.SUBTRACT;
      case MULTIPLY -> IntegerOp.MULTIPLY;
      case FLOOR_DIVIDE -> IntegerOp.FLOOR_DIVIDE_SIGNED;
      case CEIL_DIVIDE -> IntegerOp.CEIL_DIVIDE_SIGNED;
      case MODULO -> IntegerOp.REMAINDER_UNSIGNED;
    };
  }

  /** Returns what holds of an operand when the map's only result is {@code known}. */
  Congruence ofOperand(int operand, Congruence known) {
    return map.results().size() == 1
        ? ofOperand(operand, map.results().get(0), known)
        : Congruence.ANY;
  }

  private Congruence ofOperand(int operand, AffineExpr expr, Congruence known) {
    if (expr instanceof AffineExpr.Variable variable) {
      return map.start() + map.indexOf(variable) == operand ? known : Congruence.ANY;
    }
    if (expr instanceof AffineExpr.Negation negation) {
      return ofOperand(operand, negation.operand(), negated(known));
    }
    if (!(expr instanceof Binary binary)) {
      return Congruence.ANY;
    }
    IntegerOp operation = operation(binary.operator());
    Congruence left = Congruences.operand(operation, known, true, of(binary.right()), INDEX);
    Congruence right = Congruences.operand(operation, known, false, of(binary.left()), INDEX);
    return ofOperand(operand, binary.left(), left).meet(ofOperand(operand, binary.right(), right));
  }
}
