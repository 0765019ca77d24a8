package dev.settle.graph.dialect.affine;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.graph.affine.AffineExpr;
import dev.settle.graph.affine.AffineMap;
import dev.settle.graph.dialect.scf.LoopSyntax;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpParser.Parameter;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.mlir.syntax.Tokens;
import dev.settle.graph.verify.Segments;
import java.util.ArrayList;
import java.util.List;

/** The custom form of {@code affine.for}. */
final class ForSyntax {
  /** The map of a bound that is written as just a value. */
  private static final AffineMap VALUE = new AffineMap(0, 1, List.of(new AffineExpr.Symbol(0)));

  private ForSyntax() {}

  static void read(OpParser parser) {
    Tokens in = parser.tokens();
    List<Parameter> parameters = new ArrayList<>(List.of(parser.located(parser.parameter())));
    in.expect('=');
    AffineMap lower = bound(parser, "max");
    in.expect("to");
    AffineMap upper = bound(parser, "min");
    parser.set(LoopBounds.FOR_LOWER, lower);
    parser.set(LoopBounds.FOR_UPPER, upper);
    Attribute step = in.accept("step") ? parser.attribute() : Attribute.of(1, Types.INDEX);
    if (!(step instanceof Attribute.Int number)) {
      throw parser.error("expected a number as the step");
    }
    parser.set(LoopBounds.FOR_STEP, Attribute.of(number.value().longValue(), Types.INDEX));
    List<Parameter> carried = in.accept("iter_args") ? LoopSyntax.assignments(parser) : List.of();
    List<Type> results = parser.arrowTypes();
    parser.setResults(results);
    parameters.addAll(LoopSyntax.typed(parser, carried, results));
    parser.set(
        Segments.OPERANDS, Segments.of(lower.inputCount(), upper.inputCount(), results.size()));
    parser.terminate(parser.region(parameters), MapSyntax.YIELD);
    parser.dictionary();
  }

  private static AffineMap bound(OpParser parser, String keyword) {
    boolean hasKeyword = parser.tokens().accept(keyword);
    if (parser.tokens().peek() == '%') {
      parser.operand(Types.INDEX);
      return VALUE;
    }
    Attribute bound = parser.attribute();
    if (bound instanceof Attribute.Int number) {
      return AffineMap.constant(number.value().longValue());
    }
    if (!(bound instanceof AffineMap map)) {
      throw parser.error("expected a number, a value or an affine map as a bound");
    }
    if (map.results().size() > 1 && !hasKeyword) {
      throw parser.error("expected '" + keyword + "' before a bound with several results");
    }
    MapSyntax.operands(parser, map.dimCount(), map.symbolCount());
    return map;
  }

  static boolean print(OpPrinter out, Op op) {
    LoopBounds bounds = LoopBounds.ofFor(op);
    List<Value> arguments = op.region(0).entry().arguments();
    out.add("affine.for ").value(arguments.get(0)).locationOf(arguments.get(0));
    printBound(out.add(" = "), bounds.lower(), "max ");
    printBound(out.add(" to "), bounds.upper(), "min ");
    if (bounds.step() != 1) {
      out.add(" step ").add(bounds.step());
    }
    LoopSyntax.printCarried(out, " iter_args", op).add(" ").bodyWithImpliedEnd(op.region(0));
    out.otherAttributes(
        op,
        LoopBounds.FOR_LOWER,
        LoopBounds.FOR_UPPER,
        LoopBounds.FOR_STEP,
        Segments.OPERANDS,
        Segments.FORMER_OPERANDS);
    return true;
  }

  private static void printBound(OpPrinter out, AppliedMap bound, String keyword) {
    boolean isSingle = bound.results().size() == 1;
    AffineExpr first = bound.results().get(0);
    if (isSingle && first instanceof AffineExpr.Constant && bound.operands().isEmpty()) {
      out.add(first);
    } else if (bound.map().equals(VALUE)) {
      out.values(bound.operands());
    } else {
      MapSyntax.printOperands(out.add(isSingle ? "" : keyword).add(bound.map()), bound);
    }
  }
}
