import static java.nio.charset.StandardCharsets.UTF_8;

import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Solver;
import dev.settle.dataflow.analyses.Analyses;
import dev.settle.dataflow.analyses.Constants;
import dev.settle.dataflow.analyses.Liveness;
import dev.settle.dataflow.analyses.Ranges;
import dev.settle.graph.Attribute;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import dev.settle.tensorflow.Program;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Solves every built-in analysis, in checked mode, on each file that standard input names. Beside
 * the file it writes NAME.facts, with a row for each value, or NAME.error.
 */
final class SolveAll {
  private static final Solver SOLVER = new Solver().checked();

  private SolveAll() {}

  public static void main(String[] args) throws IOException {
    for (String file :
        new BufferedReader(new InputStreamReader(System.in, UTF_8)).lines().toList()) {
      try {
        Files.write(Path.of(file + ".facts"), rows(Program.read(Path.of(file)).graph()));
      } catch (RuntimeException failure) {
        Files.writeString(Path.of(file + ".error"), failure.toString());
      }
    }
  }

  /** Each analysis is solved as a user would ask for it, and liveness also with the other two. */
  private static List<String> rows(OpGraph graph) {
    Analyses.names().forEach(name -> SOLVER.solve(graph, Analyses.named(name).orElseThrow()));
    Solution constants = SOLVER.solve(graph, Constants.ANALYSIS);
    Solution ranges = SOLVER.solve(graph, Ranges.ANALYSIS);
    Solution liveness = SOLVER.solve(graph, Liveness.ANALYSIS);
    Solution all = SOLVER.solve(graph, Constants.ANALYSIS, Ranges.ANALYSIS, Liveness.ANALYSIS);
    List<String> rows = new ArrayList<>();
    for (Value value : graph.values()) {
      rows.add(
          String.join(
              "\t",
              value.toString(),
              value.type().toString(),
              Constants.of(constants, value).map(Attribute::toString).orElse("-"),
              ranges.get(Ranges.ANALYSIS, value).toString(),
              liveness.get(Liveness.ANALYSIS, value).toString(),
              Constants.of(all, value).map(Attribute::toString).orElse("-"),
              all.get(Ranges.ANALYSIS, value).toString(),
              all.get(Liveness.ANALYSIS, value).toString(),
              Boolean.toString(all.isReachable(value))));
    }
    return rows;
  }
}
