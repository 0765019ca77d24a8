package dev.settle.planning.score;

import dev.settle.planning.score.Score.Span;
import java.util.AbstractList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;

/**
 * When each task starts and when all is done, or else why that never happens.
 *
 * @param order the tasks in running order, or none if there is a deadlock
 */
@SuppressWarnings("ArrayRecordComponent") // Never handed out, changed or compared.
record Timeline(int[] order, double[] starts, OptionalDouble end, Optional<Violation> deadlock) {
  static Timeline ending(double end, int[] order, double[] starts) {
    return new Timeline(order, starts, OptionalDouble.of(end), Optional.empty());
  }

  static Timeline stuck(Supplier<String> why) {
    Violation cycle = new Violation(Violation.Rule.CYCLE, why);
    return new Timeline(new int[0], new double[0], OptionalDouble.empty(), Optional.of(cycle));
  }

  /** Returns the spans in running order, as a view, since most callers read none. */
  List<Span> spans(int[] devices, double[] times) {
    return new AbstractList<>() {
      @Override
      public Span get(int position) {
        int task = order[position];
        return new Span(task, devices[task], starts[task], starts[task] + times[task]);
      }

      @Override
      public int size() {
        return order.length;
      }
    };
  }
}
