package dev.settle.graph.mlir;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Func;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Region;
import dev.settle.graph.Text;
import dev.settle.graph.Type;
import dev.settle.graph.dialect.core.FuncDialect;
import java.util.ArrayList;
import java.util.List;

/** Reads the custom forms of the {@code builtin} and {@code func} dialects. */
final class FuncReader {
  private FuncReader() {}

  /** Reads what follows the op's name. Returns false if the op has no custom form. */
  static boolean read(Parser parser, Draft op) {
    switch (op.name) {
      case OpGraph.MODULE -> module(parser, op);
      case "builtin.unrealized_conversion_cast" -> cast(parser, op);
      case FuncDialect.FUNC -> function(parser, op);
      case FuncDialect.RETURN -> {
        parser.dictionary(op);
        parser.typedOperands(op);
      }
      case "func.call" -> {
        op.set("callee", AttributeReader.symbol(parser.in));
        parser.parenthesizedOperands(op);
        parser.dictionary(op);
        parser.signature(op);
      }
      case "func.call_indirect" -> indirectCall(parser, op);
      case "func.constant" -> {
        parser.dictionary(op);
        op.set("value", AttributeReader.symbol(parser.in));
        op.resultTypes = List.of(parser.colonType());
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  private static void module(Parser parser, Draft op) {
    if (parser.in.peek() == '@') {
      op.set(Func.SYMBOL_NAME, Text.of(AttributeReader.symbolName(parser.in)));
    }
    parser.keywordDictionary(op);
    Region body = parser.regions.read(op);
    if (body.isEmpty()) {
      body.addBlock();
    }
  }

  private static void cast(Parser parser, Draft op) {
    parser.typedOperands(op);
    parser.in.expect("to");
    op.resultTypes = parser.types.list();
    parser.dictionary(op);
  }

  private static void indirectCall(Parser parser, Draft op) {
    parser.operand(op);
    parser.parenthesizedOperands(op);
    parser.dictionary(op);
    parser.in.expect(':');
    Type.Signature callee = parser.types.signature();
    op.operandTypes.add(callee);
    parser.typeOperands(op, callee.inputs().castToList());
    op.resultTypes = callee.results().castToList();
  }

  private static void function(Parser parser, Draft op) {
    Scanner in = parser.in;
    if (in.isAt("private") || in.isAt("public") || in.isAt("nested")) {
      op.set(Func.VISIBILITY, Text.of(in.word("a visibility")));
    }
    op.set(Func.SYMBOL_NAME, Text.of(AttributeReader.symbolName(in)));
    List<Parameter> parameters = new ArrayList<>();
    List<Type> inputs = arguments(parser, op, parameters);
    List<Type> results = in.accept("->") ? results(parser, op) : List.of();
    op.set(Func.TYPE, new Attribute.OfType(Type.function(inputs, results)));
    parser.keywordDictionary(op);
    if (in.peek() != '{' || in.isAt("{-#")) {
      op.regions.add(parser.graph.newRegion());
    } else if (parser.regions.read(op, parameters).isEmpty()) {
      throw in.source.error(op.offset, "the body of a function cannot be empty");
    }
  }

  /** Arguments either all have names, or are all bare types as in a declaration. */
  private static List<Type> arguments(Parser parser, Draft op, List<Parameter> parameters) {
    Scanner in = parser.in;
    List<Type> types = new ArrayList<>();
    List<Attributes> dictionaries = new ArrayList<>();
    boolean more = in.opens('(', ')');
    boolean named = in.peek() == '%';
    for (; more; more = in.continues(')')) {
      Parameter parameter = named ? parser.typedParameter() : null;
      types.add(parameter == null ? parser.types.type() : parameter.type());
      dictionaries.add(parser.attributes.optionalDictionary());
      var location = parser.attributes.locations.trailing();
      if (parameter != null) {
        parameters.add(parameter.locatedAt(location));
      }
    }
    setIfAny(op, Func.ARGUMENT_ATTRIBUTES, dictionaries);
    return types;
  }

  private static List<Type> results(Parser parser, Draft op) {
    Scanner in = parser.in;
    if (in.peek() != '(') {
      return List.of(parser.types.type());
    }
    List<Type> types = new ArrayList<>();
    List<Attributes> dictionaries = new ArrayList<>();
    for (boolean more = in.opens('(', ')'); more; more = in.continues(')')) {
      types.add(parser.types.type());
      dictionaries.add(parser.attributes.optionalDictionary());
    }
    setIfAny(op, Func.RESULT_ATTRIBUTES, dictionaries);
    return types;
  }

  private static void setIfAny(Draft op, String key, List<Attributes> dictionaries) {
    if (!dictionaries.stream().allMatch(Attributes::isEmpty)) {
      op.set(key, Attribute.array(dictionaries));
    }
  }
}
