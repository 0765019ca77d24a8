package dev.settle.graph.dialect.ods;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Text;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.fold.Scalars;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.Tokens;
import java.util.Optional;
import java.util.StringJoiner;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;
import org.jspecify.annotations.Nullable;

/** Reads and spells an attribute as a format has it, without what its definition fixes. */
final class AttributeSyntax {
  private static final String OPENERS = "<([{";

  private AttributeSyntax() {}

  /** Returns whether the attribute's text is next. */
  static boolean isNext(OpParser parser, AttributeDefinition attribute) {
    Tokens in = parser.tokens();
    int next = in.peek();
    return switch (attribute.syntax()) {
      case ANY, UNKNOWN -> parser.isAtAttribute();
      case UNIT -> in.isAt("unit");
      case NUMBER -> next == '-' || Character.isDigit(next) || isAtTruth(in) || next == '#';
      case STRING -> next == '"' || next == '#';
      case NAME, SYMBOL -> next == '@';
      case TYPE -> parser.isAtType();
      case LIST -> next == '[' || next == '#';
      case DICTIONARY -> parser.isAtBrace() || next == '#';
      case ARRAY -> next == '[' || next == '#' || in.isAt("array");
      case ENUM -> cases(attribute).isNext(in);
      case NAMED_ENUM -> in.isAt(attribute.prefix());
      case KEYWORD -> next == '#' || cases(attribute).isNext(in);
      case BODY -> next == '#' || next == '<';
    };
  }

  private static boolean isAtTruth(Tokens in) {
    return in.isAt("true") || in.isAt("false");
  }

  private static Enumeration cases(AttributeDefinition attribute) {
    return attribute.cases().orElseThrow();
  }

  /** Reads the attribute. An alias, or the attribute in full, may stand for it. */
  static Attribute read(OpParser parser, AttributeDefinition attribute) {
    Tokens in = parser.tokens();
    if (in.peek() == '#') {
      return parser.attribute();
    }
    return switch (attribute.syntax()) {
      case ANY -> parser.attribute();
      case UNIT -> whole(parser, attribute, "'unit'");
      case LIST -> whole(parser, attribute, "'['");
      case DICTIONARY -> whole(parser, attribute, "'{'");
      case NUMBER -> number(parser, TypeRules.named(attribute.type()));
      case STRING -> parser.text();
      case NAME -> Text.of(parser.symbolName());
      case SYMBOL -> parser.symbol();
      case TYPE -> new Attribute.OfType(parser.type());
      case ARRAY ->
          in.isAt("array") ? parser.attribute() : array(parser, TypeRules.named(attribute.type()));
      case ENUM -> {
        Enumeration cases = cases(attribute);
        yield integer(
            attribute, attribute.isProperty() ? cases.read(parser) : cases.readOne(parser));
      }
      case NAMED_ENUM -> {
        in.expect(attribute.prefix());
        in.expect('<');
        long number = cases(attribute).read(parser);
        in.expect('>');
        yield integer(attribute, number);
      }
      case KEYWORD -> {
        String keyword = cases(attribute).keyword(cases(attribute).read(parser)).orElseThrow();
        yield new Attribute.Opaque(opened(attribute.prefix()) + " " + keyword + ">");
      }
      case BODY -> parser.attributeAfter(attribute.prefix());
      case UNKNOWN ->
          throw parser.error("the parser of '" + attribute.name() + "' is written in C++");
    };
  }

  private static Attribute whole(OpParser parser, AttributeDefinition attribute, String start) {
    if (!isNext(parser, attribute)) {
      throw parser.tokens().expected(start);
    }
    return parser.attribute();
  }

  private static Attribute integer(AttributeDefinition attribute, long number) {
    return Attribute.of(number, TypeRules.named(attribute.type()));
  }

  private static Attribute number(OpParser parser, Type type) {
    boolean isTruth = type.equals(Types.I1) && isAtTruth(parser.tokens());
    return isTruth ? parser.attribute() : parser.number(type);
  }

  private static Attribute array(OpParser parser, Type element) {
    Tokens in = parser.tokens();
    boolean ofIntegers = element instanceof Type.Int && !element.equals(Types.I1);
    LongArrayList integers = new LongArrayList();
    StringJoiner others = new StringJoiner(", ", ": ", "").setEmptyValue("");
    for (boolean more = in.opens('[', ']'); more; more = in.continues(']')) {
      if (ofIntegers) {
        integers.add(parser.integer(element).longValue());
      } else {
        others.add(Scalars.literal(number(parser, element)));
      }
    }
    return ofIntegers
        ? new Attribute.IntArray(element, integers.toImmutable())
        : new Attribute.Opaque("array<" + element + others + ">");
  }

