package dev.settle.graph.dialect.stablehlo;

import dev.settle.graph.Attribute;
import dev.settle.graph.Region;
import dev.settle.graph.Trait;
import dev.settle.graph.dialect.ods.Directive;
import dev.settle.graph.dialect.ods.Slot;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.mlir.syntax.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/** The directives of Shardy's computations. */
final class SdyDirectives {
  private SdyDirectives() {}

  static Optional<Directive> of(String name) {
    Directive directive =
        switch (name) {
          case "StrippedTensorShardingPerValueAttr" -> new Shardings();
          case "SingleBlockRegionNoBlockId" -> new Body();
          default -> null;
        };
    return Optional.ofNullable(directive);
  }

  /** <code>[&lt;&#64;mesh, [{"x"}]&gt;, ...]</code>: one sharding for each value. */
  private record Shardings() implements Directive {
    private static final String ONE = "#sdy.sharding";
    private static final String START = "#sdy.sharding_per_value<[";
    private static final String END = "]>";

    @Override
    public void parse(OpParser parser, List<Slot> slots) {
      Tokens in = parser.tokens();
      StringJoiner text = new StringJoiner(", ", START, END);
      List<Attribute.Symbol> meshes = new ArrayList<>();
      for (boolean more = in.opens('[', ']'); more; more = in.continues(']')) {
        Attribute sharding = in.peek() == '#' ? parser.attribute() : parser.attributeAfter(ONE);
        String body =
            Bodies.between(ONE + "<", Optional.of(sharding), ">")
                .orElseThrow(() -> parser.error(sharding + " is no sharding"));
        text.add("<" + body + ">");
        meshes.addAll(sharding.symbols());
      }
      slots.get(0).set(new Attribute.Opaque(text.toString(), meshes));
    }

    @Override
    public boolean print(OpPrinter out, List<Slot> slots) {
      Optional<String> list = Bodies.between(START, slots.get(0).attribute(), END);
      list.ifPresent(text -> out.add("[" + text + "]"));
      return list.filter(text -> text.isEmpty() || (text.startsWith("<") && text.endsWith(">")))
          .isPresent();
    }
  }

  /** {@code (%a: T) {...}}. */
  private record Body() implements Directive {
    @Override
    public void parse(OpParser parser, List<Slot> slots) {
      Tokens in = parser.tokens();
      List<OpParser.Parameter> parameters = new ArrayList<>();
      for (boolean more = in.opens('(', ')'); more; more = in.continues(')')) {
        parameters.add(parser.located(parser.typedParameter()));
      }
      slots.get(0).readRegion(parameters);
    }

    @Override
    public boolean print(OpPrinter out, List<Slot> slots) {
      Region body = slots.get(0).regions().get(0);
      // A reader would add a terminator to a body that has none.
      if (body.entry().last().filter(last -> last.has(Trait.TERMINATOR)).isEmpty()) {
        return false;
      }
      out.add("(")
          .commas(
              body.entry().arguments(), argument -> out.parameter(argument).locationOf(argument));
      out.add(") ").body(body);
      return true;
    }
  }
}
