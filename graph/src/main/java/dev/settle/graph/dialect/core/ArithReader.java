package dev.settle.graph.dialect.core;

import dev.settle.graph.Attribute;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.dialect.core.ArithForm.Option;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.Tokens;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/** Reads the custom forms of the {@code arith} dialect. */
final class ArithReader {
  private ArithReader() {}

  /** Reads what follows the op's name. Returns false if the op has no custom form. */
  static boolean read(OpParser parser) {
    if (parser.name().equals("arith.constant")) {
      constant(parser);
      return true;
    }
    Optional<ArithForm> form = ArithForm.of(parser.name());
    if (form.isPresent()) {
      read(parser, form.get());
    }
    return form.isPresent();
  }

  private static void constant(OpParser parser) {
    parser.dictionary();
    parser.setResults(List.of(parser.constant("value")));
  }

  private static void read(OpParser parser, ArithForm form) {
    Tokens in = parser.tokens();
    if (!form.predicates().isEmpty()) {
      parser.set(ArithForm.PREDICATE, Attribute.of(in.choice(form.predicates()), Types.I64));
      in.expect(',');
    }
    parser.operand();
    for (int i = 1; i < form.operands(); i++) {
      in.expect(',');
      parser.operand();
    }
    if (in.isAtWord()) {
      options(parser, form);
    }
    parser.dictionary();
    parser.setResults(types(parser, form.typing()));
  }

  private static void options(OpParser parser, ArithForm form) {
    Tokens in = parser.tokens();
    for (Option option : Option.values()) {
      if (!form.options().contains(option)) {
        continue;
      }
      if (option == Option.ROUNDING) {
        if (!in.isAt(Option.FASTMATH.keyword)) {
          parser.set(
              option.attribute, Attribute.of(in.choice(ArithForm.ROUNDING_MODES), Types.I32));
        }
      } else if (in.accept(option.keyword)) {
        parser.set(
            option.attribute, option == Option.EXACT ? Attribute.Unit.PRESENT : flags(in, option));
      }
    }
  }

  private static Attribute flags(Tokens in, Option option) {
    StringJoiner text = new StringJoiner(", ", ArithForm.FLAGS_PREFIX + option.keyword + "<", ">");
    in.expect('<');
    do {
      text.add(in.word("a flag"));
    } while (in.continues('>'));
    return new Attribute.Opaque(text.toString());
  }

  /** Types the operands, and returns the types of the results. */
  private static List<Type> types(OpParser parser, ArithForm.Typing typing) {
    Tokens in = parser.tokens();
    in.expect(':');
    if (typing == ArithForm.Typing.CAST) {
      parser.typeOperands(parser.types());
      in.expect("to");
      return List.of(parser.type());
    }
    Type type = parser.type();
    if (typing == ArithForm.Typing.SELECT) {
      boolean hasConditionType = in.accept(',');
      parser.typeNext(hasConditionType ? type : Types.I1);
      type = hasConditionType ? parser.type() : type;
    }
    parser.typeRest(type);
    return switch (typing) {
      case PAIR -> List.of(type, type);
      case COMPARISON -> List.of(ArithForm.truthLike(type));
      case CARRY -> {
        in.expect(',');
        yield List.of(type, parser.type());
      }
      default -> List.of(type);
    };
  }
}
