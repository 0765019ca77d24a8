package dev.settle.bench.solver;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Solution;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import org.eclipse.collections.impl.list.mutable.primitive.DoubleArrayList;

/**
 * Times {@link Solution#update} while random placed ops move to another GPU and back. An edit is
 * <em>local</em> if it changes the facts of under 0.1% of the values.
 */
final class EditTimes {
  private static final int MOST_EDITS = 200;
  private static final long MOST_NANOS = 2_000_000_000L;

  private final DoubleArrayList all = new DoubleArrayList();
  private final DoubleArrayList local = new DoubleArrayList();

  EditTimes(Solution solution, Analysis<?> analysis) {
    List<Op> placed = new ArrayList<>(solution.graph().ops());
    placed.removeIf(op -> op.device().isEmpty());
    List<Value> values = solution.graph().values();
    List<?> before = values.stream().map(value -> solution.get(analysis, value)).toList();
    Random random = new Random(1);
    long start = System.nanoTime();
    while (all.size() < MOST_EDITS && System.nanoTime() - start < MOST_NANOS) {
      Op op = placed.get(random.nextInt(placed.size()));
      String home = op.device().orElseThrow();
      double away = move(solution, op, "/device:GPU:" + random.nextInt(64));
      long changed =
          IntStream.range(0, values.size())
              .filter(i -> !solution.get(analysis, values.get(i)).equals(before.get(i)))
              .count();
      double back = move(solution, op, home);
      all.addAll(away, back);
      if (changed < values.size() / 1000) {
        local.addAll(away, back);
      }
    }
  }

  private static double move(Solution solution, Op op, String device) {
    long start = System.nanoTime();
    solution.update(() -> op.setDevice(device));
    return (System.nanoTime() - start) / 1e6;
  }

  /** Returns the medians, and the share of edits that were local, as {@code key=value} figures. */
  String figures() {
    return String.format(
        Locale.ROOT,
        "edit_ms=%.4f local_edit_ms=%.4f local_share=%.2f",
        all.median(),
        local.medianIfEmpty(Double.NaN),
        (double) local.size() / all.size());
  }
}
