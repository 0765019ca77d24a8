package dev.settle.tutorial;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.GuardInputs;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Solver;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.mlir.MlirReader;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The code of "Narrowing a value under a guard" in docs/advanced-analyses.md. */
class RefinementTutorialTest {
  static final Analysis<Boolean> CHECKED_TAINT =
      TutorialTest.TAINT.refining((value, tainted, guard) -> tainted && !isChecked(value, guard));

  static boolean isChecked(Value value, GuardInputs<Boolean> guard) {
    boolean isTrue = !guard.test().passes(0);
    return isTrue
        && guard
            .definingOp(guard.test().value())
            .filter(check -> check.is("web.is_safe") && check.operand(0) == value)
            .isPresent();
  }

  static final String PROGRAM =
      """
      func.func @main(%wanted: i1) {
        %raw = "web.input"() : () -> !web.text
        %safe = "web.is_safe"(%raw) : (!web.text) -> i1
        %both = arith.andi %wanted, %safe : i1
        scf.if %both {
          "web.send"(%raw) : (!web.text) -> ()
        } else {
          "web.send"(%raw) : (!web.text) -> ()
        }
        return
      }
      """;

  @Test
  void aCheckedValueIsClean() {
    OpGraph graph = MlirReader.read(PROGRAM);
    List<Op> sends = graph.ops().stream().filter(op -> op.is("web.send")).toList();
    Use inThen = sends.get(0).input(0);
    Use inElse = sends.get(1).input(0);

    Solution solution = new Solver().solve(graph, CHECKED_TAINT);
    assertFalse(solution.get(CHECKED_TAINT, inThen));
    assertTrue(solution.get(CHECKED_TAINT, inElse));
  }
}
