package dev.settle.graph.dialect.core;

import dev.settle.graph.Attribute;
import dev.settle.graph.Block;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.ods.Directive;
import dev.settle.graph.dialect.ods.Slot;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.mlir.syntax.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.eclipse.collections.api.list.primitive.LongList;

/** The cases of {@code cf.switch}: {@code default: ^a, 1: ^b(%x : i32)}. */
final class SwitchCasesDirective implements Directive {
  private static final int SELECTOR = 0;
  private static final int DEFAULT_TARGET = 1;
  private static final int DEFAULT_OPERANDS = 2;
  private static final int VALUES = 4;
  private static final int TARGETS = 5;
  private static final int OPERANDS = 6;

  @Override
  public void parse(OpParser parser, List<Slot> slots) {
    Tokens in = parser.tokens();
    Type type = slots.get(SELECTOR).types().get(0);
    in.expect("default");
    Slot byDefault = slots.get(DEFAULT_OPERANDS);
    target(parser, slots.get(DEFAULT_TARGET), byDefault).forEach(byDefault::add);
    StringJoiner values = new StringJoiner(", ", "[", "]");
    while (in.accept(',')) {
      values.add(parser.integer(type).toString());
      slots.get(OPERANDS).addGroup(target(parser, slots.get(TARGETS), slots.get(OPERANDS)));
    }
    int cases = slots.get(TARGETS).size();
    if (cases > 0) {
      Type vector = new Type.Named("vector<" + cases + "x" + type + ">");
      slots.get(VALUES).set(new Attribute.Dense(values.toString(), vector));
    }
  }

  /** Reads {@code : ^block(%a : T)}, adds the block and the types, and returns the operands. */
  private static List<OpParser.Reference> target(OpParser parser, Slot blocks, Slot types) {
    Tokens in = parser.tokens();
    in.expect(':');
    blocks.readSuccessor();
    List<OpParser.Reference> operands = new ArrayList<>();
    if (in.peek() == '(' && in.opens('(', ')')) {
      do {
        operands.add(parser.reference());
      } while (in.accept(','));
      in.expect(':');
      types.addTypes(parser.types());
      in.expect(')');
    }
    return operands;
  }

  @Override
  public boolean print(OpPrinter out, List<Slot> slots) {
    List<Block> targets = slots.get(TARGETS).successors();
    List<List<Value>> operands = slots.get(OPERANDS).groups();
    if (!(slots.get(SELECTOR).types().get(0) instanceof Type.Int type)
        || type.width() > Long.SIZE
        || operands.size() != targets.size()) {
      return false;
    }
    out.add("  default");
    print(out, slots.get(DEFAULT_TARGET).successors().get(0), slots.get(DEFAULT_OPERANDS).values());
    if (!targets.isEmpty()) {
      if (!(slots.get(VALUES).attribute().orElse(null) instanceof Attribute.Dense dense)) {
        return false;
      }
      LongList values = dense.integers();
      for (int i = 0; i < targets.size(); i++) {
        // A list of equal values is written as one.
        out.add(",").newLine().add("  ").add(values.get(Math.min(i, values.size() - 1)));
        print(out, targets.get(i), operands.get(i));
      }
    }
    out.newLine();
    return true;
  }

  private static void print(OpPrinter out, Block target, List<Value> operands) {
    out.add(": ").label(target);
    if (!operands.isEmpty()) {
      out.add("(").typedValues(operands).add(")");
    }
  }
}
