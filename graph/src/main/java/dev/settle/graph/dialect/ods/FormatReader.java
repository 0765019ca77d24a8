package dev.settle.graph.dialect.ods;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.InputException;
import dev.settle.graph.Type;
import dev.settle.graph.dialect.ods.Element.Kind;
import dev.settle.graph.mlir.syntax.OpParser;
import dev.settle.graph.mlir.syntax.Tokens;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Reads one op by its format. {@link Assembler} then puts its parts in order. */
final class FormatReader extends Slots {
  private final OpParser parser;
  private final Tokens in;
  private int regionCount;
  private int successorCount;

  FormatReader(OdsDialect dialect, Format format, OpParser parser) {
    super(dialect, format);
    this.parser = parser;
    this.in = parser.tokens();
  }

  /** Reads the format's elements, or those that are left of them, and completes the op. */
  void read(List<Element> rest) {
    read(rest, false);
    new Assembler(this).assemble();
  }

  /** Where {@code isChosen}, a group or a clause is known to be there, and so is all within it. */
  private void read(List<Element> elements, boolean isChosen) {
    for (int i = 0; i < elements.size(); i++) {
      read(elements.get(i), isChosen);
    }
  }

  private void read(Element element, boolean isChosen) {
    if (element instanceof Element.Literal literal) {
      in.expect(literal.text());
    } else if (element instanceof Element.Variable variable) {
      variable(get(variable.part()), isChosen);
    } else if (element instanceof Element.TypeOf type) {
      types(get(type.part()));
    } else if (element instanceof Element.Dictionary dictionary) {
      if (dictionary.hasKeyword()) {
        parser.keywordDictionary();
      } else {
        parser.dictionary();
      }
    } else if (element instanceof Element.OptionalGroup group) {
      read(isNext(group.opener()) ? group.then() : group.otherwise(), true);
    } else if (element instanceof Element.FunctionalType function) {
      Type.Signature signature = parser.functionType();
      get(function.inputs()).addTypes(signature.inputs().castToList());
      get(function.results()).addTypes(signature.results().castToList());
    } else if (element instanceof Element.Custom custom) {
      directive(custom).parse(parser, arguments(custom));
    } else if (element instanceof Element.Flag flag) {
      get(flag.part()).set(Attribute.Unit.PRESENT);
    } else if (element instanceof Element.Clauses clauses) {
      clauses(clauses.clauses());
    } else if (element instanceof Element.Properties && in.accept('<')) {
      if (!parser.isAtBrace()) {
        throw in.expected("'{'");
      }
      parser.dictionary();
      in.expect('>');
    }
  }

  private boolean isNext(Element opener) {
    if (opener instanceof Element.Literal literal) {
      return literal.text().equals("{") ? parser.isAtBrace() : in.isAt(literal.text());
    }
    if (opener instanceof Element.Variable variable) {
      return isNext(variable.part());
    }
    if (opener instanceof Element.TypeOf type) {
      return isAtType(type.part());
    }
    return !(opener instanceof Element.Custom custom) || directive(custom).isNext(parser);
  }

  private boolean isNext(Part part) {
    return switch (part.kind) {
      case ATTRIBUTE -> AttributeSyntax.isNext(parser, part.attribute());
      case REGION, ALL_REGIONS -> parser.isAtBrace();
      case SUCCESSOR, ALL_SUCCESSORS -> in.peek() == '^';
      default -> in.peek() == (part.group.sizes().isEmpty() ? '%' : '(');
    };
  }

  private void clauses(List<List<Element>> clauses) {
    BitSet seen = new BitSet();
    int next = 0;
    while (next < clauses.size()) {
      if (!isNext(clauses.get(next).get(0))) {
        next++;
      } else if (seen.get(next)) {
        throw error("a clause is given twice");
      } else {
        seen.set(next);
        read(clauses.get(next), true);
        next = 0;
      }
    }
  }

  private void variable(PartSlot slot, boolean isChosen) {
    Part part = slot.part;
    if (part.kind == Kind.ATTRIBUTE) {
      boolean isOptional = part.attribute().presence() == AttributeDefinition.Presence.OPTIONAL;
      if (isChosen || !isOptional || isNext(part)) {
        attribute(slot);
      }
      return;
    }
    boolean more = part.group.isSingle() || isNext(part);
    for (; more; more = part.group.arity() == Group.Arity.VARIADIC && in.accept(',')) {
      switch (part.kind) {
        case REGION, ALL_REGIONS -> slot.readRegion(List.of());
        case SUCCESSOR, ALL_SUCCESSORS -> slot.readSuccessor();
        default -> operand(slot);
      }
    }
  }

  private void attribute(PartSlot slot) {
    AttributeDefinition attribute = slot.part.attribute();
    if (attribute.syntax() == AttributeDefinition.Syntax.ANY
        && format.typeRules.readsTypeOf(slot.part)) {
      slot.addType(parser.constant(attribute.name()));
    } else {
      slot.set(AttributeSyntax.read(parser, attribute));
    }
  }

  private void operand(PartSlot slot) {
    if (slot.part.group.sizes().isEmpty()) {
      slot.add(parser.reference());
      return;
    }
    List<OpParser.Reference> inner = new ArrayList<>();
    for (boolean more = in.opens('(', ')'); more; more = in.continues(')')) {
      inner.add(parser.reference());
    }
    slot.addGroup(inner);
  }

  private void types(PartSlot slot) {
    Group group = slot.part.group;
    boolean more = group.isSingle() || isAtType(slot.part);
    if (!more) {
      slot.addTypes(List.of());
    }
    for (; more; more = group.arity() == Group.Arity.VARIADIC && in.accept(',')) {
      if (group.sizes().isEmpty()) {
        slot.addType(type(group));
      } else {
        for (boolean inner = in.opens('(', ')'); inner; inner = in.continues(')')) {
          slot.addType(type(group));
        }
      }
    }
  }

  private boolean isAtType(Part part) {
    return parser.isAtType() || isAtStrippedType(part.group);
  }

  private boolean isAtStrippedType(Group group) {
    return !group.prefix().isEmpty() && in.peek() == '<';
  }

  private Type type(Group group) {
    return isAtStrippedType(group) ? parser.typeAfter(group.prefix()) : parser.type();
  }

  @Override
  Attributes attributes() {
    return parser.attributes();
  }

  @Override
  OpParser parser() {
    return parser;
  }

  @Override
  int nextPosition(Kind kind) {
    return kind == Kind.REGION ? regionCount++ : successorCount++;
  }

  @Override
  public InputException error(String problem) {
    return parser.error(problem);
  }
}
