package dev.settle.graph.dialect.gpu;

import dev.settle.graph.Attribute;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Text;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Flows;
import dev.settle.graph.mlir.syntax.FunctionSyntax;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpParser.Parameter;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.mlir.syntax.Tokens;
import java.util.ArrayList;
import java.util.List;

/** The custom forms of {@code gpu.func} and {@code gpu.warp_execute_on_lane_0}. */
final class GpuForms {
  static final String WARP_SIZE = "warp_size";

  static final String KERNEL = "gpu.kernel";

  private GpuForms() {}

  static void parseFunction(OpParser parser) {
    parser.set(Func.SYMBOL_NAME, Text.of(parser.symbolName()));
    FunctionSyntax.Header header = FunctionSyntax.header(parser, false);
    if (header.parameters().size() != header.type().inputs().size()) {
      throw parser.error("the arguments need names");
    }
    parser.set(Func.TYPE, new Attribute.OfType(header.type()));
    List<Parameter> parameters = new ArrayList<>(header.parameters());
    parameters.addAll(Attributions.parse(parser));
    if (parser.tokens().accept("kernel")) {
      parser.set(KERNEL, Attribute.Unit.PRESENT);
    }
    parser.keywordDictionary();
    parser.region(parameters);
  }

  static boolean printFunction(OpPrinter out, Op op) {
    if (!Attributions.canPrint(op)) {
      return false;
    }
    Func function = new Func(op);
    out.add(op.name()).add(" ").add(new Attribute.Symbol(function.name()));
    FunctionSyntax.printHeader(out, function, false);
    List<String> said = Attributions.print(out, op, function.type().inputs().size());
    if (op.attributes().get(KERNEL, Attribute.Unit.class).isPresent()) {
      out.add(" kernel");
      said.add(KERNEL);
    }
    said.addAll(
        List.of(Func.SYMBOL_NAME, Func.TYPE, Func.ARGUMENT_ATTRIBUTES, Func.RESULT_ATTRIBUTES));
    out.keywordAttributes(op, said.toArray(String[]::new)).add(" ").body(op.region(0));
    return true;
  }

  static void parseFirstLane(OpParser parser) {
    Tokens in = parser.tokens();
    in.expect('(');
    parser.operand(Types.INDEX);
    in.expect(')');
    in.expect('[');
    parser.set(WARP_SIZE, new Attribute.Int(parser.integer(Types.I64), Types.I64));
    in.expect(']');
    if (in.accept("args")) {
      in.expect('(');
      parser.typedOperands();
      in.expect(')');
    }
    parser.setResults(parser.arrowTypes());
    parser.terminate(parser.region(), GpuDialect.YIELD);
    parser.dictionary();
  }

  static boolean printFirstLane(OpPrinter out, Op op) {
    out.add(op.name()).add("(").value(op.operand(0)).add(")");
    out.add("[" + op.attributes().integer(WARP_SIZE).orElseThrow() + "]");
    List<Value> arguments = Flows.drop(op.operands(), 1);
    if (!arguments.isEmpty()) {
      out.add(" args(").typedValues(arguments).add(")");
    }
    if (op.resultCount() > 0) {
      out.add(" -> (").typesOf(op.results()).add(")");
    }
    out.add(" ").region(op.region(0)).otherAttributes(op, WARP_SIZE);
    return true;
  }
}
