package dev.settle.planning.comparison;

import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * Draws the performance profile of Dolan and Mor&eacute;: for each factor, the share of the
 * problems on which a method is within that factor of the best. A problem that it does not solve is
 * within no factor.
 */
final class PerformanceProfile {
  private static final int LEFT = 76;
  private static final int LENGTH = 420;
  private static final int HEIGHT = 300;
  private static final int LEGEND = LEFT + LENGTH + 24;
  private static final int SAMPLE = 36;
  private static final int NAME_WIDTH = Svg.WIDTH - Svg.MARGIN - LEGEND - SAMPLE - 8;
  private static final int MARKERS_ON_A_CURVE = 3;

  // The three lengths have no common factor, so 140 methods differ, and the first 20 in grey too.
  private static final List<String> COLOURS =
      List.of("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#222222");
  private static final List<String> DASHES = List.of("none", "8 4", "2 3", "9 3 2 3");
  private static final List<String> MARKERS =
      List.of(
          "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0z",
          "m-4-4h8v8h-8z",
          "m0-5l5 9h-10z",
          "m0-6l5 6l-5 6l-5-6z",
          "m0 5l5-9h-10z");

  private final Comparison comparison;
  private final Svg svg;
  private final Axis axis;
  private final int top;

  private PerformanceProfile(Comparison comparison, Svg svg) {
    this.comparison = comparison;
    this.svg = svg;
    double most =
        IntStream.range(0, comparison.methods.size())
            .mapToObj(this::finiteRatios)
            .flatMap(List::stream)
            .reduce(1.0, Math::max);
    axis = Axis.logarithmic(LEFT, LENGTH, most);
    top = svg.top();
  }

  static String draw(Comparison comparison, Conditions conditions) {
    Svg svg = new Svg("Performance profile: " + comparison.objective, conditions);
    svg.advance(Svg.LINE);
    if (comparison.finished.isEmpty()) {
      svg.note("No problem has all of its runs yet.");
    } else {
      new PerformanceProfile(comparison, svg).plot();
    }
    return svg.finish(
        "Higher is better. A curve gives the share of the problems on which a method's mean over the seeds is"
            + " within a factor of the best method's (Dolan and Mor\u00e9). A problem counts only where every seed"
            + " gives a feasible plan, and the legend says on how many that is so."
            + " The profile covers %s of %s problems."
                .formatted(comparison.finished.size(), comparison.instances.size()));
  }

  private void plot() {
    for (int percent = 0; percent <= 100; percent += 25) {
      double y = y(percent / 100.0);
      svg.line("grid", LEFT, y, LEFT + LENGTH, y);
      svg.line("axis", LEFT - 4, y, LEFT, y);
      svg.text("name", LEFT - 7, y - Svg.LINE / 2.0, Integer.toString(percent), LEFT);
    }
    svg.add(
        "<text class=\"tick\" transform=\"translate(%d %d) rotate(-90)\">problems within the factor (%%)</text>",
        Svg.MARGIN + 14, top + HEIGHT / 2);
    axis.draw(svg, top, top + HEIGHT, "factor of the best predicted value (log scale)");
    int legendHeight = 0;
    for (int method = 0; method < comparison.methods.size(); method++) {
      drawCurve(method);
      legendHeight += drawLegend(method, top + legendHeight);
    }
    IntStream.range(0, comparison.methods.size()).forEach(this::drawMarkers);
    svg.advance(Math.max(HEIGHT + Axis.HEIGHT, legendHeight));
  }

  private List<Double> finiteRatios(int method) {
    return comparison.ratios(method).stream().filter(Double::isFinite).toList();
  }

  private double y(double share) {
    return top + HEIGHT * (1 - share);
  }

  private double yOfCount(long problems) {
    return y((double) problems / comparison.finished.size());
  }

  private void drawCurve(int method) {
    List<Double> ratios = finiteRatios(method);
    int wins = ratios.lastIndexOf(1.0) + 1;
    StringBuilder path =
        new StringBuilder(String.format(Locale.ROOT, "M%d %.1f", LEFT, yOfCount(wins)));
    for (int i = wins; i < ratios.size(); i++) {
      path.append(String.format(Locale.ROOT, "H%.1fV%.1f", axis.x(ratios.get(i)), yOfCount(i + 1)));
    }
    stroke(method, path + "H" + (LEFT + LENGTH));
  }

  /** Each method's markers stand at places of their own, so a curve shows even under another. */
  private void drawMarkers(int method) {
    double offset = (method + 0.5) / comparison.methods.size();
    for (int i = 0; i < MARKERS_ON_A_CURVE; i++) {
      double x = LEFT + LENGTH * (i + offset) / MARKERS_ON_A_CURVE;
      marker(
          method,
          x,
          yOfCount(finiteRatios(method).stream().filter(ratio -> axis.x(ratio) <= x).count()));
    }
  }

  /** Returns the height of the method's entry. */
  private int drawLegend(int method, int y) {
    int middle = y + Svg.LINE / 2;
    stroke(method, "M" + LEGEND + " " + middle + "h" + SAMPLE);
    marker(method, LEGEND + SAMPLE / 2.0, middle);
    String entry = comparison.methods.get(method) + " (" + comparison.coverage(method) + ")";
    return 2 + Svg.LINE * svg.text("legend", LEGEND + SAMPLE + 8, y, entry, NAME_WIDTH);
  }

  private void stroke(int method, String path) {
    svg.add(
        "<path class=\"curve\" stroke=\"%s\" stroke-dasharray=\"%s\" d=\"%s\"/>",
        pick(COLOURS, method), pick(DASHES, method), path);
  }

  private void marker(int method, double x, double y) {
    svg.add(
        "<path fill=\"%s\" d=\"M%.1f %.1f%s\"/>",
        pick(COLOURS, method), x, y, pick(MARKERS, method));
  }

  private static String pick(List<String> styles, int method) {
    return styles.get(method % styles.size());
  }
}
