package dev.settle.graph.dialect.llvm;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Op;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Text;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.ods.Enumeration;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.mlir.syntax.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** The custom forms of comparisons, {@code llvm.alloca} and {@code llvm.landingpad}. */
final class InstructionForms {
  static final String PREDICATE = "predicate";

  private static final String ELEMENT_TYPE = "elem_type";
  private static final String ALIGNMENT = "alignment";
  private static final String IN_ALLOCA = "inalloca";
  private static final String CLEANUP = "cleanup";

  private InstructionForms() {}

  static void parseComparison(OpParser parser, Enumeration predicates) {
    parser.set(PREDICATE, Attribute.of(predicates.read(parser), Types.I64));
    parser.operand();
    parser.tokens().expect(',');
    parser.operand();
    parser.dictionary();
    Type type = parser.colonType();
    parser.typeRest(type);
    parser.setResults(List.of(ShapedType.like(type, Types.I1)));
  }

  static boolean printComparison(OpPrinter out, Op op, Enumeration predicates) {
    Type type = op.operand(0).type();
    Optional<String> predicate = predicates.keyword(op.attributes().integer(PREDICATE).orElse(-1));
    if (predicate.isEmpty()
        || !op.operand(1).type().equals(type)
        || !op.result(0).type().equals(ShapedType.like(type, Types.I1))) {
      return false;
    }
    out.add(op.name()).add(" ").add(Text.of(predicate.get())).add(" ").values(op.operands());
    out.otherAttributes(op, PREDICATE).add(" : ").type(type);
    return true;
  }

  static void parseAlloca(OpParser parser) {
    if (parser.tokens().accept(IN_ALLOCA)) {
      parser.set(IN_ALLOCA, Attribute.Unit.PRESENT);
    }
    parser.operand();
    parser.tokens().expect("x");
    parser.set(ELEMENT_TYPE, new Attribute.OfType(parser.type()));
    Attributes others = parser.optionalDictionary();
    (hasZeroAlignment(others) ? others.without(ALIGNMENT) : others).toMap().forEach(parser::set);
    parser.signature();
  }

  /** The custom form takes zero to mean that no alignment is given. */
  private static boolean hasZeroAlignment(Attributes attributes) {
    return attributes.integer(ALIGNMENT).equals(OptionalLong.of(0));
  }

  static boolean printAlloca(OpPrinter out, Op op) {
    if (hasZeroAlignment(op.attributes())
        || op.attributes().get(ELEMENT_TYPE, Attribute.OfType.class).isEmpty()) {
      return false;
    }
    List<String> said = new ArrayList<>(List.of(ELEMENT_TYPE));
    SymbolForms.printFlag(out.add(op.name()), op, IN_ALLOCA, IN_ALLOCA, said);
    out.add(" ").value(op.operand(0)).add(" x ").attribute(op, ELEMENT_TYPE);
    out.otherAttributes(op, said.toArray(String[]::new));
    out.add(" : ").signature(op.operands(), op.results());
    return true;
  }

  static void parseLandingPad(OpParser parser) {
    Tokens in = parser.tokens();
    if (in.accept(CLEANUP)) {
      parser.set(CLEANUP, Attribute.Unit.PRESENT);
    }
    while (in.accept('(')) {
      in.choice(List.of("catch", "filter"));
      parser.operand();
      parser.typeRest(parser.colonType());
      in.expect(')');
    }
    parser.dictionary();
    parser.setResults(List.of(parser.colonType()));
  }

  static boolean printLandingPad(OpPrinter out, Op op) {
    // MLIR prints a dictionary here, but cannot read one.
    if (!op.attributes().without(CLEANUP).isEmpty()) {
      return false;
    }
    List<String> said = new ArrayList<>();
    SymbolForms.printFlag(out.add(op.name()), op, CLEANUP, CLEANUP, said);
    for (Value clause : op.operands()) {
      out.add(LlvmTypes.isArray(clause.type()) ? " (filter " : " (catch ");
      out.typedValues(List.of(clause)).add(")");
    }
    out.otherAttributes(op, said.toArray(String[]::new)).add(" : ").type(op.result(0).type());
    return true;
  }
}
