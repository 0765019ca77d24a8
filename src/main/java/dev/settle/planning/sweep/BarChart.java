package dev.settle.planning.sweep;

import dev.settle.io.Escapes;
import dev.settle.io.OutputFiles;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import org.apache.commons.text.StringEscapeUtils;

/** Draws panels of horizontal bars, one below another, as SVG. */
final class BarChart {
  private static final int WIDTH = 760;
  private static final int MARGIN = 16;
  private static final int LINE = 20;
  private static final int BAR_START = 150;
  private static final int BAR_LENGTH = 400;
  private static final MathContext DIGITS = new MathContext(5);

  /** A bar longer than this many times the best is cut short, so the others can be told apart. */
  private static final double WIDEST_RATIO = 4;

  private static final String CUT_SHORT = "\u00bb";

  private static final String STYLE =
      "text{font:13px sans-serif;fill:#222}.title{font-weight:bold}.name{text-anchor:end}"
          + ".bar{fill:#a9bfd6}.best{fill:#2166ac}line{stroke:#222}.mark{stroke:#b2182b;stroke-dasharray:4 3}";

  /** One method's figure, the figures of its feasible runs, and the number of all its runs. */
  record Bar(String name, double length, DoubleSummaryStatistics spread, int runs) {
    boolean isEmpty() {
      return spread.getCount() == 0;
    }
  }

  /** Bars on one scale, with a line across them at {@code mark}. */
  record Panel(String title, List<Bar> bars, double mark) {}

  private final StringBuilder body = new StringBuilder();
  private int top = MARGIN;

  private BarChart() {}

  static void write(String title, String caption, List<Panel> panels, Path file) {
    BarChart chart = new BarChart();
    chart.addLine("title", title);
    chart.addLine("caption", caption);
    chart.addLine("caption", CUT_SHORT + " marks a bar that is cut short.");
    panels.forEach(chart::addPanel);
    String frame =
        """
        <svg xmlns="http://www.w3.org/2000/svg" width="%s" height="%s" role="img">
        <title>%s</title>
        <style>%s</style>
        <rect width="100%%" height="100%%" fill="#fff"/>
        %s</svg>
        """;
    OutputFiles.writeText(
        file, frame.formatted(WIDTH, chart.top + MARGIN, escaped(title), STYLE, chart.body));
  }

  private void addPanel(Panel panel) {
    top += LINE;
    addLine("title", panel.title());
    List<Bar> filled = panel.bars().stream().filter(bar -> !bar.isEmpty()).toList();
    double best = filled.stream().mapToDouble(Bar::length).min().orElse(0);
    double most = filled.stream().mapToDouble(bar -> bar.spread().getMax()).max().orElse(0);
    double full =
        Math.max(best > 0 ? Math.min(most, WIDEST_RATIO * best) : most, Double.MIN_NORMAL);
    int first = top;
    for (Bar bar : panel.bars()) {
      addText("name", BAR_START - MARGIN / 2, bar.name());
      addText("figure", BAR_START + BAR_LENGTH + MARGIN, figure(bar, full));
      if (!bar.isEmpty()) {
        addBar(bar, bar.length() == best ? "best" : "bar", full);
      }
      top += LINE;
    }
    if (!filled.isEmpty()) {
      double x = position(panel.mark(), full);
      add("<line class=\"mark\" x1=\"%.1f\" x2=\"%.1f\" y1=\"%d\" y2=\"%d\"/>", x, x, first, top);
    }
  }

  private void addBar(Bar bar, String style, double full) {
    double width = position(bar.length(), full) - BAR_START;
    add(
        "<rect class=\"%s\" x=\"%d\" y=\"%d\" width=\"%.1f\" height=\"%d\"/>",
        style, BAR_START, top + 3, width, LINE - 6);
    double from = position(bar.spread().getMin(), full);
    double to = position(bar.spread().getMax(), full);
    add("<line x1=\"%.1f\" x2=\"%.1f\" y1=\"%d\" y2=\"%3$d\"/>", from, to, top + LINE / 2);
  }

  private static double position(double value, double full) {
    return BAR_START + BAR_LENGTH * Math.min(1, value / full);
  }

  private static String figure(Bar bar, double full) {
    if (bar.isEmpty()) {
      return "no feasible plan";
    }
    String number = new BigDecimal(bar.length(), DIGITS).stripTrailingZeros().toPlainString();
    String figure = bar.length() > full * 1.001 ? CUT_SHORT + " " + number : number;
    long feasible = bar.spread().getCount();
    return feasible == bar.runs()
        ? figure
        : figure + " (" + feasible + " of " + bar.runs() + " runs)";
  }

  private void addLine(String style, String text) {
    addText(style, MARGIN, text);
    top += LINE;
  }

  private void addText(String style, int x, String text) {
    add("<text class=\"%s\" x=\"%d\" y=\"%d\">%s</text>", style, x, top + LINE - 6, escaped(text));
  }

  private void add(String element, Object... values) {
    body.append(String.format(Locale.ROOT, element, values)).append('\n');
  }

  private static String escaped(String text) {
    return StringEscapeUtils.escapeXml10(Escapes.terminal(text));
  }
}
