package dev.settle.dataflow;

import static dev.settle.dataflow.analyses.DeviceAnalyses.LOCATION;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.settle.dataflow.index.Terms;
import dev.settle.graph.Value;
import dev.settle.graph.flow.FlowTable;
import dev.settle.graph.flow.Guard;
import dev.settle.lattice.Lattices;
import java.util.Collections;
import org.junit.jupiter.api.Test;

/** Flow that the built-in table does not describe. */
class UnusualFlowTest {
  @Test
  void anUnknownTerminatorMayGoToEachSuccessorWithAnything() {
    Example example =
        Example.of(
            """
            func.func @main() {
              "t.jump"()[^next] : () -> ()
            ^next:
              %reached = "t.op"() {device = "A"} : () -> f32
              return
            }
            """);

    assertEquals("A", example.facts(LOCATION, "%reached"));
  }

  @Test
  void aFunctionThatACallOnlyMentionsIsAnEntryPoint() {
    Example example =
        Example.of(
            """
            func.func private @called() {
              return
            }
            func.func private @mentioned(%x: f32 {tf.device = "A"}) {
              return
            }
            func.func @main() {
              call @called() {gradient = @mentioned} : () -> ()
              return
            }
            """);

    assertEquals("A", example.facts(LOCATION, "%x"));
  }

  @Test
  void oneEdgeCarriesOperandsAndOtherValues() {
    Example example =
        Example.of(
            """
            %a = "t.op"() {device = "A"} : () -> f32
            %b = "t.op"() {device = "B"} : () -> f32
            %x, %y, %z = "t.route"(%a, %b) : (f32, f32) -> (f32, f32, f32)
            """);
    FlowTable.of(example.graph())
        .put(
            "t.route",
            (op, edges) ->
                edges
                    .leave(op, Guard.ALWAYS)
                    .carry(op.input(1), op.result(0))
                    .carry(op.operand(0), op.result(1))
                    .carry(op.input(1), op.result(2)));

    assertEquals("B | A | B", example.facts(LOCATION, "%x", "%y", "%z"));
  }

  @Test
  void aBoundaryGoingBackwardHasTheAttributesOfTheResult() {
    Example example =
        Example.of(
            """
            func.func @main(%p: f32, %q: f32) -> (f32 {t.kept}, f32) {
              return %p, %q : f32, f32
            }
            """);
    Analysis<Boolean> kept =
        Analysis.<Boolean>backward("kept", Lattices.ANY, (op, operand, in) -> in.joined())
            .boundary(place -> place.attributes().has("t.kept"));

    assertEquals("true | false", example.facts(kept, "%p", "%q"));
  }

  @Test
  void aLinkSeesTheOperandsOfAConditionUnlessTheyAreMany() {
    assertEquals("true", factCarriedUnderAConditionOf(Terms.WIDE));
    assertThrows(SolverException.class, () -> factCarriedUnderAConditionOf(Terms.WIDE + 1));
  }

  private static String factCarriedUnderAConditionOf(int operands) {
    Example example =
        Example.of(
            """
            func.func @main(%p: i32) {
              %go = "t.all"() : () -> i1
              cf.cond_br %go, ^next(%go : i1), ^exit
            ^next(%passed: i1):
              return
            ^exit:
              return
            }
            """);
    Value compared = example.value("%p");
    example.op("%go").setOperands(Collections.nCopies(operands, compared));
    return example.facts(
        Analysis.<Boolean>forward("compared", Lattices.ANY, (op, result, in) -> false)
            .along((link, fact, tested) -> tested.apply(compared)),
        "%passed");
  }
}
