package dev.settle.graph.dialect.core;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.graph.fold.Comparison;
import dev.settle.graph.fold.FloatFold;
import dev.settle.graph.fold.FloatOp;
import dev.settle.graph.fold.Fold;
import dev.settle.graph.fold.Folds;
import dev.settle.graph.fold.IntegerOp;
import dev.settle.graph.fold.StrictFold;
import dev.settle.graph.fold.Width;
import dev.settle.lattice.Congruence;
import dev.settle.lattice.Flat;
import dev.settle.lattice.Interval;
import java.util.Optional;
import java.util.function.IntFunction;

/** What the ops of {@code arith} compute. They fold as they do in MLIR. */
final class ArithFolds {
  private ArithFolds() {}

  static Fold of(String opName) {
    return switch (opName) {
      case ArithDialect.CONSTANT -> Folds.LITERAL;
      case "arith.select" -> Folds.SELECT;
      case "arith.cmpi" -> Folds.comparison(op -> Comparison.ofPredicate(predicate(op)));
      case "arith.extsi", "arith.trunci", "arith.index_cast" -> Folds.SIGNED_CAST;
      case "arith.extui", "arith.index_castui" -> Folds.UNSIGNED_CAST;
      case "arith.addi" -> Folds.integer(IntegerOp.ADD);
      case "arith.subi" -> Folds.integer(IntegerOp.SUBTRACT);
      case "arith.muli" -> Folds.integer(IntegerOp.MULTIPLY);
      case "arith.andi" -> Folds.integer(IntegerOp.AND);
      case "arith.ori" -> Folds.integer(IntegerOp.OR);
      case "arith.xori" -> Folds.integer(IntegerOp.XOR);
      case "arith.minsi" -> Folds.integer(IntegerOp.MIN_SIGNED);
      case "arith.maxsi" -> Folds.integer(IntegerOp.MAX_SIGNED);
      case "arith.minui" -> Folds.integer(IntegerOp.MIN_UNSIGNED);
      case "arith.maxui" -> Folds.integer(IntegerOp.MAX_UNSIGNED);
      case "arith.divsi" -> Folds.integer(IntegerOp.DIVIDE_SIGNED);
      case "arith.ceildivsi" -> Folds.integer(IntegerOp.CEIL_DIVIDE_SIGNED);
      case "arith.floordivsi" -> Folds.integer(IntegerOp.FLOOR_DIVIDE_SIGNED);
      case "arith.divui" -> Folds.integer(IntegerOp.DIVIDE_UNSIGNED);
      case "arith.ceildivui" -> Folds.integer(IntegerOp.CEIL_DIVIDE_UNSIGNED);
      case "arith.remsi" -> Folds.integer(IntegerOp.REMAINDER_SIGNED);
      case "arith.remui" -> Folds.integer(IntegerOp.REMAINDER_UNSIGNED);
      case "arith.shli" -> Folds.integer(IntegerOp.SHIFT_LEFT);
      case "arith.shrsi" -> Folds.integer(IntegerOp.SHIFT_RIGHT_SIGNED);
      case "arith.shrui" -> Folds.integer(IntegerOp.SHIFT_RIGHT_UNSIGNED);
      case "arith.addui_extended" -> new Extended(IntegerOp.ADD, IntegerOp.ADD_CARRY);
      case "arith.mulsi_extended" ->
          new Extended(IntegerOp.MULTIPLY, IntegerOp.MULTIPLY_HIGH_SIGNED);
      case "arith.mului_extended" ->
          new Extended(IntegerOp.MULTIPLY, IntegerOp.MULTIPLY_HIGH_UNSIGNED);
      case "arith.addf" -> Folds.real(FloatOp.ADD);
      case "arith.subf" -> Folds.real(FloatOp.SUBTRACT);
      case "arith.mulf" -> Folds.real(FloatOp.MULTIPLY);
      case "arith.divf" -> Folds.real(FloatOp.DIVIDE);
      case "arith.remf" -> Folds.real(FloatOp.REMAINDER);
      case "arith.minimumf" -> Folds.real(FloatOp.MINIMUM);
      case "arith.maximumf" -> Folds.real(FloatOp.MAXIMUM);
      case "arith.minnumf" -> Folds.real(FloatOp.MINIMUM_NUMBER);
      case "arith.maxnumf" -> Folds.real(FloatOp.MAXIMUM_NUMBER);
      case "arith.cmpf" -> FloatFold.COMPARE;
      case "arith.negf" -> FloatFold.NEGATE;
      case "arith.extf", "arith.truncf" -> FloatFold.RESIZE;
      case "arith.sitofp" -> FloatFold.FROM_SIGNED;
      case "arith.uitofp" -> FloatFold.FROM_UNSIGNED;
      case "arith.fptosi" -> FloatFold.TO_SIGNED;
      case "arith.fptoui" -> FloatFold.TO_UNSIGNED;
      case "arith.bitcast" -> FloatFold.BITCAST;
      default -> (StrictFold) (result, operands) -> Optional.empty();
    };
  }

  static long predicate(Op op) {
    return op.attributes().integer("predicate").orElse(-1);
  }

  /** An op whose second result is what does not fit in the first. */
  private record Extended(IntegerOp low, IntegerOp high) implements Fold {
    @Override
    public Flat<Attribute> constant(Value result, IntFunction<Flat<Attribute>> operands) {
      return foldOf(result).constant(result, operands);
    }

    @Override
    public Interval range(Value output, Width width, IntFunction<Interval> operands) {
      return foldOf(output).range(output, width, operands);
    }

    private Fold foldOf(Value result) {
      return Folds.integer(result.index() == 0 ? low : high);
    }

    @Override
    public Congruence congruence(Value output, Width width, IntFunction<Congruence> operands) {
      return foldOf(output).congruence(output, width, operands);
    }
  }
}
