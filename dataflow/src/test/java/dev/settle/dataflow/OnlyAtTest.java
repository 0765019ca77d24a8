package dev.settle.dataflow;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.settle.graph.Op;
import dev.settle.lattice.Lattices;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class OnlyAtTest {
  private final Example example =
      Example.of(
          """
          func.func @main(%go: i1) {
            %a = "t.source"() : () -> f32
            %b, %c, %done = "t.op"(%a) : (f32) -> (f32, f32, !tf_executor.control)
            scf.while : () -> () {
              scf.condition(%go)
            } do {
              scf.yield
            }
            return
          }
          """);
  private final Analysis<Boolean> forward =
      Analysis.forward("marked", Lattices.ANY, (op, result, in) -> true);

  @Test
  void otherOpsHandOnTheirInputsButNotAlongControlEdges() {
    Analysis<Boolean> marked = forward.onlyAt(op -> op.is("t.source"));

    assertEquals("true | true | false", example.facts(marked, "%a", "%b", "%done"));
    assertEquals("true", example.facts(marked.followingControlEdges(), "%done"));
  }

  @Test
  void anOtherOpIsAskedAboutOnceHoweverManyResultsItHas() {
    List<Op> asked = new ArrayList<>();
    new Solver().solve(example.graph(), forward.onlyAt(op -> asked.add(op) && op.is("t.source")));

    assertEquals(1, Collections.frequency(asked, example.op("%b")));
  }

  @Test
  void onlyCandidatesAreAskedAbout() {
    List<Op> asked = new ArrayList<>();
    Analysis<Boolean> marked =
        forward.onlyAt(
            op -> asked.add(op) && op.is("t.source"), graph -> List.of(example.op("%a")));

    assertEquals("true | true", example.facts(marked, "%a", "%b"));
    assertFalse(asked.contains(example.op("%b")));
  }

  @Test
  void theTransferStillRunsAtBranches() {
    Analysis<Boolean> steers =
        Analysis.<Boolean>backward("steers", Lattices.ANY, (op, operand, in) -> true)
            .onlyAt(op -> false);

    assertEquals("true | false", example.facts(steers, "%go", "%a"));
  }

  @Test
  void aDeadOpHandsOnNothing() {
    Example dead =
        Example.of(
            """
            func.func @main() {
              %a = "t.source"() : () -> f32
              return
            ^never:
              %b = "t.op"(%a) : (f32) -> f32
              return
            }
            """);
    Analysis<Boolean> marked = forward.onlyAt(op -> op.is("t.source"));

    assertFalse(new Solver().solve(dead.graph(), marked).get(marked, dead.value("%b")));
  }
}
