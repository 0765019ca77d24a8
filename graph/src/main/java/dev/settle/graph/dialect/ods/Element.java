package dev.settle.graph.dialect.ods;

import java.util.List;

/** One element of an assembly format. */
sealed interface Element {
  /** What a {@link Part} is. Those that start with {@code ALL} stand for every group of a kind. */
  enum Kind {
    OPERAND,
    RESULT,
    ATTRIBUTE,
    REGION,
    SUCCESSOR,
    ALL_OPERANDS,
    ALL_RESULTS,
    ALL_REGIONS,
    ALL_SUCCESSORS,
    DICTIONARY,
    STRING
  }

  /** A keyword or punctuation. */
  record Literal(String text) implements Element {}

  /** What is printed in place of the usual blank: nothing, a blank or a new line. */
  record Space(String text) implements Element {}

  /** A part of the op, such as {@code $lhs}. */
  record Variable(Part part, boolean isQualified) implements Element {}

  /** {@code type(...)}. */
  record TypeOf(Part part) implements Element {}

  /** {@code functional-type(..., ...)}. */
  record FunctionalType(Part inputs, Part results) implements Element {}

  /** {@code attr-dict} or {@code attr-dict-with-keyword}. */
  record Dictionary(boolean hasKeyword) implements Element {}

  /** {@code prop-dict}. */
  record Properties() implements Element {}

  /** {@code custom<name>(...)}. */
  record Custom(String name, List<Argument> arguments) implements Element {
    /** Returns whether both name one directive, and give it the same kinds of argument. */
    boolean isLike(Custom other) {
      return name.equals(other.name) && signature().equals(other.signature());
    }

    private List<List<Object>> signature() {
      return arguments.stream().map(Argument::signature).toList();
    }
  }

  /** An argument of a directive. A reference was read earlier, and the directive only looks. */
  record Argument(Part part, boolean isType, boolean isReference) {
    private List<Object> signature() {
      boolean isAttribute = part.kind == Kind.ATTRIBUTE;
      // The type of an operand and that of a result are the same to a directive.
      Object kind = isType ? "type" : part.kind;
      return List.of(
          kind, isReference, isAttribute ? part.attribute().syntax() : part.group.arity());
    }
  }

  /**
   * {@code (...)?} or {@code (...) : (...)?}.
   *
   * @param isInverted whether the anchor is among the elements {@code otherwise}
   */
  record OptionalGroup(
      List<Element> then, List<Element> otherwise, Element anchor, boolean isInverted)
      implements Element {
    /** Returns the element that tells a reader whether the group is there. */
    Element opener() {
      for (Element element : then) {
        if (!(element instanceof Space)) {
          return element;
        }
      }
      throw new IllegalArgumentException("an optional group is empty");
    }
  }

  /** {@code oilist(...)}: clauses in any order, each of which starts with a literal. */
  record Clauses(List<List<Element>> clauses) implements Element {}

  /** A unit attribute that has no text, since its group or clause shows that it is there. */
  record Flag(Part part) implements Element {}
}
