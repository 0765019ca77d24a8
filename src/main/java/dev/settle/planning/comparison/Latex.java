package dev.settle.planning.comparison;

import dev.settle.planning.comparison.MethodTable.Entry;
import dev.settle.planning.comparison.MethodTable.Line;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Writes a table as LaTeX floats that need no package. One that is too wide or too long for a page
 * is continued in further floats.
 */
final class Latex {
  private static final int MOST_METHODS = 5;

  /** The lines of text in one float, which leave room on the page for the caption and totals. */
  private static final int MOST_TEXT_LINES = 28;

  /** LaTeX fails if too many floats are waiting for a page. */
  private static final int MOST_WAITING_FLOATS = 10;

  /** The characters across the text of an article, at the table's size and with its padding. */
  private static final int LINE_CHARACTERS = 70;

  private static final double NAME_WIDTH = 0.25;

  /** The longest words that surely fit the column of names, and that of a method. */
  private static final int NAME_CHARACTERS = 18;

  private static final int ENTRY_CHARACTERS = 10;

  private final MethodTable table;
  private final StringBuilder text = new StringBuilder();
  private int floats;

  private Latex(MethodTable table) {
    this.table = table;
  }

  static String of(MethodTable table) {
    Latex latex = new Latex(table);
    int methods = table.head().entries().size();
    int blocks = (methods + MOST_METHODS - 1) / MOST_METHODS;
    for (int block = 0; block < blocks; block++) {
      latex.addMethods(block * methods / blocks, (block + 1) * methods / blocks);
    }
    return latex.text.toString();
  }

  private void addMethods(int from, int to) {
    double width = (1 - NAME_WIDTH) / (to - from + 1);
    Line head = part(table.head(), from, to);
    List<Line> page = new ArrayList<>();
    int used = height(head, width);
    for (Line whole : table.body()) {
      Line line = part(whole, from, to);
      if (!page.isEmpty() && used + height(line, width) > MOST_TEXT_LINES) {
        addFloat(width, List.of(List.of(head), page));
        page = new ArrayList<>();
        used = height(head, width);
      }
      page.add(line);
      used += height(line, width);
    }
    List<Line> totals = table.totals().stream().map(line -> part(line, from, to)).toList();
    addFloat(width, List.of(List.of(head), page, totals));
  }

  private static Line part(Line line, int from, int to) {
    return new Line(line.name(), line.bound(), line.entries().subList(from, to));
  }

  /** Estimates the lines of text that a line of the table is wrapped into. */
  private static int height(Line line, double width) {
    int longest = line.entries().stream().mapToInt(entry -> entry.text().length()).max().orElse(0);
    return (int)
        Math.ceil(Math.max(line.name().length() / NAME_WIDTH, longest / width) / LINE_CHARACTERS);
  }

  private void addFloat(double width, List<List<Line>> sections) {
    String warning = table.warning().map(words -> bold(words) + " ").orElse("");
    String title = LatexText.of(table.title() + (floats == 0 ? "." : ", continued."));
    String caption = floats == 0 ? " " + LatexText.of(table.caption()) : "";
    int columns = sections.get(0).get(0).entries().size() + 1;
    text.append(
        """
        \\begin{table}[htbp]
        \\caption[%s]{%s%s%s}
        \\medskip\\centering\\footnotesize\\setlength{\\tabcolsep}{3pt}\\renewcommand{\\arraystretch}{1.2}
        \\begin{tabular}{%s*{%s}{%s}}
        \\hline
        """
            .formatted(title, warning, title, caption, column(NAME_WIDTH), columns, column(width)));
    for (List<Line> section : sections) {
      section.forEach(this::addLine);
      text.append("\\hline\n");
    }
    text.append("\\end{tabular}\n\\end{table}\n");
    floats++;
    if (floats % MOST_WAITING_FLOATS == 0) {
      text.append("\\clearpage\n");
    }
  }

  private static String column(double width) {
    double roundedDown = Math.floor(width * 1000) / 1000;
    return String.format(
        Locale.ROOT, "p{\\dimexpr%.3f\\linewidth-2\\tabcolsep\\relax}", roundedDown);
  }

  private void addLine(Line line) {
    text.append("\\raggedright ").append(LatexText.wrappable(line.name(), NAME_CHARACTERS));
    text.append(" & \\raggedleft ").append(LatexText.of(line.bound()));
    for (Entry entry : line.entries()) {
      text.append(" & \\raggedleft ")
          .append(
              entry.best()
                  ? bold(entry.text())
                  : LatexText.wrappable(entry.text(), ENTRY_CHARACTERS));
    }
    text.append(" \\tabularnewline\n");
  }

  private static String bold(String words) {
    return "\\textbf{" + LatexText.of(words) + "}";
  }
}
