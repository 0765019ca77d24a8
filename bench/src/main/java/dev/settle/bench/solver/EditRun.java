package dev.settle.bench.solver;

import dev.settle.bench.solver.StructuralEdits.Kind;
import dev.settle.bench.solver.StructuralEdits.Timing;
import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Solver;
import dev.settle.dataflow.analyses.Analyses;
import dev.settle.graph.OpGraph;
import dev.settle.graph.mlir.MlirReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import org.eclipse.collections.impl.list.mutable.primitive.DoubleArrayList;

/**
 * Measures edits to structure beside a warm solve. Usage: {@code EditRun FILE.mlir SMALL.mlir
 * ANALYSIS:CONTEXT...}, where the small file is for warming up.
 */
public final class EditRun {
  private static final int ROUNDS = 3;
  private static final int PLACES = 15;
  private static final double ROUND_SECONDS = 0.3;

  private EditRun() {}

  /** Prints a line of {@code key=value} figures for each round, and fails on a wrong fact. */
  public static void main(String[] args) {
    OpGraph graph = MlirReader.read(Path.of(args[0]));
    OpGraph small = MlirReader.read(Path.of(args[1]));
    for (String setting : List.of(args).subList(2, args.length)) {
      String[] parts = setting.split(":", -1);
      Analysis<?> analysis = Analyses.named(parts[0]).orElseThrow();
      Solver solver = new Solver().withContext(Integer.parseInt(parts[1]));
      new StructuralEdits(solver.solve(small, analysis)).round(5_000, 1);
      measure(setting, graph, solver, analysis);
    }
  }

  private static void measure(String setting, OpGraph graph, Solver solver, Analysis<?> analysis) {
    Solution before = solver.solve(graph, analysis);
    for (int round = 0; round < ROUNDS; round++) {
      Meter meter = new Meter();
      long start = System.nanoTime();
      solver.solve(graph, analysis);
      print(setting, "solve", (System.nanoTime() - start) / 1e6, meter.ms(), "");
    }
    // A solution patches only an index that no other solve has used.
    graph.invalidate();
    Solution solution = solver.solve(graph, analysis);
    StructuralEdits edits = new StructuralEdits(solution);
    Timing first = Objects.requireNonNull(edits.round(1, 0).get(Kind.ADD)).get(0);
    print(setting, "first", first.wallMs(), first.cpuMs(), "");
    for (int round = 0; round < ROUNDS; round++) {
      for (Map.Entry<Kind, List<Timing>> entry : edits.round(PLACES, ROUND_SECONDS).entrySet()) {
        print(setting, entry.getKey(), entry.getValue());
      }
    }
    if (!graph.values().stream()
        .allMatch(value -> before.get(analysis, value).equals(solution.get(analysis, value)))) {
      throw new IllegalStateException("undoing every edit did not restore the facts");
    }
  }

  private static void print(String setting, Kind kind, List<Timing> timings) {
    long rebuilt = timings.stream().filter(Timing::rebuilt).count();
    double total = timings.stream().mapToDouble(Timing::wallMs).sum();
    print(
        setting,
        kind.name().toLowerCase(Locale.ROOT),
        median(timings, Timing::wallMs),
        median(timings, Timing::cpuMs),
        " edits=" + timings.size() + " rebuilt=" + rebuilt + " total_ms=" + total);
  }

  private static double median(List<Timing> timings, ToDoubleFunction<Timing> figure) {
    return new DoubleArrayList(timings.stream().mapToDouble(figure).toArray()).median();
  }

  private static void print(String setting, String work, double wall, double cpu, String more) {
    System.out.printf(
        Locale.ROOT,
        "setting=%s work=%s wall_ms=%.5f cpu_ms=%.5f%s%n",
        setting,
        work,
        wall,
        cpu,
        more);
  }
}
