package dev.settle.planning.comparison;

import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/**
 * A horizontal axis with round ticks, from the first of them to the last.
 *
 * @param scale turns a value into a figure that is proportional to distance
 */
record Axis(double left, double length, List<Double> ticks, DoubleUnaryOperator scale) {
  /** The height of the ticks, their numbers and the label. */
  static final int HEIGHT = 2 * Svg.LINE + 8;

  private static final int MOST_STEPS = 5;
  private static final int MOST_DOUBLINGS = 8;
  private static final int TICK = 4;

  /** Returns a linear axis from 0 to at least {@code most}. */
  static Axis linear(double left, double length, double most) {
    return new Axis(left, length, evenTicks(0, most > 0 ? most : 1), value -> value);
  }

  /** Returns a logarithmic axis from 1 to beyond {@code most}, so that a step there is seen. */
  static Axis logarithmic(double left, double length, double most) {
    double end = Math.max(1.01, Math.pow(most, 1.03));
    if (end <= 4) {
      return new Axis(left, length, evenTicks(1, end), Math::log);
    }
    double doublings = Math.log(end) / Math.log(2);
    double step = Math.ceil(doublings / MOST_DOUBLINGS);
    List<Double> ticks =
        IntStream.rangeClosed(0, (int) Math.ceil(doublings / step))
            .mapToObj(i -> Math.pow(2, i * step))
            .toList();
    return new Axis(left, length, ticks, Math::log);
  }

  private static List<Double> evenTicks(double from, double to) {
    double step = roundUp((to - from) / MOST_STEPS);
    int steps = (int) Math.ceil((to - from) / step - 1e-9);
    return IntStream.rangeClosed(0, steps).mapToObj(i -> from + i * step).toList();
  }

  /** Rounds up to 1, 2 or 5 times a power of ten. */
  private static double roundUp(double value) {
    double power = Math.pow(10, Math.floor(Math.log10(value)));
    return power
        * IntStream.of(1, 2, 5)
            .filter(factor -> factor * power >= value * (1 - 1e-9))
            .findFirst()
            .orElse(10);
  }

  double end() {
    return ticks.get(ticks.size() - 1);
  }

  /** Returns where a value lies, or the axis's end for one beyond it. */
  double x(double value) {
    double from = scale.applyAsDouble(ticks.get(0));
    double fraction = (scale.applyAsDouble(value) - from) / (scale.applyAsDouble(end()) - from);
    return left + length * Math.min(1, fraction);
  }

  /** Draws the axis at {@code bottom}, with a grid up to {@code top}. */
  void draw(Svg svg, double top, double bottom, String label) {
    for (double tick : ticks) {
      svg.line("grid", x(tick), top, x(tick), bottom);
      svg.line("axis", x(tick), bottom, x(tick), bottom + TICK);
      svg.text("tick", x(tick), bottom + TICK, Digits.of(tick), length);
    }
    svg.line("axis", left, top, left, bottom);
    svg.line("axis", left, bottom, left + length, bottom);
    svg.text("tick", left + length / 2, bottom + TICK + Svg.LINE, label, Svg.WIDTH);
  }
}
