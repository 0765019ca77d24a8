package dev.settle.graph.affine;

import java.util.function.Function;
import java.util.stream.Stream;

/**
 * An expression over the dimensions and symbols of a map or a set. It is kept as it was written, so
 * {@code d0 + 0} does not equal {@code d0}. {@code toString} gives its MLIR text.
 */
public sealed interface AffineExpr {
  /** Returns the dimensions and symbols in it, from left to right and with repeats. */
  default Stream<Variable> variables() {
    Stream.Builder<Variable> found = Stream.builder();
    collect(this, found);
    return found.build();
  }

  private static void collect(AffineExpr expr, Stream.Builder<Variable> found) {
    if (expr instanceof Variable variable) {
      found.add(variable);
    } else if (expr instanceof Negation negation) {
      collect(negation.operand(), found);
    } else if (expr instanceof Binary binary) {
      collect(binary.left(), found);
      collect(binary.right(), found);
    }
  }

  /** Returns its text, with the given name for each dimension and symbol. */
  String format(Function<Variable, String> names);

  /** A dimension or a symbol. */
  sealed interface Variable extends AffineExpr {
    /** Returns its place among the dimensions, or among the symbols. */
    int position();

    @Override
    default String format(Function<Variable, String> names) {
      return names.apply(this);
    }
  }

  /** A dimension, such as {@code d0}. */
  record Dim(int position) implements Variable {
    @Override
    public String toString() {
      return "d" + position;
    }
  }

  /** A symbol, such as {@code s0}. */
  record Symbol(int position) implements Variable {
    @Override
    public String toString() {
      return "s" + position;
    }
  }

  /** A number. */
  record Constant(long value) implements AffineExpr {
    @Override
    public String format(Function<Variable, String> names) {
      return toString();
    }

    @Override
    public String toString() {
      return Long.toString(value);
    }
  }

  /** An expression with a minus sign before it. */
  record Negation(AffineExpr operand) implements AffineExpr {
    @Override
    public String format(Function<Variable, String> names) {
      String text = operand.format(names);
      return operand instanceof Binary ? "-(" + text + ")" : "-" + text;
    }

    @Override
    public String toString() {
      return format(Variable::toString);
    }
  }

  /** An operator and its two operands. */
  record Binary(Operator operator, AffineExpr left, AffineExpr right) implements AffineExpr {
    @Override
    public String format(Function<Variable, String> names) {
      // Operators group to the left, so on the right an equal precedence needs parentheses too.
      return operand(left, operator.precedence(), names)
          + (" " + operator + " ")
          + operand(right, operator.precedence() + 1, names);
    }

    private static String operand(AffineExpr expr, int least, Function<Variable, String> names) {
      String text = expr.format(names);
      boolean bindsLess = expr instanceof Binary inner && inner.operator.precedence() < least;
      return bindsLess ? "(" + text + ")" : text;
    }

    @Override
    public String toString() {
      return format(Variable::toString);
    }
  }

  /** What a {@link Binary} computes. {@code toString} gives its MLIR text. */
  enum Operator {
    ADD("+"),
    SUBTRACT("-"),
    MULTIPLY("*"),
    FLOOR_DIVIDE("floordiv"),
    CEIL_DIVIDE("ceildiv"),
    /** The remainder of {@link #FLOOR_DIVIDE}, which is never negative. */
    MODULO("mod");

    private final String text;

    Operator(String text) {
      this.text = text;
    }

    int precedence() {
      return this == ADD || this == SUBTRACT ? 0 : 1;
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
