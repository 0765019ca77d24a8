package dev.settle.graph.mlir;

import dev.settle.graph.Attribute;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.verify.Segments;
import java.util.StringJoiner;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;

/** Reads the custom forms of the {@code cf} dialect. */
final class BranchReader {
  private BranchReader() {}

  /** Reads what follows the op's name. Returns false if the op has no custom form. */
  static boolean read(Parser parser, Draft op) {
    switch (op.name) {
      case "cf.assert" -> {
        parser.operand(op, Types.I1);
        parser.in.expect(',');
        op.set("msg", parser.attributes.text());
      }
      case "cf.br" -> target(parser, op);
      case "cf.cond_br" -> conditionalBranch(parser, op);
      case "cf.switch" -> switchBranch(parser, op);
      default -> {
        return false;
      }
    }
    parser.dictionary(op);
    return true;
  }

  /** Reads {@code ^block(%a : T)}, and returns how many operands it passes. */
  private static int target(Parser parser, Draft op) {
    int before = op.operands.size();
    parser.regions.successor(op);
    if (parser.in.accept('(')) {
      parser.typedOperands(op);
      parser.in.expect(')');
    }
    return op.operands.size() - before;
  }

  private static void conditionalBranch(Parser parser, Draft op) {
    Scanner in = parser.in;
    parser.operand(op, Types.I1);
    if (in.accept("weights")) {
      in.expect('(');
      LongArrayList weights = new LongArrayList();
      for (boolean more = in.opens('[', ']'); more; more = in.continues(']')) {
        weights.add(Numeral.read(in).integer(Types.I32).longValue());
      }
      in.expect(')');
      op.set("branch_weights", new Attribute.IntArray(Types.I32, weights.toImmutable()));
    }
    in.expect(',');
    int ifTrue = target(parser, op);
    in.expect(',');
    op.set(Segments.OPERANDS, Segments.of(1, ifTrue, target(parser, op)));
  }

  private static void switchBranch(Parser parser, Draft op) {
    Scanner in = parser.in;
    parser.operand(op);
    Type type = parser.colonType();
    op.typeRest(type);
    in.expect(',');
    in.expect('[');
    in.expect("default");
    in.expect(':');
    int byDefault = target(parser, op);
    StringJoiner values = new StringJoiner(", ", "[", "]");
    LongArrayList sizes = new LongArrayList();
    while (in.continues(']')) {
      values.add(Numeral.read(in).integer(type).toString());
      in.expect(':');
      sizes.add(target(parser, op));
    }
    if (sizes.notEmpty()) {
      Type vector = new Type.Named("vector<" + sizes.size() + "x" + type + ">");
      op.set("case_values", new Attribute.Dense(values.toString(), vector));
    }
    op.set("case_operand_segments", Segments.of(sizes.toArray()));
    op.set(Segments.OPERANDS, Segments.of(1, byDefault, sizes.sum()));
  }
}