  /** Turns {@code #gpu.dim} into {@code #gpu<dim}, as MLIR writes it if no {@code <} follows. */
  private static String opened(String prefix) {
    int dot = prefix.indexOf('.');
    return prefix.substring(0, dot) + "<" + prefix.substring(dot + 1);
  }

  /** Returns the text that {@link #read} reads as {@code value}, if there is one. */
  static Optional<String> spell(AttributeDefinition attribute, Attribute value) {
    return Optional.ofNullable(text(attribute, value));
  }

  /** As {@link #spell}, but keeps the prefix, as {@code qualified(...)} does. */
  static Optional<String> spellInFull(AttributeDefinition attribute, Attribute value) {
    Optional<String> stripped = spell(attribute, value);
    return switch (attribute.syntax()) {
      case ARRAY, KEYWORD, BODY -> stripped.map(unused -> value.toString());
      default -> stripped;
    };
  }

  private static @Nullable String text(AttributeDefinition attribute, Attribute value) {
    return switch (attribute.syntax()) {
      case ANY -> value.toString();
      case UNIT -> textIf(value instanceof Attribute.Unit, value);
      case STRING -> textIf(value instanceof Text, value);
      case SYMBOL -> textIf(value instanceof Attribute.Symbol, value);
      case TYPE -> textIf(value instanceof Attribute.OfType, value);
      case LIST -> textIf(value instanceof Attribute.Array, value);
      case DICTIONARY -> textIf(value instanceof Attributes, value);
      case NAME ->
          value instanceof Text name && Text.of(name.text()).equals(name)
              ? new Attribute.Symbol(name.text()).toString()
              : null;
      case NUMBER -> isNumber(attribute, value) ? Scalars.literal(value) : null;
      case ARRAY -> arrayText(attribute, value.toString());
      case ENUM, NAMED_ENUM -> enumText(attribute, value);
      case KEYWORD -> {
        String keyword = inside(value.toString(), opened(attribute.prefix()) + " ");
        yield keyword != null && cases(attribute).number(keyword).isPresent() ? keyword : null;
      }
      case BODY -> bodyText(attribute.prefix(), value.toString());
      case UNKNOWN -> null;
    };
  }

  private static @Nullable String textIf(boolean fits, Attribute value) {
    return fits ? value.toString() : null;
  }

  private static boolean isNumber(AttributeDefinition attribute, Attribute value) {
    return !(value instanceof Attribute.Dense)
        && value.valueType().map(Type::toString).orElse("").equals(attribute.type());
  }

  private static @Nullable String arrayText(AttributeDefinition attribute, String text) {
    if (text.equals("array<" + attribute.type() + ">")) {
      return "[]";
    }
    String elements = inside(text, "array<" + attribute.type() + ": ");
    return elements == null ? null : "[" + elements + "]";
  }

  private static @Nullable String enumText(AttributeDefinition attribute, Attribute value) {
    if (!(value instanceof Attribute.Int integer) || !isNumber(attribute, value)) {
      return null;
    }
    long number = integer.value().longValue();
    if (!attribute.isProperty()) {
      return cases(attribute).token(number).orElse(null);
    }
    String keyword = cases(attribute).keyword(number).orElse(null);
    boolean isNamed = keyword != null && !attribute.prefix().isEmpty();
    return isNamed ? attribute.prefix() + "<" + keyword + ">" : keyword;
  }

  private static @Nullable String bodyText(String prefix, String text) {
    if (text.startsWith(prefix) && text.startsWith("<", prefix.length()) && text.endsWith(">")) {
      return text.substring(prefix.length());
    }
    String body = inside(text, opened(prefix));
    body = body == null ? "" : body.strip();
    return !body.isEmpty() && OPENERS.indexOf(body.charAt(0)) >= 0 ? body : null;
  }

  /** Returns what stands between {@code head} and the final {@code >}. */
  private static @Nullable String inside(String text, String head) {
    return text.startsWith(head) && text.endsWith(">")
        ? text.substring(head.length(), text.length() - 1)
        : null;
  }
}
