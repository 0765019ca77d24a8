package dev.settle.report;

import dev.settle.io.Escapes;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jgrapht.nio.Attribute;
import org.jgrapht.nio.AttributeType;
import org.jgrapht.nio.DefaultAttribute;

/** Quotes text of any length for Graphviz. */
final class DotStrings {
  /** Graphviz reads 16,384 bytes in one pair of quotes, and an escaped character takes up to 7. */
  private static final int LONGEST_PIECE = 2000;

  /** Graphviz cannot lay out a box that is tens of thousands of points wide. */
  private static final int LONGEST_LINE = 200;

  private DotStrings() {}

  /** Returns all of {@code text}, if need be as pieces that DOT's {@code +} joins. */
  static Attribute attribute(String text) {
    List<String> pieces = new ArrayList<>();
    int start = 0;
    do {
      int end = endOfPiece(text, start, LONGEST_PIECE);
      pieces.add(escape(text.substring(start, end)));
      start = end;
    } while (start < text.length());
    return quoted(String.join("\" + \"", pieces));
  }

  /** Returns a label of several lines, in which a long line is cut short. */
  static Attribute label(List<String> lines) {
    return quoted(
        lines.stream().map(line -> escape(shorten(line))).collect(Collectors.joining("\\n")));
  }

  private static String shorten(String line) {
    int end = endOfPiece(line, 0, LONGEST_LINE);
    return end == line.length() ? line : line.substring(0, end) + "...";
  }

  /** A piece never ends between the halves of a character. */
  private static int endOfPiece(String text, int start, int length) {
    if (text.length() - start <= length) {
      return text.length();
    }
    int end = start + length;
    return Character.isLowSurrogate(text.charAt(end)) ? end - 1 : end;
  }

  /** Graphviz acts on backslashes and on entities. */
  private static String escape(String text) {
    return Escapes.terminal(text).replace("\\", "\\\\").replace("&", "&amp;").replace("\"", "\\\"");
  }

  /** The exporter writes an identifier as it is. */
  private static Attribute quoted(String escaped) {
    return new DefaultAttribute<>('"' + escaped + '"', AttributeType.IDENTIFIER);
  }
}
