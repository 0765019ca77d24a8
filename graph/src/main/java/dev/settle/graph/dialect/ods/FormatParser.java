package dev.settle.graph.dialect.ods;

import dev.settle.graph.dialect.ods.Element.Argument;
import dev.settle.graph.dialect.ods.Element.Kind;
import dev.settle.graph.dialect.ods.Element.Literal;
import dev.settle.graph.dialect.ods.Element.Space;
import dev.settle.graph.dialect.ods.Element.TypeOf;
import dev.settle.graph.dialect.ods.Element.Variable;
import java.util.ArrayList;
import java.util.List;

/** Parses the text of an assembly format. Bad text throws {@link IllegalArgumentException}. */
final class FormatParser {
  private static final int DEEPEST = 32;

  private final Format format;
  private final String text;
  private int offset;
  private int depth;

  FormatParser(Format format, String text) {
    this.format = format;
    this.text = text;
  }

  List<Element> parse() {
    List<Element> elements = new ArrayList<>();
    while (peek() != -1) {
      elements.add(element());
    }
    return elements;
  }

  private Element element() {
    if (++depth > DEEPEST) {
      throw expected("less nesting");
    }
    Element element =
        switch (peek()) {
          case '`' -> literal(quoted('`'));
          case '(' -> optionalGroup();
          case '$' -> variable(part());
          default -> directive(word());
        };
    depth--;
    return element;
  }

  private static Element literal(String text) {
    if (text.equals("\\n")) {
      return new Space("\n");
    }
    return text.isBlank() ? new Space(text) : new Literal(text);
  }

  private Variable variable(Part part) {
    if (part.kind == Kind.RESULT || part.kind == Kind.ALL_RESULTS) {
      throw expected("type(...) around a result");
    }
    format.named.set(part.index);
    return new Variable(part, false);
  }

  private Element directive(String name) {
    return switch (name) {
      case "attr-dict" -> new Element.Dictionary(false);
      case "attr-dict-with-keyword" -> new Element.Dictionary(true);
      case "prop-dict" -> {
        format.hasProperties = true;
        yield new Element.Properties();
      }
      case "type" -> {
        expect('(');
        TypeOf type = new TypeOf(typed(part()));
        expect(')');
        yield type;
      }
      case "functional-type" -> functionalType();
      case "qualified" -> {
        expect('(');
        Element inner = element();
        expect(')');
        yield inner instanceof Variable variable ? new Variable(variable.part(), true) : inner;
      }
      case "custom" -> custom();
      case "oilist" -> clauses();
      default -> variable(all(name));
    };
  }

  private Element functionalType() {
    expect('(');
    Part inputs = typed(part());
    expect(',');
    Part results = typed(part());
    expect(')');
    return new Element.FunctionalType(inputs, results);
  }

  private Part typed(Part part) {
    if (!part.hasTypes()) {
      throw expected("an operand or a result");
    }
    format.typed.set(part.index);
    for (Part member : format.members(part)) {
      format.typed.set(member.index);
    }
    return part;
  }

  private Part part() {
    return accept('$') ? format.part(word()) : all(word());
  }

  private Part all(String keyword) {
    return switch (keyword) {
      case "operands" -> format.allOperands;
      case "results" -> format.allResults;
      case "regions" -> format.allRegions;
      case "successors" -> format.allSuccessors;
      default -> throw new IllegalArgumentException("there is no directive '" + keyword + "'");
    };
  }

  private Element custom() {
    expect('<');
    String name = word();
    expect('>');
    expect('(');
    List<Argument> arguments = new ArrayList<>();
    while (!accept(')')) {
      arguments.add(argument());
      accept(',');
    }
    Element.Custom custom = new Element.Custom(name, arguments);
    format.directives.add(custom);
    return custom;
  }

