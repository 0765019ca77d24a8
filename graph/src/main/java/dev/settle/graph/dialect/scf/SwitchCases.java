package dev.settle.graph.dialect.scf;

import dev.settle.graph.Attribute;
import dev.settle.graph.Region;
import dev.settle.graph.Types;
import dev.settle.graph.dialect.ods.Directive;
import dev.settle.graph.dialect.ods.Slot;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpPrinter;
import java.util.List;
import org.eclipse.collections.api.list.primitive.LongList;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;

/** The cases of an {@code scf.index_switch}, each written {@code case 1 {...}}. */
final class SwitchCases implements Directive {
  @Override
  public void parse(OpParser parser, List<Slot> slots) {
    LongArrayList cases = new LongArrayList();
    while (parser.tokens().accept("case")) {
      cases.add(parser.integer(Types.I64).longValue());
      slots.get(1).readRegion(List.of());
    }
    slots.get(0).set(new Attribute.IntArray(Types.I64, cases.toImmutable()));
  }

  @Override
  public boolean print(OpPrinter out, List<Slot> slots) {
    List<Region> bodies = slots.get(1).regions();
    if (!(slots.get(0).attribute().orElse(null) instanceof Attribute.IntArray array)
        || array.values().size() != bodies.size()
        || bodies.stream()
            .anyMatch(body -> body.isEmpty() || !body.entry().arguments().isEmpty())) {
      return false;
    }
    LongList cases = array.values();
    for (int i = 0; i < cases.size(); i++) {
      out.newLine().add("case ").add(cases.get(i)).add(" ").body(bodies.get(i));
    }
    return true;
  }
}
