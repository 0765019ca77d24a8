package dev.settle.dataflow;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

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
  void aLinkCopiesWhatItCarriesButNotWhatItsGuardTests() {
    Analysis<Boolean> marked = forward.onlyAt(op -> op.is("t.source")).boundary(boundary -> false);

    assertEquals("true | false | true", branching().facts(marked, "%go", "%x", "%y"));
  }

  @Test
  void aLinkWithATransferOfItsOwnIsNotTakenForACopy() {
    Analysis<Boolean> marked =
        forward.onlyAt(op -> op.is("t.source")).along((link, fact, tested) -> false);

    assertEquals("true | false", branching().facts(marked, "%go", "%y"));
  }

  @Test
  void aLinkThatOnlyCopiedGeneratesAfterAnEdit() {
    Example branching = branching();
    Analysis<Boolean> marked =
        forward.onlyAt(op -> false).generatingAlong(link -> link.from().device().isPresent());
    Solution solution = new Solver().solve(branching.graph(), marked);
    assertFalse(solution.get(marked, branching.value("%x")));

    solution.update(() -> branching.op("%plain").next().orElseThrow().setDevice("/device:GPU:0"));

    assertTrue(solution.get(marked, branching.value("%x")));
  }

  @Test
  void aUserThatDoesNotConcernTheAnalysisIsAskedAboutOnceBesideOneThatDoes() {
    Example shared =
        Example.of(
            """
            func.func @main() {
              %a = "t.op"() : () -> f32
              %b = "t.op"(%a) : (f32) -> f32
              %c = "t.block"(%a) : (f32) -> f32
              "t.sink"(%b) : (f32) -> ()
              return
            }
            """);
    List<Op> asked = new ArrayList<>();
    Analysis<Boolean> wanted =
        Analysis.<Boolean>backward("wanted", Lattices.ANY, (op, operand, in) -> op.is("t.sink"))
            .onlyAt(op -> asked.add(op) && !op.is("t.op"));

    assertEquals("true | true | false", shared.facts(wanted, "%a", "%b", "%c"));
    assertEquals(1, Collections.frequency(asked, shared.op("%b")));
  }

  private static Example branching() {
    return Example.of(
        """
        func.func @main() {
          %go = "t.source"() : () -> i1
          %plain = "t.op"() : () -> i1
          cf.cond_br %go, ^left(%plain : i1), ^right(%go : i1)
        ^left(%x: i1):
          return
        ^right(%y: i1):
          return
        }
        """);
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