  private Argument argument() {
    if (peek() == '"') {
      return new Argument(format.add(Kind.STRING, quoted('"'), null, null), false, true);
    }
    boolean isReference = text.startsWith("ref", offset);
    if (isReference) {
      word();
      expect('(');
    }
    Element element = element();
    if (isReference) {
      expect(')');
    }
    if (element instanceof Variable variable) {
      return new Argument(variable.part(), false, isReference);
    }
    if (element instanceof TypeOf type) {
      return new Argument(type.part(), true, isReference);
    }
    if (element instanceof Element.Dictionary || element instanceof Element.Properties) {
      return new Argument(format.add(Kind.DICTIONARY, "attr-dict", null, null), false, isReference);
    }
    throw expected("an argument of a directive");
  }

  // The first call of a record's own equals would add a tenth to the time that a short run takes.
  @SuppressWarnings("ReferenceEquality")
  private Element optionalGroup() {
    List<Element> anchors = new ArrayList<>();
    List<Element> then = branch(anchors);
    boolean isInverted = anchors.isEmpty();
    List<Element> otherwise = accept(':') ? branch(anchors) : new ArrayList<>();
    expect('?');
    if (anchors.size() != 1) {
      throw expected("one anchor in the optional group");
    }
    Element anchor = anchors.get(0);
    Element.OptionalGroup group = new Element.OptionalGroup(then, otherwise, anchor, isInverted);
    if (group.opener() != anchor) {
      hideUnit(isInverted ? otherwise : then, anchor);
    }
    return group;
  }

  private List<Element> branch(List<Element> anchors) {
    List<Element> elements = new ArrayList<>();
    expect('(');
    while (!accept(')')) {
      Element element = element();
      elements.add(element);
      if (accept('^')) {
        anchors.add(element);
      }
    }
    return elements;
  }

  @SuppressWarnings("ReferenceEquality")
  private static void hideUnit(List<Element> elements, Element element) {
    if (element instanceof Variable variable && variable.part().isUnit()) {
      elements.replaceAll(each -> each == element ? new Element.Flag(variable.part()) : each);
    }
  }

  private Element clauses() {
    List<List<Element>> clauses = new ArrayList<>();
    expect('(');
    do {
      List<Element> clause = new ArrayList<>();
      while (peek() != '|' && peek() != ')') {
        clause.add(element());
      }
      if (clause.isEmpty() || !(clause.get(0) instanceof Literal)) {
        throw expected("a literal at the start of each clause");
      }
      if (clause.size() == 2) {
        hideUnit(clause, clause.get(1));
      }
      clauses.add(clause);
    } while (accept('|'));
    expect(')');
    return new Element.Clauses(clauses);
  }

  private String quoted(char quote) {
    int end = offset + 1;
    while (end < text.length() && text.charAt(end) != quote) {
      end += quote == '"' && text.charAt(end) == '\\' ? 2 : 1;
    }
    if (end >= text.length()) {
      throw expected("a closing " + quote);
    }
    String inner = text.substring(offset + 1, end);
    offset = end + 1;
    return inner;
  }

  private String word() {
    peek();
    int start = offset;
    while (offset < text.length() && isWordPart(text.charAt(offset))) {
      offset++;
    }
    if (offset == start) {
      throw expected("a name");
    }
    return text.substring(start, offset);
  }

  private static boolean isWordPart(char c) {
    return Character.isLetterOrDigit(c) || c == '_' || c == '-';
  }

  private int peek() {
    while (offset < text.length() && text.charAt(offset) == ' ') {
      offset++;
    }
    return offset < text.length() ? text.charAt(offset) : -1;
  }

  private boolean accept(char symbol) {
    boolean isNext = peek() == symbol;
    offset += isNext ? 1 : 0;
    return isNext;
  }

  private void expect(char symbol) {
    if (!accept(symbol)) {
      throw expected("'" + symbol + "'");
    }
  }

  private IllegalArgumentException expected(String what) {
    return new IllegalArgumentException("expected " + what + " at character " + (offset + 1));
  }
}
