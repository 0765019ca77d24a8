package dev.settle.tutorial;

import static dev.settle.tutorial.TutorialTest.TAINT;
import static dev.settle.tutorial.TutorialTest.sent;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Solver;
import dev.settle.graph.OpGraph;
import dev.settle.graph.mlir.MlirReader;
import org.junit.jupiter.api.Test;

/** The code of "Matching calls at any depth" in docs/advanced-analyses.md. */
class MatchedCallsTutorialTest {
  static final String PROGRAM =
      """
      func.func private @repeat(%text: !web.text) -> !web.text {
        %more = "web.coin"() : () -> i1
        cf.cond_br %more, ^again, ^done
      ^again:
        %longer = call @repeat(%text) : (!web.text) -> !web.text
        return %longer : !web.text
      ^done:
        return %text : !web.text
      }
      func.func @main() {
        %raw = "web.input"() : () -> !web.text
        %safe = "web.escape"(%raw) : (!web.text) -> !web.text
        %log = call @repeat(%raw) : (!web.text) -> !web.text
        %page = call @repeat(%safe) : (!web.text) -> !web.text
        "web.send"(%page) : (!web.text) -> ()
        return
      }
      """;

  @Test
  void recursionDefeatsEveryDepthButNotSummaries() {
    OpGraph graph = MlirReader.read(PROGRAM);
    assertTrue(new Solver().withContext(5).solve(graph, TAINT).get(TAINT, sent(graph)));

    Analysis<Boolean> taint = TAINT.distributive();
    Solution exact = new Solver().withAllContexts().solve(graph, taint);
    assertFalse(exact.get(taint, sent(graph)));
    assertTrue(exact.matchesCalls(taint));
  }
}
