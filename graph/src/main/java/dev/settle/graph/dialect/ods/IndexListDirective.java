package dev.settle.graph.dialect.ods;

import dev.settle.graph.Attribute;
import dev.settle.graph.Types;
import dev.settle.graph.mlir.syntax.DynamicIndexList;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpPrinter;
import java.util.List;
import java.util.Optional;

/** MLIR's {@code custom<DynamicIndexList>($values, $numbers)}, which any dialect may use. */
final class IndexListDirective implements Directive {
  static final String NAME = "DynamicIndexList";

  private record Brackets(char open, char close) {}

  @Override
  public void parse(OpParser parser, List<Slot> slots) {
    Brackets brackets =
        brackets(slots)
            .orElseThrow(() -> parser.error("this variant of " + NAME + " is not supported"));
    DynamicIndexList list = DynamicIndexList.read(parser, brackets.open(), brackets.close());
    list.values().forEach(slots.get(0)::add);
    slots.get(1).set(list.numbers());
  }

  @Override
  public boolean isNext(OpParser parser) {
    return parser.tokens().peek() == '[';
  }

  @Override
  public boolean print(OpPrinter out, List<Slot> slots) {
    Brackets brackets = brackets(slots).orElse(null);
    if (brackets == null
        || !(slots.get(1).attribute().orElse(null) instanceof Attribute.IntArray numbers)
        || !numbers.element().equals(Types.I64)
        || !DynamicIndexList.fits(numbers.values(), slots.get(0).size())) {
      return false;
    }
    DynamicIndexList.print(
        out, numbers.values(), slots.get(0).values(), brackets.open(), brackets.close());
    return true;
  }

  /** Two more arguments may say that the values have no types, and name other brackets. */
  private static Optional<Brackets> brackets(List<Slot> slots) {
    if (slots.size() == 2) {
      return Optional.of(new Brackets('[', ']'));
    }
    boolean inParentheses =
        slots.size() == 4
            && slots.get(2).name().equals("{}")
            && slots.get(3).name().endsWith("::Paren");
    return inParentheses ? Optional.of(new Brackets('(', ')')) : Optional.empty();
  }
}
