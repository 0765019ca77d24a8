package dev.settle.planning.comparison;

import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;

/**
 * Horizontal bars on one axis.
 *
 * @param label what the axis measures, with its unit
 * @param mark where a dashed line crosses the bars
 */
record BarPanel(String title, String label, List<Bar> bars, OptionalDouble mark) {
  private static final int NAME_WIDTH = 170;
  private static final int FIGURE_WIDTH = 200;
  private static final int GAP = 8;
  private static final int LEFT = Svg.MARGIN + NAME_WIDTH + GAP;
  private static final int LENGTH = Svg.WIDTH - LEFT - 2 * GAP - FIGURE_WIDTH - Svg.MARGIN;
  private static final int THICKNESS = 14;

  /** The axis ends near this multiple of the shortest bar, so that close ones can be told apart. */
  private static final double WIDEST_RATIO = 4;

  /** How a bar is filled. */
  enum Fill {
    /** The best of those that are ranked. */
    BEST,
    /** Any other that is ranked. */
    BAR,
    /** One that lacks some of its runs. */
    PARTIAL,
    /** There is no bar, only the text. */
    NONE
  }

  /**
   * One method's bar, with a whisker from {@code least} to {@code most}, and the text beside it.
   */
  record Bar(String name, Fill fill, double length, double least, double most, String figure) {
    static Bar absent(String name, String reason) {
      return new Bar(name, Fill.NONE, 0, 0, 0, reason);
    }

    private int height() {
      return 2
          + Svg.LINE
              * Math.max(Svg.lineCount(name, NAME_WIDTH), Svg.lineCount(figure, FIGURE_WIDTH));
    }
  }

  void draw(Svg svg) {
    svg.advance(Svg.LINE);
    svg.heading(title);
    int top = svg.top();
    int bottom = top + bars.stream().mapToInt(Bar::height).sum() + 2;
    List<Bar> drawn = bars.stream().filter(bar -> bar.fill() != Fill.NONE).toList();
    Axis axis = Axis.linear(LEFT, LENGTH, reach(drawn));
    if (!drawn.isEmpty()) {
      axis.draw(svg, top, bottom, label);
    }
    for (Bar bar : bars) {
      svg.text("name", LEFT - GAP, svg.top(), bar.name(), NAME_WIDTH);
      int x = drawn.isEmpty() ? LEFT + GAP : LEFT + LENGTH + 2 * GAP;
      svg.text("figure", x, svg.top(), bar.figure(), FIGURE_WIDTH);
      if (bar.fill() != Fill.NONE) {
        draw(svg, bar, axis);
      }
      svg.advance(bar.height());
    }
    if (!drawn.isEmpty()) {
      mark.ifPresent(value -> svg.line("mark", axis.x(value), top, axis.x(value), bottom));
      svg.advance(Axis.HEIGHT);
    }
  }

  private static double reach(List<Bar> bars) {
    double shortest = bars.stream().mapToDouble(Bar::length).min().orElse(0);
    double most = bars.stream().mapToDouble(Bar::most).filter(Double::isFinite).max().orElse(0);
    return shortest > 0 ? Math.min(most, WIDEST_RATIO * shortest) : most;
  }

  private static void draw(Svg svg, Bar bar, Axis axis) {
    int top = svg.top() + 2;
    double middle = top + THICKNESS / 2.0;
    svg.add(
        "<rect class=\"%s\" x=\"%d\" y=\"%d\" width=\"%.1f\" height=\"%d\"/>",
        bar.fill().name().toLowerCase(Locale.ROOT),
        LEFT,
        top,
        axis.x(bar.length()) - LEFT,
        THICKNESS);
    if (bar.least() < bar.most()) {
      svg.line("whisker", axis.x(bar.least()), middle, axis.x(bar.most()), middle);
    }
    double limit = axis.end() * (1 + 1e-6);
    int end = LEFT + LENGTH;
    if (bar.length() > limit) {
      svg.line("gap", end - 22, top + THICKNESS + 1, end - 14, top - 1);
    }
    if (bar.most() > limit) {
      svg.add("<path class=\"beyond\" d=\"M%d %.1fl7 4l-7 4z\"/>", end, middle - 4);
    }
  }
}
