package dev.settle.graph.verify;

import static dev.settle.graph.Types.I1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.graph.Builder;
import dev.settle.graph.InputException;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import dev.settle.graph.mlir.MlirPrinter;
import dev.settle.graph.mlir.MlirReader;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class VerifierTest {
  private final OpGraph graph = new OpGraph();
  private final Builder main = Builder.function(graph, "main", I1);

  /** Each row has a function's body, in which {@code §} marks the op at fault, and the message. */
  @ParameterizedTest
  @CsvFileSource(resources = "violations.txt", delimiterString = " => ", quoteCharacter = '`')
  void namesTheOpAndTheRule(String marked, String message) {
    String text =
        "func.func private @f(i32) -> i32 func.func @main(%a: i32, %p: i1) {\n"
            + marked.replace("§", "")
            + "\nreturn }";

    InputException refusal = assertThrows(InputException.class, () -> MlirReader.read(text));

    assertEquals("<text>:2:" + (marked.indexOf('§') + 1) + ": " + message, refusal.getMessage());
  }

  @Test
  void findsAnOpThatWasMovedBelowItsUse() {
    Value first = main.op("a.first").value();
    Value second = main.op("a.second", first).value();
    main.returns(second);
    Verifier.verify(graph);

    first.owner().moveAfter(second.owner());

    assertViolation(second.owner(), "does not dominate operand #0");
  }

  @Test
  void findsAValueThatEscapesItsRegion() {
    Value inner = main.op("a.inner").value();
    Op exit = main.returns(inner);

    Builder.before(exit).op("a.holder").around(List.of(inner.owner()), "a.end", List.of());

    assertViolation(exit, "does not dominate operand #0");
  }

  @Test
  void findsAValueOfAnotherFunction() {
    main.returns();
    Builder other = Builder.function(graph, "other");

    assertViolation(other.returns(main.argument(0)), "does not dominate operand #0");
  }

  @Test
  void findsAValueThatEntersAFunction() {
    Value outer = Builder.before(main.block().owner()).constant(1, I1);

    assertViolation(main.returns(outer), "defined outside its function or module");
  }

  @Test
  void findsABranchIntoAnotherRegion() {
    Builder other = Builder.function(graph, "other").newBlock();

    assertViolation(main.op("cf.br").to(other.block()).build(), "a block outside its region");
  }

  @Test
  void findsACallOfAnErasedFunction() {
    Op call = main.call("callee").build();
    main.returns();
    Op callee = Builder.privateFunction(graph, "callee").returns().block().owner();
    Verifier.verify(graph);

    callee.erase();

    assertViolation(call, "@callee, which is not defined");
  }

  @Test
  void anIllFormedOpStillPrints() {
    Op sum = main.op("arith.addi", main.argument(0)).build(I1);

    assertFalse(Verifier.isWellFormed(sum));
    assertTrue(MlirPrinter.print(graph).contains("\"arith.addi\"(%0) : (i1) -> i1"));
  }

  private void assertViolation(Op op, String ending) {
    Violation violation = assertThrows(Violation.class, () -> Verifier.verify(graph));
    assertSame(op, violation.op());
    assertTrue(violation.getMessage().endsWith(ending), violation.getMessage());
  }
}
