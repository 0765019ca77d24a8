package dev.settle.graph.dialect.llvm;

import dev.settle.graph.Block;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.ods.Slot;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpParser.Reference;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.mlir.syntax.Tokens;
import java.util.ArrayList;
import java.util.List;

/** Operands that the text gives before others that come first in the op. */
record TypedOperands(List<Reference> names, List<Type> types) {
  static final TypedOperands NONE = new TypedOperands(List.of(), List.of());

  /** Reads {@code (%a, %b : A, B)} or {@code ()}. */
  static TypedOperands parse(OpParser parser) {
    Tokens in = parser.tokens();
    if (!in.opens('(', ')')) {
      return NONE;
    }
    List<Reference> names = new ArrayList<>();
    do {
      names.add(parser.reference());
    } while (in.accept(','));
    in.expect(':');
    List<Type> types = parser.types();
    if (types.size() != names.size()) {
      throw parser.error("there are " + names.size() + " values, but " + types.size() + " types");
    }
    in.expect(')');
    return new TypedOperands(names, types);
  }

  /** Reads what follows the label of a successor. */
  static TypedOperands parsePassed(OpParser parser) {
    return parser.tokens().peek() == '(' ? parse(parser) : NONE;
  }

  /** Prints a successor and the values that it gets. */
  static void printSuccessor(OpPrinter out, Block block, List<Value> passed) {
    out.label(block);
    if (!passed.isEmpty()) {
      out.add("(").typedValues(passed).add(")");
    }
  }

  /** Makes these the op's next operands. */
  void addTo(OpParser parser) {
    names.forEach(parser::addOperand);
    parser.typeOperands(types);
  }

  /** Makes these the next inner list of a variadic of variadics. */
  void addTo(Slot operands, Slot theirTypes) {
    operands.addGroup(names);
    theirTypes.addTypes(types);
  }
}
