package dev.settle.graph.mlir.parse;

import dev.settle.graph.Attribute;
import dev.settle.graph.Text;
import dev.settle.graph.mlir.text.Grammar;
import java.util.ArrayList;
import java.util.List;

/**
 * The bracketed body of a type or attribute that Settle does not interpret. It is copied as text,
 * with aliases spelled out and the functions that it names noted.
 */
final class Verbatim {
  private static final String OPENERS = "<([{";
  private static final String CLOSERS = ">)]}";

  private final Scanner in;
  private final Aliases aliases;
  private final Nesting nesting;
  private final boolean tidy;
  private final StringBuilder text;
  private final StringBuilder awaited = new StringBuilder();
  private final List<Attribute.Symbol> symbols = new ArrayList<>(0);

  /**
   * Prepares for the body that follows {@code head}. Its blanks are tidied where they are known to
   * mean nothing, so that two spellings of a type are equal.
   */
  Verbatim(String head, boolean tidy, Scanner in, Aliases aliases, Nesting nesting) {
    this.in = in;
    this.aliases = aliases;
    this.nesting = nesting;
    this.tidy = tidy;
    this.text = new StringBuilder(head);
  }

  /** Reads from the opening bracket to the closing one. */
  Verbatim read() {
    in.expect('<');
    text.append('<');
    return finish();
  }

  /** Reads the rest of a body whose opening bracket is part of the head. */
  Verbatim finish() {
    nesting.enter();
    awaited.append('>');
    while (!awaited.isEmpty()) {
      copyToken();
    }
    return this;
  }

  String text() {
    return text.toString();
  }

  List<Attribute.Symbol> symbols() {
    return symbols;
  }

  private void copyToken() {
    int blanks = in.offset();
    int start = in.next();
    int c = in.peek();
    boolean isOperator = in.isAt("->") || (innermost() == ')' && (in.isAt(">=") || in.isAt("<=")));
    separate(in.source.text(blanks, start), !isOperator && (c == ',' || CLOSERS.indexOf(c) >= 0));
    if (c == '"') {
      text.append(Text.ofBytes(in.stringBytes()));
    } else if (c == '@' && startsName(in.source.at(start + 1))) {
      Attribute.Symbol symbol = AttributeReader.symbol(in);
      symbols.add(symbol);
      text.append(symbol);
    } else if ((c == '#' || c == '!') && Grammar.isWordStart(in.source.at(start + 1))) {
      copyName(in.name((char) c, "a name"), start);
    } else if (isOperator) {
      text.append(in.take(start + 2));
    } else if (Grammar.isWordPart(c)) {
      text.append(in.take(in.source.wordEnd(start)));
    } else {
      copyPunctuation(c);
    }
  }

  private static boolean startsName(int c) {
    return c == '"' || Grammar.isWordStart(c);
  }

  private char innermost() {
    return awaited.charAt(awaited.length() - 1);
  }

  private void separate(String blanks, boolean closesNext) {
    char last = text.charAt(text.length() - 1);
    if (!tidy) {
      text.append(blanks.indexOf('\n') < 0 && blanks.indexOf('\r') < 0 ? blanks : " ");
    } else if (last == ',') {
      text.append(' ');
    } else if (!blanks.isEmpty() && OPENERS.indexOf(last) < 0 && !closesNext) {
      text.append(' ');
    }
  }

  private void copyName(String name, int start) {
    if (!aliases.has(name) || in.source.at(in.offset()) == '<') {
      text.append(name);
      return;
    }
    Object value = aliases.get(name, start, nesting);
    if (value instanceof Attribute attribute) {
      symbols.addAll(attribute.symbols());
    }
    text.append(aliases.spell(value, start));
  }

  private void copyPunctuation(int c) {
    if (OPENERS.indexOf(c) >= 0) {
      nesting.enter();
      awaited.append(CLOSERS.charAt(OPENERS.indexOf(c)));
    } else if (c == innermost()) {
      nesting.leave();
      awaited.setLength(awaited.length() - 1);
    } else if (CLOSERS.indexOf(c) >= 0 || c < ' ' || c > '~') {
      throw in.expected("'" + innermost() + "'");
    }
    text.append((char) c);
    in.step();
  }
}
