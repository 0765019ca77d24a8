package dev.settle.bench.solver;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Solver;
import dev.settle.dataflow.analyses.Analyses;
import dev.settle.dataflow.analyses.DeviceAnalyses;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import dev.settle.graph.mlir.MlirReader;
import dev.settle.lattice.device.DeviceId;
import dev.settle.lattice.device.DeviceSet;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Measures Settle through its public API and its own reader. Usage: {@code SettleRun
 * forward|backward FILE.mlir SMALL.mlir}, where the small file is for loading the other lattices
 * and warming up edits.
 */
public final class SettleRun {
  private static final int OTHER_ROUNDS = 10;

  private SettleRun() {}

  /** Prints one line of {@code key=value} figures. */
  public static void main(String[] args) throws Exception {
    OpGraph graph = MlirReader.read(Path.of(args[1]));
    new Meter().ms();
    Meter meter = new Meter();
    Analysis<DeviceSet> analysis =
        args[0].equals("forward") ? DeviceAnalyses.SOURCES : DeviceAnalyses.CONSUMERS;
    Solution solution = new Solver().solve(graph, analysis);
    double cold = meter.ms();
    long visits = solution.visits();
    String checksum = checksum(solution, analysis);

    OpGraph small = MlirReader.read(Path.of(args[2]));
    runEveryAnalysis(small);
    for (int round = 0; round < OTHER_ROUNDS; round++) {
      new EditTimes(new Solver().solve(small, analysis), analysis);
    }
    double warm = WarmTime.of(() -> new Solver().solve(graph, analysis));
    System.out.printf(
        Locale.ROOT,
        "analysis=%s cold_ms=%.2f solve_ms=%.3f visits=%d checksum=%s %s%n",
        args[0],
        cold,
        warm,
        visits,
        checksum,
        new EditTimes(solution, analysis).figures());
  }

  /**
   * Gives the solver's calls many targets, as they have in a program that uses several lattices.
   */
  private static void runEveryAnalysis(OpGraph small) {
    for (int round = 0; round < OTHER_ROUNDS; round++) {
      for (String name : Analyses.names()) {
        new Solver().solve(small, Analyses.named(name).orElseThrow());
      }
    }
  }

  private static String checksum(Solution solution, Analysis<DeviceSet> analysis) {
    OpGraph graph = solution.graph();
    List<Value> values = graph.values();
    Map<DeviceSet, Long> bits = new HashMap<>();
    return Checksum.of(
        i -> bits.computeIfAbsent(solution.get(analysis, values.get(i)), set -> bits(graph, set)),
        values.size());
  }

  private static long bits(OpGraph graph, DeviceSet devices) {
    long bits = 0;
    for (DeviceId device : devices) {
      String name = graph.deviceNames().name(device);
      bits |= 1L << Integer.parseInt(name.substring(name.lastIndexOf(':') + 1));
    }
    return bits;
  }
}
