package dev.settle.tutorial;

import static dev.settle.tutorial.TutorialTest.TAINT;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Chain;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Solver;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.mlir.MlirReader;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The example of control dependence in {@code docs/advanced-analyses.md}. */
class ImplicitFlowTest {
  static final Analysis<Boolean> LEAKS = TAINT.withControlDependence();

  static final String GUESS =
      """
      func.func @main(%yes: !web.text, %no: !web.text) {
        %guess = "web.input"() : () -> i1
        %answer = scf.if %guess -> !web.text {
          "web.send"(%yes) : (!web.text) -> ()
          scf.yield %yes : !web.text
        } else {
          scf.yield %no : !web.text
        }
        "web.send"(%answer) : (!web.text) -> ()
        return
      }
      """;

  @Test
  void aConditionTaintsWhatItChoosesAndWhatItRuns() {
    OpGraph graph = MlirReader.read(GUESS);
    List<Op> sends = graph.ops().stream().filter(op -> op.is("web.send")).toList();
    Solution solution = new Solver().solve(graph, TAINT, LEAKS);

    assertFalse(solution.get(TAINT, sends.get(1).operand(0)));
    assertTrue(solution.get(LEAKS, sends.get(1).operand(0))); // %guess chooses what is sent
    assertTrue(solution.control(LEAKS, sends.get(0))); // and whether %yes is sent at all

    assertFalse(solution.control(LEAKS, sends.get(1)));
    Chain<Boolean> chain = solution.why(LEAKS, sends.get(1).operand(0)).get(0);
    assertEquals(
        List.of("web.input", "scf.if"),
        chain.steps().stream().map(step -> step.op().name()).toList());
  }
}
