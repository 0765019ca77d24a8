package dev.settle.planning.comparison;

import dev.settle.io.Escapes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.commons.text.StringEscapeUtils;

/** A chart that grows downwards from its title to its caption. Text is wrapped, and never cut. */
final class Svg {
  static final int WIDTH = 760;
  static final int MARGIN = 16;
  static final int LINE = 18;

  private static final int TEXT_WIDTH = WIDTH - 2 * MARGIN;
  private static final int BASELINE = 13;
  private static final double BOLD_WIDTH = 1.15;

  private static final String STYLE =
      "text{font-family:sans-serif;font-size:13px;fill:#222}.title,.warning{font-weight:bold}"
          + ".warning{fill:#b2182b}.name{text-anchor:end}.tick{text-anchor:middle}.caption{fill:#444}"
          + ".bar{fill:#a9bfd6}.best{fill:#2166ac}.partial{fill:#fff;stroke:#777}line{stroke:#222}"
          + ".grid{stroke:#e2e2e2}.gap{stroke:#fff;stroke-width:4}"
          + ".mark{stroke:#b2182b;stroke-dasharray:4 3}.curve{fill:none;stroke-width:2}";

  private final String title;
  private final Conditions conditions;
  private final StringBuilder body = new StringBuilder();
  private int top = MARGIN;

  Svg(String title, Conditions conditions) {
    this.title = title;
    this.conditions = conditions;
    heading(title);
    conditions.warning().ifPresent(warning -> paragraph("warning", warning, TEXT_WIDTH));
  }

  /** Returns the height of all that is drawn so far. */
  int top() {
    return top;
  }

  void advance(int height) {
    top += height;
  }

  void heading(String words) {
    paragraph("title", words, TEXT_WIDTH / BOLD_WIDTH);
  }

  void note(String words) {
    paragraph("caption", words, TEXT_WIDTH);
  }

  private void paragraph(String style, String words, double width) {
    top += LINE * text(style, MARGIN, top, words, width);
  }

  /** Writes text downwards from {@code y}, wrapped to {@code width}, and returns its lines. */
  int text(String style, double x, double y, String words, double width) {
    List<String> lines = wrapped(Escapes.terminal(words), width);
    body.append("<text class=\"").append(style).append("\">");
    for (int i = 0; i < lines.size(); i++) {
      body.append(
          String.format(
              Locale.ROOT,
              "<tspan x=\"%.1f\" y=\"%.1f\">%s</tspan>",
              x,
              y + BASELINE + i * LINE,
              StringEscapeUtils.escapeXml10(lines.get(i))));
    }
    body.append("</text>\n");
    return lines.size();
  }

  /** Returns the number of lines that {@link #text} would write. */
  static int lineCount(String words, double width) {
    return wrapped(Escapes.terminal(words), width).size();
  }

  void line(String style, double x1, double y1, double x2, double y2) {
    add(
        "<line class=\"%s\" x1=\"%.1f\" y1=\"%.1f\" x2=\"%.1f\" y2=\"%.1f\"/>",
        style, x1, y1, x2, y2);
  }

  /** Adds an element, whose {@code values} must not hold a user's text. */
  @SuppressWarnings("AnnotateFormatMethod")
  void add(String element, Object... values) {
    body.append(String.format(Locale.ROOT, element, values)).append('\n');
  }

  /** Ends the chart with its caption, and returns the document. */
  String finish(String caption) {
    top += LINE;
    note(caption + " " + conditions.setup());
    return """
        <svg xmlns="http://www.w3.org/2000/svg" width="%1$s" height="%2$s" viewBox="0 0 %1$s %2$s" role="img">
        <title>%3$s</title>
        <style>%4$s</style>
        <rect width="100%%" height="100%%" fill="#fff"/>
        %5$s</svg>
        """
        .formatted(WIDTH, top + MARGIN, StringEscapeUtils.escapeXml10(title), STYLE, body);
  }

  /** Breaks after a space or a separator where it can, and otherwise within a word. */
  private static List<String> wrapped(String text, double width) {
    List<String> lines = new ArrayList<>();
    int start = 0;
    int lastBreak = 0;
    for (int at = 0, end; at < text.length(); at = end) {
      end = text.offsetByCodePoints(at, 1);
      while (at > start && width(text.substring(start, end).stripTrailing()) > width) {
        int cut = lastBreak > start ? lastBreak : at;
        lines.add(text.substring(start, cut));
        start = cut;
      }
      if (" /_-".indexOf(text.charAt(at)) >= 0) {
        lastBreak = end;
      }
    }
    lines.add(text.substring(start));
    return lines;
  }

  /** The viewer picks the font, so this allows for a wide one, such as DejaVu Sans. */
  static double width(String text) {
    return text.codePoints().mapToDouble(Svg::width).sum();
  }

  private static double width(int character) {
    if (character > 0x24f || "mwMW@%".indexOf(character) >= 0) {
      return character > Character.MAX_VALUE ? 17 : 13.5;
    }
    if (" .,:;'/ijl".indexOf(character) >= 0) {
      return 4.4;
    }
    if ("frt()-".indexOf(character) >= 0) {
      return 5.4;
    }
    return Character.isLowerCase(character) || Character.isDigit(character) ? 8.3 : 10.9;
  }
}
