package dev.settle.graph.dialect.affine;

import dev.settle.graph.Op;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.graph.affine.AffineMap;
import dev.settle.graph.affine.IntegerSet;
import dev.settle.graph.dialect.scf.LoopSyntax;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpPrinter;
import java.util.List;

/** The custom forms that give a map or a set its operands, as {@code #map(%i)[%n]} does. */
final class MapSyntax {
  static final String YIELD = "affine.yield";

  private MapSyntax() {}

  /** Reads an {@code apply}, a {@code min} or a {@code max}. */
  static void readApply(OpParser parser) {
    if (!(parser.attribute() instanceof AffineMap map)) {
      throw parser.error("expected an affine map");
    }
    parser.set(AppliedMap.MAP, map);
    operands(parser, map.dimCount(), map.symbolCount());
    parser.dictionary();
    parser.setResults(List.of(Types.INDEX));
  }

  static void readIf(OpParser parser) {
    if (!(parser.attribute() instanceof IntegerSet set)) {
      throw parser.error("expected an integer set");
    }
    parser.set(AppliedMap.CONDITION, set);
    operands(parser, set.dimCount(), set.symbolCount());
    LoopSyntax.thenAndElse(parser, YIELD);
  }

  /** Reads {@code (%dims)[%symbols]}. */
  static void operands(OpParser parser, int dims, int symbols) {
    parser.parenthesizedOperands();
    int givenDims = parser.untyped();
    if (parser.tokens().accept('[')) {
      parser.operands();
      parser.tokens().expect(']');
    }
    if (givenDims != dims || parser.untyped() != dims + symbols) {
      throw parser.error(
          "expected operands for %d dimensions and %d symbols, but found %d and %d"
              .formatted(dims, symbols, givenDims, parser.untyped() - givenDims));
    }
    parser.typeRest(Types.INDEX);
  }

  static boolean printApply(OpPrinter out, Op op) {
    AppliedMap map = AppliedMap.of(op, AppliedMap.MAP, 0);
    printOperands(out.add(op.name()).add(" ").add(map.map()), map);
    out.otherAttributes(op, AppliedMap.MAP);
    return true;
  }

  static boolean printIf(OpPrinter out, Op op) {
    out.add("affine.if ").attribute(op, AppliedMap.CONDITION);
    printOperands(out, AppliedMap.constraints(op));
    LoopSyntax.printThenAndElse(out, op).otherAttributes(op, AppliedMap.CONDITION);
    return true;
  }

  static void printOperands(OpPrinter out, AppliedMap map) {
    List<Value> operands = map.operands();
    int dims = map.map().dimCount();
    out.add("(").values(operands.subList(0, dims)).add(")");
    if (dims < operands.size()) {
      out.add("[").values(operands.subList(dims, operands.size())).add("]");
    }
  }
}
