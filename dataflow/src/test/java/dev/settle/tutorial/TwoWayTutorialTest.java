package dev.settle.tutorial;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Inputs;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Solver;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import dev.settle.graph.mlir.MlirReader;
import dev.settle.lattice.Lattice;
import dev.settle.lattice.Lattices;
import dev.settle.lattice.Subset;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The code of "Both directions at once" in docs/advanced-analyses.md. */
class TwoWayTutorialTest {
  static final Lattice<Subset<String>> UNIT_SETS = Lattices.powerset();

  static final Analysis<Subset<String>> UNITS =
      Analysis.twoWay("units", UNIT_SETS, TwoWayTutorialTest::units, TwoWayTutorialTest::units)
          .boundary(unseen -> UNIT_SETS.bottom());

  static Subset<String> units(Op op, int output, Inputs<Subset<String>> in) {
    if (op.is("arith.addf")) {
      return in.joined();
    }
    return op.attributes().text("unit").map(Subset::of).orElse(UNIT_SETS.bottom());
  }

  static final String PROGRAM =
      """
      func.func @main(%offset: f32, %delay: f32) {
        %height = "lab.measure"() {unit = "m"} : () -> f32
        %total = arith.addf %height, %offset : f32
        "lab.wait"(%delay) {unit = "s"} : (f32) -> ()
        return
      }
      """;

  @Test
  void argumentsGetTheUnitsOfTheirUses() {
    OpGraph graph = MlirReader.read(PROGRAM);
    List<Value> arguments = graph.function("main").orElseThrow().arguments();

    Solution solution = new Solver().solve(graph, UNITS);
    assertEquals(Subset.of("m"), solution.get(UNITS, arguments.get(0)));
    assertEquals(Subset.of("s"), solution.get(UNITS, arguments.get(1)));
  }
}
