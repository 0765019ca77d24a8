package dev.settle.graph.dialect.stablehlo;

import dev.settle.graph.Attribute;
import dev.settle.graph.dialect.ods.Directive;
import dev.settle.graph.dialect.ods.Slot;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.mlir.syntax.Tokens;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.eclipse.collections.api.list.primitive.LongList;

/** The directives of {@code dot} and {@code dot_general}. */
final class DotDirectives {
  private DotDirectives() {}

  static Optional<Directive> of(String name) {
    Directive directive =
        switch (name) {
          case "DotDimensionNumbers" -> new Dimensions();
          case "PrecisionConfig", "PrecisionConfigAndAlgorithm" -> new Precision();
          default -> null;
        };
    return Optional.ofNullable(directive);
  }

  /** {@code batching_dims = [0] x [0], contracting_dims = [2] x [1]}. */
  private record Dimensions() implements Directive {
    private static final String NONE = "[]";
    private static final List<String> FIELDS =
        List.of(
            "lhs_batching_dimensions",
            "rhs_batching_dimensions",
            "lhs_contracting_dimensions",
            "rhs_contracting_dimensions");
    private static final Pattern FIELD =
        Pattern.compile("(\\w+) = (\\[\\d{1,18}(?:, \\d{1,18})*+])");

    @Override
    public void parse(OpParser parser, List<Slot> slots) {
      Tokens in = parser.tokens();
      List<String> lists = new ArrayList<>(List.of(NONE, NONE));
      if (in.accept("batching_dims")) {
        lists = new ArrayList<>(readPair(parser));
        in.expect(',');
      }
      in.expect("contracting_dims");
      lists.addAll(readPair(parser));
      slots.get(0).set(attribute(lists));
    }

    private static List<String> readPair(OpParser parser) {
      parser.tokens().expect('=');
      LongList left = Numbers.readList(parser);
      parser.tokens().expect("x");
      return List.of(Numbers.spell(left), Numbers.spell(Numbers.readList(parser)));
    }

    /** MLIR leaves out the lists that are empty. */
    private static Attribute attribute(List<String> lists) {
      StringJoiner text = new StringJoiner(", ", "#stablehlo.dot<", ">");
      for (int i = 0; i < FIELDS.size(); i++) {
        if (!lists.get(i).equals(NONE)) {
          text.add(FIELDS.get(i) + " = " + lists.get(i));
        }
      }
      return new Attribute.Opaque(text.toString());
    }

    @Override
    public boolean print(OpPrinter out, List<Slot> slots) {
      Optional<Attribute> held = slots.get(0).attribute();
      Map<String, String> found = new HashMap<>();
      FIELD
          .matcher(held.map(Attribute::toString).orElse(""))
          .results()
          .forEach(field -> found.put(field.group(1), field.group(2)));
      List<String> lists = FIELDS.stream().map(field -> found.getOrDefault(field, NONE)).toList();
      if (!lists.get(0).equals(NONE) || !lists.get(1).equals(NONE)) {
        out.add("batching_dims = " + lists.get(0) + " x " + lists.get(1) + ", ");
      }
      out.add("contracting_dims = " + lists.get(2) + " x " + lists.get(3));
      return held.equals(Optional.of(attribute(lists)));
    }
  }

  /** {@code , precision = [DEFAULT, HIGH], algorithm = <...>}, of which either may be missing. */
  private record Precision() implements Directive {
    private static final String ALGORITHM = "#stablehlo.dot_algorithm";
    private static final List<String> LEVELS = List.of("DEFAULT", "HIGH", "HIGHEST");
    private static final List<Attribute> ATTRIBUTES =
        LEVELS.stream()
            .<Attribute>map(level -> new Attribute.Opaque("#stablehlo<precision " + level + ">"))
            .toList();

    @Override
    public void parse(OpParser parser, List<Slot> slots) {
      Tokens in = parser.tokens();
      boolean mayHaveAlgorithm = slots.size() > 1;
      boolean more = in.accept(',');
      if (more && !(mayHaveAlgorithm && in.isAt("algorithm"))) {
        slots.get(0).set(readLevels(in));
        more = mayHaveAlgorithm && in.accept(',');
      }
      if (more) {
        in.expect("algorithm");
        in.expect('=');
        slots.get(1).set(parser.attributeAfter(ALGORITHM));
      }
    }

    private static Attribute readLevels(Tokens in) {
      in.expect("precision");
      in.expect('=');
      List<Attribute> levels = new ArrayList<>();
      for (boolean more = in.opens('[', ']'); more; more = in.continues(']')) {
        levels.add(ATTRIBUTES.get(in.choice(LEVELS)));
      }
      return Attribute.array(levels);
    }

    @Override
    public boolean print(OpPrinter out, List<Slot> slots) {
      Optional<Attribute> levels = slots.get(0).attribute();
      if (levels.isPresent()) {
        if (!(levels.get() instanceof Attribute.Array array)
            || !array.elements().allSatisfy(ATTRIBUTES::contains)) {
          return false;
        }
        out.add(
            array
                .elements()
                .collect(level -> LEVELS.get(ATTRIBUTES.indexOf(level)))
                .makeString(", precision = [", ", ", "]"));
      }
      if (slots.size() == 1 || slots.get(1).attribute().isEmpty()) {
        return true;
      }
      Optional<String> body = Bodies.between(ALGORITHM + "<", slots.get(1).attribute(), ">");
      body.ifPresent(text -> out.add(", algorithm = <" + text + ">"));
      return body.isPresent();
    }
  }
}
