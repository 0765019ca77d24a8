package dev.settle.graph.dialect.linalg;

import dev.settle.graph.Attribute;
import dev.settle.graph.Builder;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.graph.mlir.syntax.OpParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Follows the steps of a {@link NamedBody}, for the element types of one op. */
final class BodyBuilder {
  private static final Attribute UNSIGNED = new Attribute.Opaque("#linalg.type_fn<cast_unsigned>");

  private final Builder body;
  private final ScalarOps scalars;
  private final boolean castsUnsigned;

  /** The body's arguments, and then what each step has given. */
  private final List<Value> values;

  private BodyBuilder(OpParser parser, Builder body) {
    this.body = body;
    this.scalars = new ScalarOps(body, parser::error);
    this.castsUnsigned = parser.attributes().get("cast").equals(Optional.of(UNSIGNED));
    this.values = new ArrayList<>(body.block().arguments());
  }

  /** Gives the op that is being read its region, which takes {@code elements}. */
  static void addRegion(OpParser parser, NamedBody named, List<Type> elements) {
    if (elements.size() != named.arguments()) {
      throw parser.error(
          "expected %d operands in 'ins' and 'outs', but found %d"
              .formatted(named.arguments(), elements.size()));
    }
    parser.impliedRegion(elements, body -> new BodyBuilder(parser, body).follow(named.steps()));
  }

  private void follow(List<NamedBody.Step> steps) {
    for (NamedBody.Step step : steps) {
      if (step.function().equals("yield")) {
        body.op(LinalgDialect.YIELD, valuesOf(step)).build();
      } else {
        values.add(evaluate(step));
      }
    }
  }

  private Value evaluate(NamedBody.Step step) {
    List<String> words = step.operands();
    return switch (step.function()) {
      case "cast" -> cast(words, castsUnsigned);
      case "cast_signed" -> cast(words, false);
      case "cast_unsigned" -> cast(words, true);
      case "constant" -> constant(words.get(0), type(words.get(1)));
      case "index" -> index(Long.parseLong(words.get(0)));
      default -> scalars.apply(step.function(), valuesOf(step));
    };
  }

  private Value cast(List<String> words, boolean unsigned) {
    return scalars.cast(value(words.get(0)), type(words.get(1)), unsigned);
  }

  private Value constant(String number, Type type) {
    return type instanceof Type.Int
        ? body.constant(Long.parseLong(number), type)
        : scalars.real(Double.parseDouble(number), type);
  }

  private Value index(long loop) {
    return body.op(LinalgDialect.INDEX)
        .with("dim", Attribute.of(loop, Types.I64))
        .value(Types.INDEX);
  }

  private List<Value> valuesOf(NamedBody.Step step) {
    return step.operands().stream().map(this::value).toList();
  }

  private Value value(String word) {
    return values.get(Integer.parseInt(word.substring(1)));
  }

  private Type type(String word) {
    return switch (word.charAt(0)) {
      case '%' -> value(word).type();
      case 'i' -> new Type.Int(Integer.parseInt(word.substring(1)));
      default -> new Type.Named(word);
    };
  }
}
