package dev.settle.graph.dialect.core;

import dev.settle.graph.Attribute;
import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.verify.Segments;
import java.util.List;
import org.eclipse.collections.api.list.primitive.ImmutableLongList;

/** Prints the custom forms of the {@code cf} dialect. */
final class CfPrinter {
  private final OpPrinter out;
  private final Op op;
  private final List<Value> operands;

  /** The first operand that no successor has been given yet. */
  private int nextOperand;

  private CfPrinter(OpPrinter out, Op op) {
    this.out = out;
    this.op = op;
    this.operands = op.operands();
  }

  /** Prints a well-formed op, or prints nothing and returns false. */
  static boolean print(OpPrinter out, Op op) {
    return new CfPrinter(out, op).print();
  }

  private boolean print() {
    switch (op.name()) {
      case "cf.assert" -> selector().add(", ").attribute(op, "msg").otherAttributes(op, "msg");
      case "cf.br" -> {
        out.add("cf.br ");
        target(0).otherAttributes(op);
      }
      case "cf.cond_br" -> {
        // Weights stay in the dictionary, where releases of MLIR that have no keyword accept them.
        selector().add(", ");
        target(0).add(", ");
        target(1).otherAttributes(op, Segments.OPERANDS);
      }
      case "cf.switch" -> {
        if (!(op.operand(0).type() instanceof Type.Int type) || type.width() > Long.SIZE) {
          return false;
        }
        switchBranch();
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  private OpPrinter selector() {
    return out.add(op.name()).add(" ").value(operands.get(nextOperand++));
  }

  private OpPrinter target(int successor) {
    Block block = op.successors().get(successor);
    out.label(block);
    int count = block.arguments().size();
    if (count > 0) {
      out.add("(").typedValues(operands.subList(nextOperand, nextOperand + count)).add(")");
    }
    nextOperand += count;
    return out;
  }

  private void switchBranch() {
    selector().add(" : ").type(op.operand(0).type()).add(", [");
    out.indent(1);
    out.newLine().add("default: ");
    target(0);
    if (op.successors().size() > 1) {
      ImmutableLongList values =
          op.attributes().get("case_values", Attribute.Dense.class).orElseThrow().integers();
      for (int i = 1; i < op.successors().size(); i++) {
        out.add(",").newLine().add(values.get(Math.min(i, values.size()) - 1)).add(": ");
        target(i);
      }
    }
    out.indent(-1);
    out.newLine()
        .add("]")
        .otherAttributes(op, "case_values", CfRules.CASE_SEGMENTS, Segments.OPERANDS);
  }
}
