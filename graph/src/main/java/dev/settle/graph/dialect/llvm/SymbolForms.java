package dev.settle.graph.dialect.llvm;

import static dev.settle.graph.dialect.llvm.Keyword.CONVENTION;
import static dev.settle.graph.dialect.llvm.Keyword.LINKAGE;
import static dev.settle.graph.dialect.llvm.Keyword.UNNAMED_ADDRESS;
import static dev.settle.graph.dialect.llvm.Keyword.VISIBILITY;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Text;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.mlir.syntax.FunctionSyntax;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.mlir.syntax.Tokens;
import dev.settle.graph.verify.Checks;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The custom forms of functions, globals and aliases. */
final class SymbolForms {
  static final String GLOBAL_TYPE = "global_type";
  static final String ALIAS_TYPE = "alias_type";

  private static final String THREAD_LOCAL = "thread_local_";
  private static final String CONSTANT = "constant";
  private static final String COMDAT = "comdat";
  private static final String VALUE = "value";

  private SymbolForms() {}

  static void parseFunction(OpParser parser) {
    List.of(LINKAGE, VISIBILITY, UNNAMED_ADDRESS, CONVENTION).forEach(it -> it.parse(parser));
    parser.set(Func.SYMBOL_NAME, Text.of(parser.symbolName()));
    FunctionSyntax.Header header = FunctionSyntax.header(parser, true);
    if (header.type().results().size() > 1) {
      throw parser.error("a function of LLVM has at most one result");
    }
    FunctionType type = new FunctionType(header.type(), header.isVariadic());
    parser.set(Func.TYPE, new Attribute.OfType(type.type()));
    parseVectorScale(parser);
    parseComdat(parser);
    parser.keywordDictionary();
    FunctionSyntax.body(parser, header.parameters());
  }

  private static void parseVectorScale(OpParser parser) {
    Tokens in = parser.tokens();
    if (in.accept("vscale_range")) {
      in.expect('(');
      BigInteger least = parser.integer(Types.I32);
      in.expect(',');
      BigInteger most = parser.integer(Types.I32);
      in.expect(')');
      String range =
          "#llvm.vscale_range<minRange = " + least + " : i32, maxRange = " + most + " : i32>";
      parser.set("vscale_range", new Attribute.Opaque(range));
    }
  }

  private static void parseComdat(OpParser parser) {
    Tokens in = parser.tokens();
    if (in.accept(COMDAT)) {
      in.expect('(');
      parser.set(COMDAT, parser.symbol());
      in.expect(')');
    }
  }

  static boolean printFunction(OpPrinter out, Op op) {
    if (!Keyword.canSay(op, LINKAGE, VISIBILITY, UNNAMED_ADDRESS, CONVENTION)) {
      return false;
    }
    Func function = new Func(op);
    List<String> said =
        new ArrayList<>(List.of(Func.TYPE, Func.ARGUMENT_ATTRIBUTES, Func.RESULT_ATTRIBUTES));
    out.add(op.name());
    for (Keyword keyword : List.of(LINKAGE, VISIBILITY, UNNAMED_ADDRESS, CONVENTION)) {
      keyword.print(out, op);
      said.add(keyword.attribute);
    }
    printName(out, op, said);
    FunctionSyntax.printHeader(out, function, FunctionType.of(function).orElseThrow().isVariadic());
    printComdat(out, op, said);
    out.keywordAttributes(op, said.toArray(String[]::new));
    if (function.hasBody()) {
      out.add(" ").body(op.region(0));
    }
    return true;
  }

  static void parseGlobal(OpParser parser) {
    Tokens in = parser.tokens();
    parseKeywords(parser);
    if (in.accept(CONSTANT)) {
      parser.set(CONSTANT, Attribute.Unit.PRESENT);
    }
    parser.set(Func.SYMBOL_NAME, Text.of(parser.symbolName()));
    if (in.opens('(', ')')) {
      parser.set(VALUE, parser.attribute());
      in.expect(')');
    }
    parseComdat(parser);
    parser.dictionary();
    boolean hasType = in.accept(':');
    Type type =
        hasType
            ? parser.type()
            : typeOfString(parser.attributes()).orElseThrow(() -> in.expected("':' and a type"));
    parser.set(GLOBAL_TYPE, new Attribute.OfType(type));
    if (hasType && parser.isAtBrace()) {
      parser.region();
    } else {
      parser.emptyRegion();
    }
  }

