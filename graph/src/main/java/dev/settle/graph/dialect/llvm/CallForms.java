package dev.settle.graph.dialect.llvm;

import static dev.settle.graph.dialect.llvm.Keyword.CONVENTION;
import static dev.settle.graph.dialect.llvm.Keyword.TAIL_CALL;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Block;
import dev.settle.graph.Builder;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.ods.OdsDialect;
import dev.settle.graph.dialect.ods.OpDefinition;
import dev.settle.graph.mlir.syntax.FunctionSyntax;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.mlir.syntax.Tokens;
import dev.settle.graph.verify.Segments;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;

/** The custom forms of {@code llvm.call}, {@code llvm.invoke} and {@code llvm.call_intrinsic}. */
final class CallForms {
  static final String INTRINSIC = "intrin";

  private static final String VARIADIC_TYPE = "var_callee_type";

  private CallForms() {}

  private static Keyword[] keywords(String opName) {
    return switch (opName) {
      case LlvmDialect.CALL -> new Keyword[] {CONVENTION, TAIL_CALL};
      case LlvmDialect.INVOKE -> new Keyword[] {CONVENTION};
      default -> new Keyword[0];
    };
  }

  static void parse(OpParser parser) {
    for (Keyword keyword : keywords(parser.name())) {
      keyword.parse(parser);
    }
    boolean isIndirect = parseCallee(parser);
    parser.parenthesizedOperands();
    List<TypedOperands> passed = new ArrayList<>();
    if (parser.name().equals(LlvmDialect.INVOKE)) {
      passed.add(parseSuccessor(parser, "to"));
      passed.add(parseSuccessor(parser, "unwind"));
    }
    parseVariadicType(parser);
    OperandBundles bundles = OperandBundles.parse(parser);
    parser.dictionary();
    parseTypes(parser, isIndirect);

    LongArrayList segments = LongArrayList.newListWith(parser.operandCount());
    for (TypedOperands values : passed) {
      values.addTo(parser);
      segments.add(values.names().size());
    }
    segments.add(bundles.addTo(parser));
    parser.set(Segments.OPERANDS, Segments.of(segments.toArray()));
  }

  /** Returns whether the callee is an operand. */
  private static boolean parseCallee(OpParser parser) {
    if (parser.name().equals(LlvmDialect.CALL_INTRINSIC)) {
      parser.set(INTRINSIC, parser.text());
    } else if (parser.tokens().peek() == '%') {
      parser.operand();
    } else {
      parser.set(Call.CALLEE, parser.symbol());
    }
    return parser.operandCount() > 0;
  }

  private static TypedOperands parseSuccessor(OpParser parser, String keyword) {
    parser.tokens().expect(keyword);
    parser.successor();
    return TypedOperands.parsePassed(parser);
  }

  private static void parseVariadicType(OpParser parser) {
    Tokens in = parser.tokens();
    if (in.accept("vararg")) {
      in.expect('(');
      parser.set(VARIADIC_TYPE, new Attribute.OfType(parser.type()));
      in.expect(')');
    }
  }

  private static void parseTypes(OpParser parser, boolean isIndirect) {
    parser.tokens().expect(':');
    if (isIndirect) {
      parser.typeNext(parser.type());
      parser.tokens().expect(',');
    }
    FunctionSyntax.Header header = FunctionSyntax.header(parser, false);
    if (!header.parameters().isEmpty()) {
      throw parser.error("the type of a call cannot name its arguments");
    }
    parser.typeOperands(header.type().inputs().castToList());
    parser.setResults(header.type().results().castToList());
  }

  static boolean print(OpPrinter out, Op op) {
    Keyword[] keywords = keywords(op.name());
    Call call = new Call(op);
    // MLIR 21 reads these two kinds of operand in the wrong order if an op has both.
    boolean wouldBeMisread = call.bundled() > 0 && !call.passedToSuccessors().isEmpty();
    if (wouldBeMisread || !Keyword.canSay(op, keywords) || !OperandBundles.canPrint(op)) {
      return false;
    }
    List<String> said =
        new ArrayList<>(List.of(Segments.OPERANDS, OperandBundles.SIZES, OperandBundles.TAGS));
    out.add(op.name());
    for (Keyword keyword : keywords) {
      keyword.print(out, op);
      said.add(keyword.attribute);
    }
    printCallee(out.add(" "), call, said);
    List<Value> arguments = call.arguments().stream().map(Use::value).toList();
    out.add("(").values(arguments).add(")");
    if (op.is(LlvmDialect.INVOKE)) {
      printSuccessors(out, op);
    }
    if (op.attributes().get(VARIADIC_TYPE, Attribute.OfType.class).isPresent()) {
      out.add(" vararg(").attribute(op, VARIADIC_TYPE).add(")");
      said.add(VARIADIC_TYPE);
    }
    if (OperandBundles.sizes(op).notEmpty()) {
      OperandBundles.print(out.add(" "), op);
    }
    if (FunctionSyntax.canInline(op, Func.ARGUMENT_ATTRIBUTES, arguments.size())) {
      said.add(Func.ARGUMENT_ATTRIBUTES);
    }
    if (FunctionSyntax.canInline(op, Func.RESULT_ATTRIBUTES, op.resultCount())) {
      said.add(Func.RESULT_ATTRIBUTES);
    }
    out.otherAttributes(op, said.toArray(String[]::new)).add(" : ");
    if (call.isIndirect()) {
      out.type(op.operand(0).type()).add(", ");
    }
    printTypes(out, op, arguments, said);
    return true;
  }

  private static void printCallee(OpPrinter out, Call call, List<String> said) {
    if (call.isIndirect()) {
      out.value(call.op().operand(0));
    } else {
      String name = call.op().is(LlvmDialect.CALL_INTRINSIC) ? INTRINSIC : Call.CALLEE;
      out.attribute(call.op(), name);
      said.add(name);
    }
  }

  private static void printSuccessors(OpPrinter out, Op op) {
    OpDefinition definition = OdsDialect.definitionOf(op);
    List<Block> blocks = op.successors();
    TypedOperands.printSuccessor(
        out.add(" to "), blocks.get(0), definition.operands(op, "normalDestOperands"));
    TypedOperands.printSuccessor(
        out.add(" unwind "), blocks.get(1), definition.operands(op, "unwindDestOperands"));
  }

  private static void printTypes(OpPrinter out, Op op, List<Value> arguments, List<String> said) {
    printTypes(out, op, arguments, Func.ARGUMENT_ATTRIBUTES, said);
    if (op.resultCount() == 1 && !said.contains(Func.RESULT_ATTRIBUTES)) {
      out.arrow(Builder.typesOf(op.results()));
    } else {
      printTypes(out.add(" -> "), op, op.results(), Func.RESULT_ATTRIBUTES, said);
    }
  }

  /** Prints each type with its entry in {@code list}, if the form says that list. */
  private static void printTypes(
      OpPrinter out, Op op, List<Value> values, String list, List<String> said) {
    List<Attribute> dictionaries = said.contains(list) ? op.attributes().elements(list) : List.of();
    out.add("(");
    for (int i = 0; i < values.size(); i++) {
      out.add(i == 0 ? "" : ", ").type(values.get(i).type());
      out.dictionary(dictionaries.isEmpty() ? Attributes.EMPTY : (Attributes) dictionaries.get(i));
    }
    out.add(")");
  }
}
