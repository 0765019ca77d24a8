package dev.settle.graph.affine;

import dev.settle.graph.affine.AffineExpr.Binary;
import dev.settle.graph.affine.AffineExpr.Constant;
import dev.settle.graph.affine.AffineExpr.Operator;

/**
 * Rewrites a map as MLIR does when it reads one, as far as people's spellings differ: constants are
 * folded and stand on the right, and a difference is a sum. Maps with the same normal form are one
 * map to MLIR. Other maps that compute the same, such as {@code d0 + d1} and {@code d1 + d0}, may
 * keep different forms.
 */
public final class AffineNormalForm {
  private static final Constant MINUS_ONE = new Constant(-1);

  private AffineNormalForm() {}

  /** Returns the normal form of {@code map}. */
  public static AffineMap of(AffineMap map) {
    return new AffineMap(
        map.dimCount(),
        map.symbolCount(),
        map.results().stream().map(AffineNormalForm::of).toList());
  }

  private static AffineExpr of(AffineExpr expr) {
    if (expr instanceof AffineExpr.Negation negation) {
      return product(of(negation.operand()), MINUS_ONE);
    }
    if (!(expr instanceof Binary binary)) {
      return expr;
    }
    AffineExpr left = of(binary.left());
    AffineExpr right = of(binary.right());
    return switch (binary.operator()) {
      case ADD -> sum(left, right);
      case SUBTRACT -> sum(left, product(right, MINUS_ONE));
      case MULTIPLY -> product(left, right);
      case FLOOR_DIVIDE, CEIL_DIVIDE ->
          is(right, 1) ? left : new Binary(binary.operator(), left, right);
      case MODULO -> new Binary(Operator.MODULO, left, right);
    };
  }

  private static AffineExpr sum(AffineExpr left, AffineExpr right) {
    if (left instanceof Constant a && right instanceof Constant b) {
      return new Constant(a.value() + b.value());
    }
    if (belongsOnRight(left, right)) {
      return sum(right, left);
    }
    if (left instanceof Binary inner && inner.operator() == Operator.ADD) {
      if (inner.right() instanceof Constant last) {
        return right instanceof Constant
            ? sum(inner.left(), sum(last, right))
            : sum(sum(inner.left(), right), last);
      }
    }
    return is(right, 0) ? left : new Binary(Operator.ADD, left, right);
  }

  private static AffineExpr product(AffineExpr left, AffineExpr right) {
    if (left instanceof Constant a && right instanceof Constant b) {
      return new Constant(a.value() * b.value());
    }
    if (belongsOnRight(left, right)) {
      return product(right, left);
    }
    if (is(right, 0)) {
      return right;
    }
    if (left instanceof Binary inner
        && inner.operator() == Operator.MULTIPLY
        && inner.right() instanceof Constant
        && right instanceof Constant) {
      return product(inner.left(), product(inner.right(), right));
    }
    return is(right, 1) ? left : new Binary(Operator.MULTIPLY, left, right);
  }

  private static boolean belongsOnRight(AffineExpr left, AffineExpr right) {
    return left instanceof Constant || (!hasDim(left) && hasDim(right));
  }

  private static boolean hasDim(AffineExpr expr) {
    return expr.variables().anyMatch(AffineExpr.Dim.class::isInstance);
  }

  private static boolean is(AffineExpr expr, long value) {
    return expr instanceof Constant constant && constant.value() == value;
  }
}
