package dev.settle.planning.comparison;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/**
 * The runs of one method on one problem, one for each seed.
 *
 * @param values those of the feasible plans
 * @param seconds the method's own time in each run with a feasible plan, where it was recorded
 * @param pending the number of runs that are not finished
 */
public record Cell(
    List<Double> values, List<Double> seconds, int infeasible, int failed, int pending) {
  /** Copies the lists. */
  public Cell {
    values = List.copyOf(values);
    seconds = List.copyOf(seconds);
  }

  int runs() {
    return values.size() + infeasible + failed + pending;
  }

  /** Returns whether every seed gave a feasible plan. Only such a cell is ranked. */
  boolean isComplete() {
    return values.size() == runs();
  }

  DoubleSummaryStatistics statistics() {
    return values.stream().mapToDouble(Double::doubleValue).summaryStatistics();
  }

  double mean() {
    return statistics().getAverage();
  }

  /** Returns the mean and, if the seeds differ, the sample's standard deviation. */
  String meanAndDeviation() {
    DoubleSummaryStatistics all = statistics();
    double mean = all.getAverage();
    if (Digits.areSame(all.getMin(), all.getMax())) {
      return Digits.of(mean);
    }
    double squares = values.stream().mapToDouble(value -> Math.pow(value - mean, 2)).sum();
    return Digits.of(mean) + " \u00b1 " + Digits.rough(Math.sqrt(squares / (values.size() - 1)));
  }

  /** Adds to a figure what became of the runs without a plan, or says only that if all lack one. */
  String qualify(String figure) {
    if (isComplete()) {
      return figure;
    }
    return values.isEmpty()
        ? lacks()
        : "%s (%s of %s seeds; %s)".formatted(figure, values.size(), runs(), lacks());
  }

  private String lacks() {
    List<String> kinds = new ArrayList<>();
    addLack(infeasible, "infeasible", kinds);
    addLack(failed, "failed", kinds);
    addLack(pending, "not run", kinds);
    return String.join(", ", kinds);
  }

  private void addLack(int count, String kind, List<String> kinds) {
    if (count > 0) {
      kinds.add(count == runs() ? kind : count + " " + kind);
    }
  }
}
