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
 * forward|backward FILE.mlir} times a first solve. {@code SettleRun warm|edits FILE.mlir
 * SMALL.mlir} runs in both directions, where the small file is for loading the other lattices and
 * warming up.
 */
public final class SettleRun {
  private static final int OTHER_ROUNDS = 10;
  private static final List<String> DIRECTIONS = List.of("forward", "backward");

  private SettleRun() {}

  /** Prints lines of {@code key=value} figures. */
  public static void main(String[] args) throws Exception {
    OpGraph graph = MlirReader.read(Path.of(args[1]));
    switch (args[0]) {
      case "warm" -> printWarmSolves(graph, MlirReader.read(Path.of(args[2])));
      case "edits" -> printEdits(graph, MlirReader.read(Path.of(args[2])));
      default -> printFirstSolve(graph, args[0]);
    }
  }

  private static Analysis<DeviceSet> analysis(String direction) {
    return direction.equals("forward") ? DeviceAnalyses.SOURCES : DeviceAnalyses.CONSUMERS;
  }

  private static void printFirstSolve(OpGraph graph, String direction) {
    new Meter().ms();
    Meter meter = new Meter();
    new Solver().solve(graph, analysis(direction));
    String figures = meter.figures("cold");
    System.out.println("analysis=" + direction + " " + figures);
  }

  private static void printWarmSolves(OpGraph graph, OpGraph small) throws Exception {
    runEveryAnalysis(small);
    for (String direction : DIRECTIONS) {
      Analysis<DeviceSet> analysis = analysis(direction);
      Solution solution = new Solver().solve(graph, analysis);
      System.out.printf(
          Locale.ROOT,
          "analysis=%s visits=%d checksum=%s%n",
          direction,
          solution.visits(),
          checksum(solution, analysis));
      WarmTime.print(direction, () -> new Solver().solve(graph, analysis));
    }
  }

  private static void printEdits(OpGraph graph, OpGraph small) {
    for (String direction : DIRECTIONS) {
      Analysis<DeviceSet> analysis = analysis(direction);
      for (int round = 0; round < OTHER_ROUNDS; round++) {
        new EditTimes(new Solver().solve(small, analysis), analysis);
      }
      EditTimes edits = new EditTimes(new Solver().solve(graph, analysis), analysis);
      System.out.println("analysis=" + direction + " " + edits.figures());
    }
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
