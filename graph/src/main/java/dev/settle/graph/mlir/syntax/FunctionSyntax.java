package dev.settle.graph.mlir.syntax;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Text;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.graph.mlir.syntax.OpParser.Parameter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The custom form that function-like ops share: {@code private @name(%a: A) -> R {...}}. */
public final class FunctionSyntax {
  /** The attributes that the generic form of a function has in its {@code <{...}>}. */
  public static final Set<String> PROPERTIES =
      Set.of(
          Func.SYMBOL_NAME,
          Func.VISIBILITY,
          Func.TYPE,
          Func.ARGUMENT_ATTRIBUTES,
          Func.RESULT_ATTRIBUTES);

  private FunctionSyntax() {}

  /** Reads what follows the name of the op. */
  public static void parse(OpParser parser) {
    Tokens in = parser.tokens();
    if (in.isAt("private") || in.isAt("public") || in.isAt("nested")) {
      parser.set(Func.VISIBILITY, Text.of(in.word("a visibility")));
    }
    parser.set(Func.SYMBOL_NAME, Text.of(parser.symbolName()));
    Header header = header(parser, false);
    parser.set(Func.TYPE, new Attribute.OfType(header.type()));
    parser.keywordDictionary();
    body(parser, header.parameters());
  }

  /**
   * What the text says of a function's arguments and results.
   *
   * @param parameters the arguments, if they have names
   * @param isVariadic whether {@code ...} ends them
   */
  public record Header(List<Parameter> parameters, Type.Signature type, boolean isVariadic) {}

  /** Reads {@code (%a: A {...}) -> R}, and gives the op the dictionaries that it holds. */
  public static Header header(OpParser parser, boolean mayBeVariadic) {
    Tokens in = parser.tokens();
    List<Parameter> parameters = new ArrayList<>();
    List<Type> inputs = arguments(parser, parameters);
    boolean isVariadic = mayBeVariadic && in.accept("...");
    in.expect(')');
    List<Type> results = in.accept("->") ? results(parser) : List.of();
    return new Header(parameters, Type.function(inputs, results), isVariadic);
  }

  /** Reads a function's body, or adds an empty region if it has none. */
  public static void body(OpParser parser, List<Parameter> parameters) {
    if (!parser.isAtBrace()) {
      parser.emptyRegion();
    } else if (parser.region(parameters).isEmpty()) {
      throw parser.error("the body of a function cannot be empty");
    }
  }

  /** Arguments either all have names, or are all bare types as in a declaration. */
  private static List<Type> arguments(OpParser parser, List<Parameter> parameters) {
    Tokens in = parser.tokens();
    List<Type> types = new ArrayList<>();
    List<Attributes> dictionaries = new ArrayList<>();
    in.expect('(');
    boolean named = in.peek() == '%';
    for (boolean more = in.peek() != ')'; more && !in.isAt("..."); more = in.accept(',')) {
      Parameter parameter = named ? parser.typedParameter() : null;
      types.add(parameter == null ? parser.type() : parameter.type());
      dictionaries.add(parser.optionalDictionary());
      if (parameter == null) {
        parser.skipLocation();
      } else {
        parameters.add(parser.located(parameter));
      }
    }
    setIfAny(parser, Func.ARGUMENT_ATTRIBUTES, dictionaries);
    return types;
  }

  private static List<Type> results(OpParser parser) {
    Tokens in = parser.tokens();
    if (in.peek() != '(') {
      return List.of(parser.type());
    }
    List<Type> types = new ArrayList<>();
    List<Attributes> dictionaries = new ArrayList<>();
    for (boolean more = in.opens('(', ')'); more; more = in.continues(')')) {
      types.add(parser.type());
      dictionaries.add(parser.optionalDictionary());
    }
    setIfAny(parser, Func.RESULT_ATTRIBUTES, dictionaries);
    return types;
  }

  private static void setIfAny(OpParser parser, String key, List<Attributes> dictionaries) {
    if (!dictionaries.stream().allMatch(Attributes::isEmpty)) {
      parser.set(key, Attribute.array(dictionaries));
    }
  }

  /** Prints a well-formed function, from the name of its op on. */
  public static void print(OpPrinter out, Func function) {
    Op op = function.op();
    out.add(op.name()).add(" ");
    op.attributes().text(Func.VISIBILITY).ifPresent(visibility -> out.add(visibility).add(" "));
    out.add(new Attribute.Symbol(function.name()));
    printHeader(out, function, false);
    out.keywordAttributes(
        op,
        Func.SYMBOL_NAME,
        Func.VISIBILITY,
        Func.TYPE,
        Func.ARGUMENT_ATTRIBUTES,
        Func.RESULT_ATTRIBUTES);
    if (function.hasBody()) {
      out.add(" ");
      out.body(op.region(0));
    }
  }

  /**
   * Returns whether a form can say the attribute {@code list} by writing one dictionary after each
   * of {@code count} types. It cannot if all are empty, as that reads back as no attribute.
   */
  public static boolean canInline(Op op, String list, int count) {
    List<Attribute> entries = op.attributes().elements(list);
    return entries.size() == count
        && entries.stream().allMatch(Attributes.class::isInstance)
        && !entries.stream().allMatch(Attributes.EMPTY::equals);
  }

  /** Prints what {@link #header} reads. */
  public static void printHeader(OpPrinter out, Func function, boolean isVariadic) {
    List<Type> types = function.type().inputs().castToList();
    out.add("(");
    for (int i = 0; i < types.size(); i++) {
      out.add(i == 0 ? "" : ", ");
      if (function.hasBody()) {
        Value argument = function.entry().argument(i);
        out.parameter(argument).dictionary(function.argumentAttributes(i)).locationOf(argument);
      } else {
        out.type(types.get(i)).dictionary(function.argumentAttributes(i));
      }
    }
    if (isVariadic) {
      out.add(types.isEmpty() ? "..." : ", ...");
    }
    out.add(")");
    printResults(out, function);
  }

  private static void printResults(OpPrinter out, Func function) {
    List<Type> types = function.type().results().castToList();
    if (types.size() == 1 && function.resultAttributes(0).isEmpty()) {
      out.arrow(types);
    } else if (!types.isEmpty()) {
      for (int i = 0; i < types.size(); i++) {
        out.add(i == 0 ? " -> (" : ", ")
            .type(types.get(i))
            .dictionary(function.resultAttributes(i));
      }
      out.add(")");
    }
  }
}
