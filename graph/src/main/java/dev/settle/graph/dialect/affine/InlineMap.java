package dev.settle.graph.dialect.affine;

import dev.settle.graph.Op;
import dev.settle.graph.affine.AffineExpr;
import dev.settle.graph.affine.AffineExpr.Variable;
import dev.settle.graph.affine.AffineMap;
import dev.settle.graph.affine.AffineParser;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpParser.Reference;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.mlir.syntax.Tokens;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A map that is written with its operands in place, as in {@code [%i + symbol(%n), %j]}. Dimensions
 * and symbols are numbered in the order in which they first appear.
 */
final class InlineMap {
  private final OpParser parser;
  private final List<AffineExpr> results = new ArrayList<>();
  private final Inputs dims = new Inputs();
  private final Inputs symbols = new Inputs();

  /** Within one list, a value stays the dimension or the symbol that it first was. */
  private final Map<String, Variable> inList = new HashMap<>();

  private static final class Inputs {
    final List<Reference> values = new ArrayList<>();
    private final Map<String, Integer> positions = new HashMap<>();

    int positionOf(String name, Reference value) {
      if (positions.putIfAbsent(name, values.size()) == null) {
        values.add(value);
      }
      return positions.getOrDefault(name, 0);
    }
  }

  InlineMap(OpParser parser) {
    this.parser = parser;
  }

  /** Reads expressions between brackets, and returns how many there were. */
  int readList(char open, char close) {
    inList.clear();
    int before = results.size();
    Tokens in = parser.tokens();
    for (boolean more = in.opens(open, close); more; more = in.continues(close)) {
      results.add(AffineParser.expression(in, this::variable));
    }
    return results.size() - before;
  }

  /** Reads one expression, as a list of its own. */
  void readOne() {
    inList.clear();
    results.add(AffineParser.expression(parser.tokens(), this::variable));
  }

  private Variable variable() {
    Tokens in = parser.tokens();
    boolean isSymbol = in.accept("symbol");
    if (isSymbol) {
      in.expect('(');
    }
    Reference value = parser.reference();
    if (isSymbol) {
      in.expect(')');
    }
    return inList.computeIfAbsent(
        parser.spelling(value),
        name ->
            isSymbol
                ? new AffineExpr.Symbol(symbols.positionOf(name, value))
                : new AffineExpr.Dim(dims.positionOf(name, value)));
  }

  AffineMap map() {
    return new AffineMap(dims.values.size(), symbols.values.size(), results);
  }

  /** Gives the op the map's operands, which wait for their type, and the map as an attribute. */
  void addTo(String attribute) {
    dims.values.forEach(parser::addOperand);
    symbols.values.forEach(parser::addOperand);
    parser.set(attribute, map());
  }

  /** Returns whether reading the results of {@code map} in this form gives just that map back. */
  static boolean canSay(AppliedMap map) {
    List<Variable> mentions = map.results().stream().flatMap(AffineExpr::variables).toList();
    int dims = 0;
    int symbols = 0;
    for (Variable variable : mentions.stream().distinct().toList()) {
      int expected = variable instanceof AffineExpr.Dim ? dims++ : symbols++;
      if (variable.position() != expected) {
        return false;
      }
    }
    return dims + symbols == map.map().inputCount()
        && Set.copyOf(map.operands()).size() == dims + symbols;
  }

  /** MLIR's parser stops at the second {@code %r#n} of one {@code %r} in a list. */
  static boolean namesNoResultGroupTwice(AppliedMap list) {
    Set<Op> groups = new HashSet<>();
    return list.results().stream()
        .flatMap(AffineExpr::variables)
        .flatMap(variable -> list.valueOf(variable).definingOp().stream())
        .filter(op -> op.resultCount() > 1)
        .allMatch(groups::add);
  }

  /** Adds the results of a map, with commas between them. */
  static OpPrinter print(OpPrinter out, AppliedMap map) {
    return out.commas(map.results(), expr -> print(out, map, expr));
  }

  private static void print(OpPrinter out, AppliedMap map, AffineExpr expr) {
    String text = expr.format(it -> it instanceof AffineExpr.Dim ? "%" : "symbol(%)");
    String[] between = text.split("%", -1);
    List<Variable> variables = expr.variables().toList();
    for (int i = 0; i < variables.size(); i++) {
      out.add(between[i]).value(map.valueOf(variables.get(i)));
    }
    out.add(between[variables.size()]);
  }
}
