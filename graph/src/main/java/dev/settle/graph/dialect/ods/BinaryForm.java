package dev.settle.graph.dialect.ods;

import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpPrinter;
import java.util.List;

/** A short cut through the format of {@code %a, %b : T}, which most ops of a large program have. */
final class BinaryForm {
  /** How many elements the two operands and their comma are. */
  private static final int HEAD = 3;

  private BinaryForm() {}

  /** Returns whether an op with no attribute has just that text. */
  static boolean fits(Format format) {
    List<Element> elements = format.elements;
    int colon = elements.size() - 2;
    if (!format.definition.has("SameOperandsAndResultType")
        || format.operands.size() != 2
        || format.results.size() != 1
        || colon < HEAD
        || !isVariable(elements.get(0), format.operands.get(0))
        || !isLiteral(elements.get(1), ",")
        || !isVariable(elements.get(2), format.operands.get(1))
        || !isLiteral(elements.get(colon), ":")
        || !(elements.get(colon + 1) instanceof Element.TypeOf type)) {
      return false;
    }
    for (Element element : elements.subList(HEAD, colon)) {
      boolean mayBeAbsent =
          element instanceof Element.Dictionary
              || (element instanceof Element.OptionalGroup group && group.otherwise().isEmpty());
      if (!mayBeAbsent) {
        return false;
      }
    }
    return isPlain(type.part()) && isPlain(format.results.get(0)) && format.regions.isEmpty();
  }

  private static boolean isVariable(Element element, Part part) {
    return element instanceof Element.Variable variable
        && variable.part().equals(part)
        && isPlain(part);
  }

  private static boolean isPlain(Part part) {
    return part.group.isSingle() && part.group.prefix().isEmpty();
  }

  private static boolean isLiteral(Element element, String text) {
    return element instanceof Element.Literal literal && literal.text().equals(text);
  }

  static void read(OdsDialect dialect, Format format, OpParser parser) {
    OpParser.Reference left = parser.reference();
    parser.tokens().expect(',');
    OpParser.Reference right = parser.reference();
    if (parser.tokens().accept(':')) {
      Type type = parser.type();
      parser.addOperand(left);
      parser.addOperand(right);
      parser.typeRest(type);
      parser.setResults(List.of(type));
    } else {
      FormatReader reader = new FormatReader(dialect, format, parser);
      reader.get(format.operands.get(0)).add(left);
      reader.get(format.operands.get(1)).add(right);
      reader.read(format.elements.subList(HEAD, format.elements.size()));
    }
  }

  /** Prints an op that meets its rule, or prints nothing and returns false. */
  static boolean print(OdsDialect dialect, OpPrinter out, Op op) {
    Type type = op.result(0).type();
    boolean isPlain =
        op.attributes().isEmpty()
            && op.operand(0).type().equals(type)
            && op.operand(1).type().equals(type);
    if (isPlain) {
      out.add(dialect.printedName(op)).add(" ").values(op.operands()).add(" : ").type(type);
    }
    return isPlain;
  }
}
