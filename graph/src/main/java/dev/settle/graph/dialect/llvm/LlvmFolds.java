package dev.settle.graph.dialect.llvm;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.graph.fold.Comparison;
import dev.settle.graph.fold.FloatFold;
import dev.settle.graph.fold.FloatOp;
import dev.settle.graph.fold.Fold;
import dev.settle.graph.fold.Folds;
import dev.settle.graph.fold.IntegerOp;
import dev.settle.graph.fold.ShapeFolds;
import dev.settle.graph.fold.StrictFold;
import dev.settle.graph.fold.UnaryIntegerOp;
import dev.settle.graph.fold.Width;
import dev.settle.lattice.Interval;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/**
 * What LLVM's instructions and intrinsics compute.
 *
 * <p>{@code undef} and {@code poison} vary. Where an op's flags would make its result poison, the
 * fold gives what it would without them, since any value may stand for poison.
 */
final class LlvmFolds {
  private LlvmFolds() {}

  static Optional<Fold> of(String opName) {
    String name = opName.substring("llvm.".length());
    Fold fold =
        switch (name) {
          case "mlir.constant", "mlir.zero" -> new LlvmConstant();
          case "icmp" -> Folds.comparison(LlvmFolds::predicate);
          case "select" -> Folds.SELECT;
          case "sext", "trunc" -> Folds.SIGNED_CAST;
          case "zext" -> Folds.UNSIGNED_CAST;
          case "intr.expect", "intr.expect.with.probability", "intr.ssa.copy" -> Folds.IDENTITY;
          case "intr.abs" -> Folds.integer(UnaryIntegerOp.ABSOLUTE);
          case "intr.ctlz" -> Folds.integer(UnaryIntegerOp.LEADING_ZEROS);
          case "intr.cttz" -> Folds.integer(UnaryIntegerOp.TRAILING_ZEROS);
          case "intr.ctpop" -> Folds.integer(UnaryIntegerOp.POPULATION);
          case "intr.vscale" -> ShapeFolds.bounded(scale -> Interval.above(0));
          case "extractelement" -> ShapeFolds.EXTRACT;
          case "insertelement", "shufflevector" -> ShapeFolds.copying(2);
          case "fadd" -> Folds.real(FloatOp.ADD);
          case "fsub" -> Folds.real(FloatOp.SUBTRACT);
          case "fmul" -> Folds.real(FloatOp.MULTIPLY);
          case "fdiv" -> Folds.real(FloatOp.DIVIDE);
          case "frem" -> Folds.real(FloatOp.REMAINDER);
          case "fcmp" -> FloatFold.COMPARE;
          case "fneg" -> FloatFold.NEGATE;
          case "fpext", "fptrunc" -> FloatFold.RESIZE;
          case "sitofp" -> FloatFold.FROM_SIGNED;
          case "uitofp" -> FloatFold.FROM_UNSIGNED;
          case "fptosi" -> FloatFold.TO_SIGNED;
          case "fptoui" -> FloatFold.TO_UNSIGNED;
          case "bitcast" -> FloatFold.BITCAST;
          case "freeze" -> new Freeze();
          default -> null;
        };
    return Optional.ofNullable(fold).or(() -> integerOp(name).map(Folds::integer));
  }

  private static Optional<IntegerOp> integerOp(String name) {
    IntegerOp operation =
        switch (name) {
          case "add" -> IntegerOp.ADD;
          case "sub" -> IntegerOp.SUBTRACT;
          case "mul" -> IntegerOp.MULTIPLY;
          case "and" -> IntegerOp.AND;
          case "or" -> IntegerOp.OR;
          case "xor" -> IntegerOp.XOR;
          case "sdiv" -> IntegerOp.DIVIDE_SIGNED;
          case "udiv" -> IntegerOp.DIVIDE_UNSIGNED;
          case "srem" -> IntegerOp.REMAINDER_SIGNED;
          case "urem" -> IntegerOp.REMAINDER_UNSIGNED;
          case "shl" -> IntegerOp.SHIFT_LEFT;
          case "ashr" -> IntegerOp.SHIFT_RIGHT_SIGNED;
          case "lshr" -> IntegerOp.SHIFT_RIGHT_UNSIGNED;
          case "intr.smin" -> IntegerOp.MIN_SIGNED;
          case "intr.smax" -> IntegerOp.MAX_SIGNED;
          case "intr.umin" -> IntegerOp.MIN_UNSIGNED;
          case "intr.umax" -> IntegerOp.MAX_UNSIGNED;
          default -> null;
        };
    return Optional.ofNullable(operation);
  }

  /** LLVM numbers its predicates as {@code arith} does. */
  private static Optional<Comparison> predicate(Op op) {
    return Comparison.ofPredicate(op.attributes().integer(InstructionForms.PREDICATE).orElse(-1));
  }

  /** What is known of an operand that is no literal may not hold once its poison is frozen. */
  private record Freeze() implements StrictFold {
    @Override
    public Optional<Attribute> evaluate(Value result, List<Optional<Attribute>> operands) {
      return Folds.literal(result.owner().operand(0)).filter(it -> !it.equals(Folds.POISON));
    }

    @Override
    public Interval range(Value output, Width width, IntFunction<Interval> operands) {
      return evaluate(output, List.of()).isPresent() ? operands.apply(0) : Interval.ALL;
    }
  }
}
