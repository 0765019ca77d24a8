package dev.settle.graph.dialect.ods;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.InputException;
import dev.settle.graph.Op;
import dev.settle.graph.Region;
import dev.settle.graph.Trait;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.ods.AttributeDefinition.Presence;
import dev.settle.graph.dialect.ods.Element.Kind;
import dev.settle.graph.mlir.syntax.OpPrinter;
import dev.settle.graph.verify.Violation;
import java.util.List;
import java.util.Optional;

/**
 * Prints one op by its format. A first pass prints nothing: it notes what the text would say, and
 * gives up if that is not all of the op.
 */
final class FormatPrinter {
  private final PrintedSlots slots;
  private final OpDefinition definition;
  private final OpPrinter out;
  private boolean isTrial = true;
  private boolean hasDictionary;

  // Blanks go where MLIR puts them.
  private boolean wantsBlank = true;
  private boolean afterPunctuation;
  private boolean isJoined;

  private FormatPrinter(PrintedSlots slots, OpPrinter out) {
    this.slots = slots;
    this.definition = slots.format.definition;
    this.out = out;
  }

  /** Prints the op from its name on, or prints nothing and returns false. */
  static boolean print(OdsDialect dialect, Format format, OpPrinter out, Op op) {
    FormatPrinter printer;
    try {
      PrintedSlots slots = new PrintedSlots(dialect, format, op);
      printer = new FormatPrinter(slots, out);
      if (!printer.print(format.elements, false)
          || !slots.isAllSaid()
          || !(printer.hasDictionary || slots.unsaid().isEmpty())) {
        return false;
      }
    } catch (Violation | InputException unfit) {
      return false;
    }
    printer.isTrial = false;
    out.add(dialect.printedName(op));
    return printer.print(format.elements, false);
  }

  /** Prints elements, of which the first opens an optional group if {@code isOptional}. */
  private boolean print(List<Element> elements, boolean isOptional) {
    boolean opens = isOptional;
    for (int i = 0; i < elements.size(); i++) {
      Element element = elements.get(i);
      if (element instanceof Element.Variable variable) {
        if ((opens && !slots.isPresent(variable.part())) || !variable(variable, opens)) {
          return false;
        }
      } else if (!print(element)) {
        return false;
      }
      opens &= element instanceof Element.Space;
    }
    return true;
  }

  private boolean print(Element element) {
    if (element instanceof Element.Literal literal) {
      literal(literal.text());
    } else if (element instanceof Element.TypeOf type) {
      return types(slots.get(type.part()));
    } else if (element instanceof Element.Dictionary dictionary) {
      dictionary(dictionary.hasKeyword());
    } else if (element instanceof Element.OptionalGroup group) {
      boolean isThen = isPresent(group.anchor()) != group.isInverted();
      return print(isThen ? group.then() : group.otherwise(), isThen);
    } else if (element instanceof Element.FunctionalType function) {
      slots.sayTypes(function.inputs());
      slots.sayTypes(function.results());
      if (start()) {
        out.signature(slots.get(function.inputs()).values, slots.get(function.results()).values);
      }
    } else if (element instanceof Element.Space space) {
      space(space.text());
    } else if (element instanceof Element.Flag flag) {
      slots.say(flag.part());
    } else if (element instanceof Element.Custom custom) {
      return custom(custom);
    } else if (element instanceof Element.Clauses clauses) {
      for (List<Element> clause : clauses.clauses()) {
        if (clause.stream().anyMatch(this::isPresent) && !print(clause, false)) {
          return false;
        }
      }
    } else if (!isTrial && !slots.unsaid(true).isEmpty()) {
      out.add(" <").add(slots.unsaid(true)).add(">");
    }
    return true;
  }

  /** An attribute that its syntax cannot say counts as absent, and stays in the dictionary. */
  private boolean isPresent(Element element) {
    if (element instanceof Element.Variable variable) {
      return isSayable(variable.part());
    }
    if (element instanceof Element.Flag flag) {
      return isSayable(flag.part());
    }
    if (element instanceof Element.TypeOf type) {
      return !slots.get(type.part()).values.isEmpty();
    }
    if (element instanceof Element.FunctionalType function) {
      return !slots.get(function.inputs()).values.isEmpty();
    }
    if (element instanceof Element.OptionalGroup group) {
      return isPresent(group.anchor());
    }
    return element instanceof Element.Custom custom
        && custom.arguments().stream()
            .anyMatch(argument -> !argument.isReference() && slots.isPresent(argument.part()));
  }

  private boolean isSayable(Part part) {
    return slots.isPresent(part)
        && !definition.fact("print-in-dictionary").orElse("").equals(part.name)
        && (part.kind != Kind.ATTRIBUTE
            || AttributeSyntax.spell(part.attribute(), slots.get(part).attribute().orElseThrow())
                .isPresent());
  }

