package dev.settle.properties;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Solver;
import dev.settle.dataflow.analyses.Constants;
import dev.settle.dataflow.analyses.DeviceAnalyses;
import dev.settle.dataflow.analyses.Liveness;
import dev.settle.dataflow.analyses.Ranges;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import dev.settle.graph.verify.Verifier;
import dev.settle.properties.generators.Program;
import dev.settle.properties.generators.Programs;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.Statistics;

/** The kit's plain edits reach the path on which {@code update} patches its index. */
class PlainEditsTest {
  private static final Programs PROGRAMS = Programs.standard();

  @Provide
  Arbitrary<Program> programs() {
    return PROGRAMS.arbitrary();
  }

  @Provide
  Arbitrary<Analysis<?>> analyses() {
    return Arbitraries.of(
        DeviceAnalyses.SOURCES,
        DeviceAnalyses.CONSUMERS,
        Constants.ANALYSIS,
        Ranges.ANALYSIS,
        Liveness.ANALYSIS);
  }

  @Law(value = "each kind of plain edit is mostly patched, and gives the fresh facts", tries = 150)
  void mostEditsArePatched(
      @ForAll("programs") Program program,
      @ForAll("analyses") Analysis<?> analysis,
      @ForAll boolean withContext,
      @ForAll long seed) {
    OpGraph graph = program.build();
    Solver solver = new Solver().withContext(withContext ? 1 : 0);
    Solution solution = solver.solve(graph, analysis);
    for (Program.Edit edit : PROGRAMS.plainEdits(graph, seed)) {
      StringBuilder done = new StringBuilder();
      solution.update(() -> done.append(edit.apply()));
      requireSame(solver.solve(graph, analysis), solution, analysis);
      for (String kind : List.of("duplicate", "erase", "operand")) {
        if (done.indexOf(kind) >= 0) {
          cover(kind + (withContext ? " with context" : ""), !solution.wasRebuilt());
          cover(analysis.name(), !solution.wasRebuilt());
        }
      }
    }
    Verifier.verify(graph);
  }

  private static void requireSame(Solution fresh, Solution updated, Analysis<?> analysis) {
    for (Value value : fresh.graph().values()) {
      assertEquals(fresh.byContext(analysis, value), updated.byContext(analysis, value));
      assertEquals(fresh.isReachable(value), updated.isReachable(value));
      assertEquals(fresh.why(analysis, value).isEmpty(), updated.why(analysis, value).isEmpty());
    }
  }

  private static void cover(String label, boolean isPatched) {
    Statistics.label(label)
        .collect(isPatched)
        .coverage(coverage -> coverage.check(true).percentage(share -> share >= 30));
  }
}
