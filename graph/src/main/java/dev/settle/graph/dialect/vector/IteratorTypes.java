package dev.settle.graph.dialect.vector;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Text;
import dev.settle.graph.mlir.syntax.OpParser;
import java.util.ArrayList;
import java.util.List;

/** The kinds of the loops of {@code vector.contract} and {@code linalg.generic}. */
public final class IteratorTypes {
  private static final String NAME = "iterator_types";
  private static final List<String> KINDS = List.of("parallel", "reduction");

  private IteratorTypes() {}

  /**
   * Reads the dictionary that starts such an op, or an alias of one. It lists the kinds as strings,
   * which the op holds as attributes of the dialect {@code namespace}.
   */
  public static void readTraits(OpParser parser, String namespace) {
    if (!(parser.attribute() instanceof Attributes traits)
        || traits.get(NAME, Attribute.Array.class).isEmpty()) {
      throw parser.error("expected a dictionary with the array '" + NAME + "'");
    }
    List<Attribute> kinds = new ArrayList<>();
    for (Attribute kind : traits.elements(NAME)) {
      if (!(kind instanceof Text text) || !KINDS.contains(text.text())) {
        throw parser.error("an iterator type is \"parallel\" or \"reduction\", not " + kind);
      }
      kinds.add(new Attribute.Opaque("#" + namespace + ".iterator_type<" + text.text() + ">"));
    }
    traits.with(NAME, Attribute.array(kinds)).toMap().forEach(parser::set);
  }
}
