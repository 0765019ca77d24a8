package dev.settle.graph.mlir;

import dev.settle.graph.Attribute;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.mlir.ArithForm.Option;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/** Reads the custom forms of the {@code arith} dialect. */
final class ArithReader {
  private ArithReader() {}

  /** Reads what follows the op's name. Returns false if the op has no custom form. */
  static boolean read(Parser parser, Draft op) {
    if (op.name.equals("arith.constant")) {
      constant(parser, op);
      return true;
    }
    Optional<ArithForm> form = ArithForm.of(op.name);
    if (form.isPresent()) {
      read(parser, op, form.get());
    }
    return form.isPresent();
  }

  private static void constant(Parser parser, Draft op) {
    parser.dictionary(op);
    int start = parser.in.next();
    Attribute value = parser.attributes.attribute();
    Optional<Type> type = value.valueType().or(() -> parser.attributes.typeOfOpaque(value));
    op.set("value", value);
    op.resultTypes =
        List.of(type.orElseThrow(() -> parser.in.source.expected(start, "a constant with a type")));
  }

  private static void read(Parser parser, Draft op, ArithForm form) {
    Scanner in = parser.in;
    if (!form.predicates().isEmpty()) {
      op.set(ArithForm.PREDICATE, Attribute.of(choice(in, form.predicates()), Types.I64));
      in.expect(',');
    }
    parser.operand(op);
    for (int i = 1; i < form.operands(); i++) {
      in.expect(',');
      parser.operand(op);
    }
    if (Source.isWordStart(in.peek())) {
      options(in, op, form);
    }
    parser.dictionary(op);
    op.resultTypes = types(parser, op, form.typing());
  }

  private static int choice(Scanner in, List<String> keywords) {
    int start = in.next();
    int choice = keywords.indexOf(in.wordOrString("a keyword"));
    if (choice < 0) {
      throw in.source.expected(start, "one of " + String.join(", ", keywords));
    }
    return choice;
  }

  private static void options(Scanner in, Draft op, ArithForm form) {
    for (Option option : Option.values()) {
      if (!form.options().contains(option)) {
        continue;
      }
      if (option == Option.ROUNDING) {
        if (!in.isAt(Option.FASTMATH.keyword)) {
          op.set(option.attribute, Attribute.of(choice(in, ArithForm.ROUNDING_MODES), Types.I32));
        }
      } else if (in.accept(option.keyword)) {
        op.set(
            option.attribute, option == Option.EXACT ? Attribute.Unit.PRESENT : flags(in, option));
      }
    }
  }

  private static Attribute flags(Scanner in, Option option) {
    StringJoiner text = new StringJoiner(", ", ArithForm.FLAGS_PREFIX + option.keyword + "<", ">");
    in.expect('<');
    do {
      text.add(in.word("a flag"));
    } while (in.continues('>'));
    return new Attribute.Opaque(text.toString());
  }

  /** Types the operands, and returns the types of the results. */
  private static List<Type> types(Parser parser, Draft op, ArithForm.Typing typing) {
    Scanner in = parser.in;
    in.expect(':');
    if (typing == ArithForm.Typing.CAST) {
      parser.typeOperands(op, parser.types.list());
      in.expect("to");
      return List.of(parser.types.type());
    }
    Type type = parser.types.type();
    if (typing == ArithForm.Typing.SELECT) {
      boolean hasConditionType = in.accept(',');
      op.operandTypes.add(hasConditionType ? type : Types.I1);
      type = hasConditionType ? parser.types.type() : type;
    }
    op.typeRest(type);
    return switch (typing) {
      case PAIR -> List.of(type, type);
      case COMPARISON -> List.of(ArithForm.truthLike(type));
      case CARRY -> {
        in.expect(',');
        yield List.of(type, parser.types.type());
      }
      default -> List.of(type);
    };
  }
}
