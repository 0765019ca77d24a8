package dev.settle.graph.mlir.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.settle.graph.Attribute;
import dev.settle.graph.Text;
import dev.settle.graph.affine.AffineParser;
import dev.settle.graph.mlir.text.Grammar;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The bracketed body of a type or attribute that Settle does not interpret. It is copied as text,
 * with aliases spelled out and the functions that it names noted.
 */
final class Verbatim {
  private static final String OPENERS = "<([{";
  private static final String CLOSERS = ">)]}";
  private static final String SHAPE = "0123456789?*[]x";
  private static final Set<String> SHAPED = Set.of("memref<", "vector<", "tensor<");
  private static final Pattern WRAPPED = Pattern.compile("([#!]\\w+)<([A-Za-z][\\w.]*(<.*>)?)>");

  private final Scanner in;
  private final Aliases aliases;
  private final Nesting nesting;
  private final boolean tidy;
  private final StringBuilder text;
  private final StringBuilder awaited = new StringBuilder();
  private final List<Attribute.Symbol> symbols = new ArrayList<>(0);

  /** How many brackets have been opened directly inside the outermost one. */
  private int innerBodies;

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
    nesting.enter();
    awaited.append('>');
    while (!awaited.isEmpty()) {
      copyToken();
    }
    return this;
  }

  /** Reads one pair of brackets of any kind, which ends a head such as {@code #ns<name}. */
  Verbatim readUnwrapped() {
    if (OPENERS.indexOf(in.peek()) < 0) {
      throw in.expected("an attribute in brackets");
    }
    awaited.append('>');
    copyPunctuation(in.peek());
    while (awaited.length() > 1) {
      copyToken();
    }
    text.append('>');
    return this;
  }

  /** Returns the text. A dialect's {@code #gpu<space<x>>} is written {@code #gpu.space<x>}. */
  String text() {
    Matcher wrapped = WRAPPED.matcher(text);
    boolean isOneName = wrapped.matches() && (wrapped.group(3) == null || innerBodies == 1);
    return isOneName ? wrapped.group(1) + "." + wrapped.group(2) : text.toString();
  }

  List<Attribute.Symbol> symbols() {
    return symbols;
  }

  private void copyToken() {
    int blanks = in.offset();
    int freeEnd = tidy ? blanks : freeTextEnd(blanks);
    if (freeEnd > blanks) {
      text.append(new String(in.source.bytes, blanks, freeEnd - blanks, UTF_8));
      in.moveTo(freeEnd);
      return;
    }
    int start = in.next();
    int c = in.peek();
    boolean isOperator = in.isAt("->") || (innermost() == ')' && isAtComparison(c, start));
    separate(in.source.text(blanks, start), !isOperator && (c == ',' || CLOSERS.indexOf(c) >= 0));
    if (c == '"') {
      text.append(Text.ofBytes(in.stringBytes()));
    } else if (c == '@' && startsName(in.source.at(start + 1))) {
      Attribute.Symbol symbol = AttributeReader.symbol(in);
      symbols.add(symbol);
      text.append(symbol);
    } else if ((c == '#' || c == '!') && isAtName(start)) {
      copyName(in.name((char) c, "a name"), start);
    } else if (isOperator) {
      in.step();
      text.append((char) c).append((char) in.peek());
      in.step();
    } else if (tidy && in.accept("affine_map")) {
      // It is spelled as it would be if an alias stood here.
      text.append(AffineParser.map(in));
    } else if (Grammar.isWordPart(c)) {
      text.append(in.take(in.source.wordEnd(start)));
    } else {
      copyPunctuation(c);
    }
  }

  /**
   * MLIR gives a dialect its body as it stands, so the body may hold letters outside ASCII, and
   * slashes that start no comment. Returns the end of such text, or {@code from} if none is next.
   */
  private int freeTextEnd(int from) {
    int start = from;
    while (in.source.at(start) == ' ') {
      start++;
    }
    if (in.source.has(start, "//")) {
      return in.source.at(start - 1) == ':' || closesBracketOnLine(start) ? start + 2 : from;
    }
    int end = start;
    while (in.source.at(end) >= 0x80) {
      end++;
    }
    return end > start ? end : from;
  }

  private boolean closesBracketOnLine(int from) {
    int depth = 0;
    for (int i = from; depth >= 0 && (in.source.at(i) >= ' ' || in.source.at(i) == '\t'); i++) {
      if (OPENERS.indexOf(in.source.at(i)) >= 0) {
        depth++;
      } else if (CLOSERS.indexOf(in.source.at(i)) >= 0 && !in.source.has(i - 1, "->")) {
        depth--;
      }
    }
    return depth < 0;
  }

  /** The name of an alias, unlike that of a dialect, may start with a digit or a sign. */
  private boolean isAtName(int sigil) {
    return Grammar.isWordStart(in.source.at(sigil + 1))
        || aliases.has(in.source.text(sigil, in.source.nameEnd(sigil + 1)));
  }

  /** In an affine set, the two characters of {@code >=} and {@code <=} are tokens of their own. */
  private boolean isAtComparison(int c, int start) {
    return (c == '>' || c == '<')
        && in.source.at(tidy ? in.source.tokenStart(start + 1) : start + 1) == '=';
  }

  /** Returns whether the text ends within the sizes of a shaped type, as in {@code memref<4x}. */
  private boolean isInShape() {
    int start = text.length();
    while (start > 0 && SHAPE.indexOf(text.charAt(start - 1)) >= 0) {
      start--;
    }
    return SHAPED.contains(text.substring(Math.max(0, start - "memref<".length()), start));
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
    } else if (!blanks.isEmpty() && OPENERS.indexOf(last) < 0 && !closesNext && !isInShape()) {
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
      innerBodies += awaited.length() == 1 ? 1 : 0;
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