  private static Optional<Type> typeOfString(Attributes global) {
    return global
        .get(VALUE, Text.class)
        .map(text -> LlvmTypes.array(text.bytes().length, new Type.Int(Byte.SIZE)));
  }

  static void parseAlias(OpParser parser) {
    parseKeywords(parser);
    parser.set(Func.SYMBOL_NAME, Text.of(parser.symbolName()));
    parser.dictionary();
    parser.set(ALIAS_TYPE, new Attribute.OfType(parser.colonType()));
    parser.region();
  }

  private static void parseKeywords(OpParser parser) {
    LINKAGE.parse(parser);
    VISIBILITY.parse(parser);
    if (parser.tokens().accept("thread_local")) {
      parser.set(THREAD_LOCAL, Attribute.Unit.PRESENT);
    }
    UNNAMED_ADDRESS.parse(parser);
  }

  static boolean printGlobal(OpPrinter out, Op op) {
    if (!Keyword.canSay(op, LINKAGE, VISIBILITY, UNNAMED_ADDRESS)) {
      return false;
    }
    List<String> said = new ArrayList<>(List.of(VALUE, GLOBAL_TYPE));
    printKeywords(out, op, said);
    printFlag(out, op, CONSTANT, CONSTANT, said);
    printName(out, op, said);
    out.add("(").add(op.attributes().get(VALUE).map(Attribute::toString).orElse("")).add(")");
    printComdat(out, op, said);
    out.otherAttributes(op, said.toArray(String[]::new));
    Type type = Checks.attribute(op, GLOBAL_TYPE, Attribute.OfType.class).type();
    if (!op.region(0).isEmpty()) {
      out.add(" : ").type(type).add(" ").region(op.region(0));
    } else if (!typeOfString(op.attributes()).equals(Optional.of(type))) {
      out.add(" : ").type(type);
    }
    return true;
  }

  static boolean printAlias(OpPrinter out, Op op) {
    if (!Keyword.canSay(op, LINKAGE, VISIBILITY, UNNAMED_ADDRESS)) {
      return false;
    }
    List<String> said = new ArrayList<>(List.of(ALIAS_TYPE));
    printKeywords(out, op, said);
    printName(out, op, said);
    out.otherAttributes(op, said.toArray(String[]::new));
    out.add(" : ").attribute(op, ALIAS_TYPE).add(" ").region(op.region(0));
    return true;
  }

  private static void printKeywords(OpPrinter out, Op op, List<String> said) {
    out.add(op.name()).add(" ").add(LINKAGE.of(op).orElseThrow());
    VISIBILITY.print(out, op);
    printFlag(out, op, "thread_local", THREAD_LOCAL, said);
    UNNAMED_ADDRESS.print(out, op);
    said.addAll(List.of(LINKAGE.attribute, VISIBILITY.attribute, UNNAMED_ADDRESS.attribute));
  }

  /** Prints {@code keyword} if the op has the unit attribute {@code name}. */
  static void printFlag(OpPrinter out, Op op, String keyword, String name, List<String> said) {
    if (op.attributes().get(name, Attribute.Unit.class).isPresent()) {
      out.add(" ").add(keyword);
      said.add(name);
    }
  }

  private static void printName(OpPrinter out, Op op, List<String> said) {
    out.add(" ").add(new Attribute.Symbol(op.attributes().text(Func.SYMBOL_NAME).orElseThrow()));
    said.add(Func.SYMBOL_NAME);
  }

  private static void printComdat(OpPrinter out, Op op, List<String> said) {
    if (op.attributes().get(COMDAT, Attribute.Symbol.class).isPresent()) {
      out.add(" comdat(").attribute(op, COMDAT).add(")");
      said.add(COMDAT);
    }
  }
}
