package dev.settle.jit.deadness;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A formula that says when a tensor is alive. Within one {@link Deadness}, formulas of the same
 * structure are one object, so {@code equals} takes constant time.
 */
public final class Predicate {
  /** True is the AND of nothing, and false the OR of nothing. */
  enum Kind {
    SYMBOL,
    NOT,
    AND,
    OR,
    /** Its first operand in a loop's first iteration, and then for as long as its second held. */
    RECURRENCE
  }

  static final Comparator<Predicate> BY_AGE = Comparator.comparingInt(Predicate::id);

  /** Parts are shared, so the whole text can be exponentially longer than the graph. */
  private static final int LONGEST_TEXT = 400;

  private final int id;
  private final Kind kind;
  private final List<Predicate> operands;

  /** A symbol's text, or the name of a recurrence's frame. */
  private final String label;

  /** What a symbol stands for. */
  private final Object meaning;

  Predicate(int id, Kind kind, List<Predicate> operands, String label, Object meaning) {
    this.meaning = meaning;
    this.id = id;
    this.kind = kind;
    this.operands = operands;
    this.label = label;
  }

  /** Returns a small number that no other predicate of the same analysis has. */
  public int id() {
    return id;
  }

  /** Returns whether this is the constant true. */
  public boolean isTrue() {
    return kind == Kind.AND && operands.isEmpty();
  }

  Object meaning() {
    return meaning;
  }

  Kind kind() {
    return kind;
  }

  List<Predicate> operands() {
    return operands;
  }

  /** Returns whether {@code part} occurs in this formula, at any depth. */
  boolean contains(Predicate part) {
    // A formula is made after its operands, so no older one can hold the part.
    return partsFrom(part.id).contains(part);
  }

  /** Returns the symbols that occur in this formula, oldest first. */
  List<Predicate> symbols() {
    List<Predicate> symbols = new ArrayList<>(partsFrom(0));
    symbols.removeIf(part -> part.kind != Kind.SYMBOL);
    symbols.sort(BY_AGE);
    return symbols;
  }

  private Set<Predicate> partsFrom(int leastId) {
    Set<Predicate> parts = new HashSet<>();
    Deque<Predicate> pending = new ArrayDeque<>(List.of(this));
    while (!pending.isEmpty()) {
      Predicate part = pending.pop();
      if (part.id >= leastId && parts.add(part)) {
        pending.addAll(part.operands);
      }
    }
    return parts;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other;
  }

  @Override
  public int hashCode() {
    return id;
  }

  /**
   * Returns the formula, as in {@code p & !q}. A long one is cut short and ends in its number, so
   * that different predicates never read the same.
   */
  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    print(text, false);
    return text.length() <= LONGEST_TEXT ? text.toString() : text + "... #" + id;
  }

  /** Every level of the recursion adds to the text, so the limit on that bounds the depth too. */
  private void print(StringBuilder text, boolean isNested) {
    if (text.length() > LONGEST_TEXT) {
      return;
    }
    switch (kind) {
      case SYMBOL -> text.append(label);
      case NOT -> operands.get(0).print(text.append('!'), true);
      case AND -> printList(text, " & ", "true", isNested);
      case OR -> printList(text, " | ", "false", isNested);
      case RECURRENCE -> {
        operands.get(0).print(text.append("loop(").append(label).append(" from "), false);
        operands.get(1).print(text.append(" while "), false);
        text.append(')');
      }
    }
  }

  private void printList(StringBuilder text, String operator, String ifEmpty, boolean isNested) {
    if (operands.isEmpty()) {
      text.append(ifEmpty);
      return;
    }
    boolean hasBrackets = isNested || operands.size() == 1;
    text.append(hasBrackets ? "(" : "");
    for (int i = 0; i < operands.size() && text.length() <= LONGEST_TEXT; i++) {
      operands.get(i).print(text.append(i == 0 ? "" : operator), true);
    }
    text.append(hasBrackets ? ")" : "");
  }
}