  private boolean variable(Element.Variable variable, boolean opens) {
    Part part = variable.part();
    PartSlot slot = slots.get(part);
    slots.say(part);
    if (part.kind == Kind.ATTRIBUTE) {
      return attribute(slot, variable.isQualified() || opens);
    }
    if (!slot.regions.stream().allMatch(this::canPrint)) {
      return false;
    }
    if ((slot.size() > 0 || !slot.innerSizes.isEmpty()) && start()) {
      switch (part.kind) {
        case REGION, ALL_REGIONS -> out.commas(slot.regions, this::region);
        case SUCCESSOR, ALL_SUCCESSORS -> out.commas(slot.successors, out::label);
        default -> {
          if (part.group.sizes().isEmpty()) {
            out.values(slot.values);
          } else {
            out.commas(slot.groups(), inner -> out.add("(").values(inner).add(")"));
          }
        }
      }
    }
    return true;
  }

  /** MLIR reads an attribute that may be absent only with its prefix. */
  private boolean attribute(PartSlot slot, boolean inFull) {
    AttributeDefinition attribute = slot.part.attribute();
    Optional<Attribute> value = slot.attribute();
    if (value.isEmpty()) {
      return attribute.presence() == Presence.OPTIONAL && !isInGroup(slot.part);
    }
    boolean mayBeAbsent = attribute.presence() == Presence.OPTIONAL && !isInGroup(slot.part);
    Optional<String> text =
        inFull || mayBeAbsent
            ? AttributeSyntax.spellInFull(attribute, value.get())
            : AttributeSyntax.spell(attribute, value.get());
    if (text.isEmpty()) {
      return false;
    }
    // A keyword must not run into the word before it, though the format asks for no blank.
    wantsBlank |= isJoined && Character.isLetterOrDigit(text.get().charAt(0));
    if (start()) {
      out.add(text.get());
    }
    return true;
  }

  private boolean isInGroup(Part part) {
    for (Element element : slots.format.elements) {
      if (element instanceof Element.Variable variable && variable.part().equals(part)) {
        return false;
      }
    }
    return true;
  }

  /** A reader adds a block or a terminator to a region that should have one and does not. */
  private boolean canPrint(Region region) {
    if (definition.implicitTerminator().isPresent()) {
      return region.blocks().size() == 1
          && region.entry().last().filter(last -> last.has(Trait.TERMINATOR)).isPresent();
    }
    return !region.isEmpty() || !definition.has("SingleBlock");
  }

  private void region(Region region) {
    Optional<String> terminator = definition.implicitTerminator();
    if (!definition.has("SingleBlock") || !region.entry().arguments().isEmpty()) {
      out.region(region);
    } else if (terminator.isPresent() && region.entry().last().orElseThrow().is(terminator.get())) {
      out.bodyWithImpliedEnd(region);
    } else {
      out.body(region);
    }
  }

  private boolean types(PartSlot slot) {
    slots.sayTypes(slot.part);
    List<Value> values = slot.values;
    if (!slot.part.group.sizes().isEmpty()) {
      if (start()) {
        out.commas(slot.groups(), inner -> out.add("(").typesOf(inner).add(")"));
      }
      return true;
    }
    if (!values.isEmpty() && start()) {
      out.typesOf(values);
    }
    // MLIR reads no empty list of types.
    return !values.isEmpty() || slot.part.group.arity() == Group.Arity.OPTIONAL;
  }

  private boolean custom(Element.Custom custom) {
    for (Element.Argument argument : custom.arguments()) {
      if (argument.isType() && !argument.isReference()) {
        slots.sayTypes(argument.part());
      } else if (!argument.isReference()) {
        slots.say(argument.part());
        hasDictionary |= argument.part().kind == Kind.DICTIONARY;
      }
    }
    Directive directive = slots.directive(custom);
    List<Slot> arguments = slots.arguments(custom);
    Optional<String> text = out.rehearse(() -> directive.print(out, arguments));
    if (!isTrial && !text.orElseThrow().isEmpty()) {
      wantsBlank &= !Character.isWhitespace(text.get().charAt(0));
      afterPunctuation |= Character.isWhitespace(text.get().charAt(0));
      start();
      directive.print(out, arguments);
    }
    return text.isPresent();
  }

  private void dictionary(boolean hasKeyword) {
    hasDictionary = true;
    Attributes rest = isTrial ? Attributes.EMPTY : slots.unsaid();
    if (!rest.isEmpty()) {
      out.add(hasKeyword ? " attributes" : "").dictionary(rest);
      wantsBlank = true;
      afterPunctuation = false;
    }
  }

  private void literal(String text) {
    if (isTrial) {
      return;
    }
    char first = text.charAt(0);
    String attached = afterPunctuation ? ">)}]," : "<>(){}[],";
    if (wantsBlank && (text.length() > 1 || attached.indexOf(first) < 0)) {
      out.add(" ");
    }
    out.add(text);
    isJoined = false;
    wantsBlank = text.length() > 1 || "<({[".indexOf(first) < 0;
    afterPunctuation = first != '_' && !Character.isLetter(first);
  }

  private void space(String text) {
    if (isTrial) {
      return;
    }
    if (text.equals("\n")) {
      out.newLine();
    } else {
      out.add(text);
    }
    wantsBlank = false;
    afterPunctuation = true;
    isJoined = text.isEmpty();
  }

  /** Starts an element that is no literal. Returns false in the pass that prints nothing. */
  private boolean start() {
    if (!isTrial) {
      out.add(wantsBlank || !afterPunctuation ? " " : "");
      isJoined = false;
      wantsBlank = true;
      afterPunctuation = false;
    }
    return !isTrial;
  }
}
