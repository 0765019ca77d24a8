package dev.settle.graph.affine;

import dev.settle.graph.affine.AffineExpr.Binary;
import dev.settle.graph.affine.AffineExpr.Constant;
import dev.settle.graph.affine.AffineExpr.Operator;
import dev.settle.graph.affine.AffineExpr.Variable;
import dev.settle.graph.affine.IntegerSet.Constraint;
import dev.settle.graph.mlir.syntax.Tokens;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads affine expressions, maps and sets. Bad text throws an error with its position. */
public final class AffineParser {
  /** The most operators and parentheses in one expression, which bounds any recursion over it. */
  private static final int LIMIT = 1000;

  private static final List<Operator> OPERATORS = List.of(Operator.values());

  private final Tokens in;
  private final Supplier<Variable> variable;
  private int size;

  private AffineParser(Tokens in, Supplier<Variable> variable) {
    this.in = in;
    this.variable = variable;
  }

  /** Reads an expression. {@code variable} reads each dimension or symbol in it. */
  public static AffineExpr expression(Tokens in, Supplier<Variable> variable) {
    return new AffineParser(in, variable).binary(0);
  }

  /** Reads what follows the keyword {@code affine_map}. */
  public static AffineMap map(Tokens in) {
    in.expect('<');
    AffineMap map = bareMap(in);
    in.expect('>');
    return map;
  }

  /** Reads a map with no keyword and no angle brackets: {@code (i, j) -> (j, i)}. */
  public static AffineMap bareMap(Tokens in) {
    Header header = new Header(in);
    in.expect("->");
    List<AffineExpr> results = new ArrayList<>();
    for (boolean more = in.opens('(', ')'); more; more = in.continues(')')) {
      results.add(expression(in, header::variable));
    }
    return new AffineMap(header.dims, header.symbols, results);
  }

  /** Reads what follows the keyword {@code affine_set}. */
  public static IntegerSet set(Tokens in) {
    in.expect('<');
    Header header = new Header(in);
    in.expect(':');
    List<Constraint> constraints = new ArrayList<>();
    for (boolean more = in.opens('(', ')'); more; more = in.continues(')')) {
      constraints.add(new AffineParser(in, header::variable).constraint());
    }
    in.expect('>');
    return new IntegerSet(header.dims, header.symbols, constraints);
  }

  private Constraint constraint() {
    AffineExpr left = binary(0);
    int relation = in.peek();
    if (!in.accept('>') && !in.accept('<') && !in.accept('=')) {
      throw in.expected("'>=', '<=' or '=='");
    }
    in.expect('=');
    AffineExpr right = binary(0);
    return new Constraint(
        relation == '<' ? difference(right, left) : difference(left, right), relation == '=');
  }

  private static AffineExpr difference(AffineExpr left, AffineExpr right) {
    boolean isZero = right instanceof Constant constant && constant.value() == 0;
    return isZero ? left : new Binary(Operator.SUBTRACT, left, right);
  }

  /** Reads operands, and the operators between them whose precedence is at least {@code least}. */
  private AffineExpr binary(int least) {
    AffineExpr left = operand();
    for (Operator next = operator(least); next != null; next = operator(least)) {
      grow();
      left = new Binary(next, left, binary(next.precedence() + 1));
    }
    return left;
  }

  private @Nullable Operator operator(int leastPrecedence) {
    for (Operator operator : OPERATORS) {
      if (operator.precedence() >= leastPrecedence && in.accept(operator.toString())) {
        return operator;
      }
    }
    return null;
  }

  private AffineExpr operand() {
    if (in.accept('(')) {
      grow();
      AffineExpr inner = binary(0);
      in.expect(')');
      return inner;
    }
    if (in.accept('-')) {
      grow();
      AffineExpr inner = operand();
      return inner instanceof Constant constant
          ? new Constant(-constant.value())
          : new AffineExpr.Negation(inner);
    }
    boolean isNumber = in.peek() >= '0' && in.peek() <= '9';
    return isNumber ? new Constant(in.natural(Long.MAX_VALUE)) : variable.get();
  }

  private void grow() {
    if (++size > LIMIT) {
      throw in.error("an affine expression is past the limit of " + LIMIT + " operators");
    }
  }

  /** The names in {@code (i, j)[n]}. */
  private static final class Header {
    final int dims;
    final int symbols;
    private final Tokens in;
    private final Map<String, Variable> names = new HashMap<>();

    Header(Tokens in) {
      this.in = in;
      dims = declare('(', ')', AffineExpr.Dim::new);
      symbols = in.peek() == '[' ? declare('[', ']', AffineExpr.Symbol::new) : 0;
    }

    private int declare(char open, char close, IntFunction<Variable> kind) {
      int count = 0;
      for (boolean more = in.opens(open, close); more; more = in.continues(close)) {
        String name = in.word("a name");
        if (names.put(name, kind.apply(count++)) != null) {
          throw in.error("'" + name + "' is declared twice");
        }
      }
      return count;
    }

    Variable variable() {
      String name = in.word("a dimension, a symbol or a number");
      Variable declared = names.get(name);
      if (declared == null) {
        throw in.error("'" + name + "' is not declared as a dimension or a symbol");
      }
      return declared;
    }
  }
}
