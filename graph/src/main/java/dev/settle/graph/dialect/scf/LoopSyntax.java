package dev.settle.graph.dialect.scf;

import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpParser.Parameter;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.mlir.syntax.Tokens;
import java.util.ArrayList;
import java.util.List;

/** The phrases that the custom forms of structured loops and choices share. */
public final class LoopSyntax {
  private LoopSyntax() {}

  /** Reads {@code (%i, %j)}. */
  public static List<Parameter> counters(OpParser parser) {
    Tokens in = parser.tokens();
    List<Parameter> counters = new ArrayList<>();
    for (boolean more = in.opens('(', ')'); more; more = in.continues(')')) {
      counters.add(parser.located(parser.parameter()));
    }
    return counters;
  }

  /** Reads {@code (%argument = %operand, ...)}. */
  public static List<Parameter> assignments(OpParser parser) {
    Tokens in = parser.tokens();
    List<Parameter> parameters = new ArrayList<>();
    for (boolean more = in.opens('(', ')'); more; more = in.continues(')')) {
      parameters.add(parser.located(parser.parameter()));
      in.expect('=');
      parser.operand();
    }
    return parameters;
  }

  /** Gives {@code types} to both sides of the assignments. */
  public static List<Parameter> typed(OpParser parser, List<Parameter> assigned, List<Type> types) {
    parser.typeOperands(types);
    List<Parameter> parameters = new ArrayList<>();
    for (int i = 0; i < assigned.size(); i++) {
      parameters.add(assigned.get(i).withType(types.get(i)));
    }
    return parameters;
  }

  /** Reads all that follows the condition of an {@code if}. */
  public static void thenAndElse(OpParser parser, String terminator) {
    parser.setResults(parser.arrowTypes());
    parser.terminate(parser.region(), terminator);
    if (parser.tokens().accept("else")) {
      parser.terminate(parser.region(), terminator);
    } else {
      parser.emptyRegion();
    }
    parser.dictionary();
  }

  /** Adds the result types and the regions of an {@code if}. */
  public static OpPrinter printThenAndElse(OpPrinter out, Op op) {
    printResults(out, op).add(" ").bodyWithImpliedEnd(op.region(0));
    return op.region(1).isEmpty() ? out : out.add(" else ").bodyWithImpliedEnd(op.region(1));
  }

  /** Adds {@code -> (A, B)}, unless the op has no results. */
  public static OpPrinter printResults(OpPrinter out, Op op) {
    return op.resultCount() == 0 ? out : out.add(" -> (").typesOf(op.results()).add(")");
  }

  /**
   * Adds {@code keyword(%argument = %operand) -> (A)}, unless the loop has no results. It has one
   * of its last arguments and one of its last operands for each.
   */
  public static OpPrinter printCarried(OpPrinter out, String keyword, Op loop) {
    int count = loop.resultCount();
    if (count > 0) {
      List<Value> arguments = last(loop.region(0).entry().arguments(), count);
      printAssignments(out.add(keyword), arguments, last(loop.operands(), count));
    }
    return printResults(out, loop);
  }

  static <T> List<T> last(List<T> list, int count) {
    return list.subList(list.size() - count, list.size());
  }

  /** Adds {@code (%argument = %operand, ...)}. */
  static void printAssignments(OpPrinter out, List<Value> arguments, List<Value> operands) {
    for (int i = 0; i < arguments.size(); i++) {
      out.add(i == 0 ? "(" : ", ").value(arguments.get(i)).add(" = ").value(operands.get(i));
    }
    out.add(")");
  }
}
