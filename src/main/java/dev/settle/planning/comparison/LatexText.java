package dev.settle.planning.comparison;

import dev.settle.io.Escapes;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns any text into ASCII that every LaTeX engine prints as that text. */
final class LatexText {
  private static final Pattern NUMBER = Pattern.compile("[\\d.e-]{1,16}");
  private static final Pattern AFTER_SEPARATOR = Pattern.compile("(?<=[/_,:=-])(?=.)");
  private static final Pattern PIECE = Pattern.compile(".{1,5}", Pattern.DOTALL);

  private static final Map<Integer, String> SYMBOLS =
      Map.ofEntries(
          symbol('\\', "\\textbackslash{}"),
          symbol('^', "\\textasciicircum{}"),
          symbol('~', "\\textasciitilde{}"),
          symbol('<', "\\textless{}"),
          symbol('>', "\\textgreater{}"),
          symbol('|', "\\textbar{}"),
          symbol('"', "\\texttt{\\char34}"),
          symbol('`', "\\textasciigrave{}"),
          symbol('[', "{[}"),
          symbol(']', "{]}"),
          symbol('\u00b1', "$\\pm$"),
          symbol('\u00b5', "$\\mu$"),
          symbol('\u00d7', "$\\times$"),
          symbol('\u00df', "\\ss{}"),
          symbol('\u00e6', "\\ae{}"),
          symbol('\u00f8', "\\o{}"),
          symbol('\u0142', "\\l{}"),
          symbol('\u2013', "\\textendash{}"),
          symbol('\u2014', "\\textemdash{}"),
          symbol('\u2019', "'"));

  /** The combining marks, each at the index of its command in {@link #ACCENT_COMMANDS}. */
  private static final String ACCENTS =
      "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327";

  private static final String ACCENT_COMMANDS = "`'^~=u.\"rHvc";

  private static final int ALPHA = 0x3b1;

  /** The small Greek letters in the order of their code points, in mathematics. */
  private static final List<String> GREEK =
      List.of(
          ("\\alpha \\beta \\gamma \\delta \\epsilon \\zeta \\eta \\theta \\iota \\kappa \\lambda \\mu \\nu \\xi o"
                  + " \\pi \\rho \\varsigma \\sigma \\tau \\upsilon \\phi \\chi \\psi \\omega")
              .split(" "));

  private LatexText() {}

  private static Map.Entry<Integer, String> symbol(char character, String command) {
    return Map.entry((int) character, command);
  }

  /** Escapes a sentence. A character that the standard fonts lack is shown by its code point. */
  static String of(String text) {
    return escaped(printable(text));
  }

  /**
   * Escapes the text of a cell, and lets a line break within words of more than {@code width}
   * characters.
   */
  static String wrappable(String text, int width) {
    return Arrays.stream(printable(text).split(" ", -1))
        .map(
            word ->
                word.length() <= width || NUMBER.matcher(word).matches()
                    ? escaped(word)
                    : breakable(word, width))
        .collect(Collectors.joining(" "));
  }

  /** A word breaks after a separator and, less willingly, within a part that is still too long. */
  private static String breakable(String word, int width) {
    List<String> parts = new ArrayList<>();
    for (String part : AFTER_SEPARATOR.split(word, -1)) {
      Stream<String> pieces =
          part.length() <= width
              ? Stream.of(part)
              : PIECE.matcher(part).results().map(MatchResult::group);
      parts.add(pieces.map(LatexText::escaped).collect(Collectors.joining("\\penalty500{}")));
    }
    return String.join("\\allowbreak{}", parts);
  }

  private static String printable(String text) {
    return Normalizer.normalize(Escapes.terminal(text), Normalizer.Form.NFC);
  }

  private static String escaped(String text) {
    StringBuilder latex = new StringBuilder();
    int previous = ' ';
    for (int character : text.codePoints().toArray()) {
      if (character == previous && "-',".indexOf(character) >= 0) {
        // A pair of these would become a dash or a quotation mark.
        latex.append("\\kern0pt{}");
      }
      latex.append(escaped(character));
      previous = character;
    }
    return latex.toString();
  }

  private static String escaped(int character) {
    String plain = Character.toString(character);
    if ("#$%&_{}".contains(plain)) {
      return "\\" + plain;
    }
    if (character < 0x7f || SYMBOLS.containsKey(character)) {
      return SYMBOLS.getOrDefault(character, plain);
    }
    if (character >= ALPHA && character < ALPHA + GREEK.size()) {
      return "$" + GREEK.get(character - ALPHA) + "$";
    }
    String parts = Normalizer.normalize(plain, Normalizer.Form.NFD);
    int accent = parts.matches("[A-Za-z].") ? ACCENTS.indexOf(parts.charAt(1)) : -1;
    return accent >= 0
        ? "\\" + ACCENT_COMMANDS.charAt(accent) + "{" + parts.charAt(0) + "}"
        : "{[}U+%04X{]}\\allowbreak{}".formatted(character);
  }
}
