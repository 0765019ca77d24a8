package dev.settle.graph.mlir;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.verify.Verifier;
import dev.settle.graph.verify.Violation;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The short cuts that large graphs take: two threads, and repeating the text of a like op. */
class LargeGraphTest {
  private static final int STEPS = 4000;

  private static String program() {
    StringBuilder text = new StringBuilder("module {\n  func.func @f(%v0: i32, %c: i1) {\n");
    for (int i = 1; i <= STEPS; i++) {
      text.append("    %v" + i + " = arith.addi %v" + (i - 1) + ", %v0 : i32\n");
      text.append("    scf.if %c {\n      \"my.use\"(%v" + i + ") : (i32) -> ()\n    }\n");
    }
    return text.append("    return\n  }\n}\n").toString();
  }

  private static List<Op> additions(OpGraph graph) {
    return graph.ops().stream().filter(op -> op.is("arith.addi")).toList();
  }

  @Test
  void printsAsItWasWritten() {
    assertEquals(program(), MlirPrinter.print(MlirReader.read(program())));
  }

  @Test
  void likeOpsKeepTheirOwnOperandsAndSuccessors() {
    String text =
        """
        module {
          func.func @f(%a: i32, %b: i32, %c: i1, %x: i64) {
            %0 = arith.cmpi eq, %a, %a : i32
            %1 = arith.cmpi eq, %a, %b : i32
            %2 = arith.cmpi eq, %b, %a : i32
            %3 = arith.cmpi ne, %b, %a : i32
            %4 = arith.cmpi eq, %x, %x : i64
            cf.cond_br %c, ^bb1(%a : i32), ^bb2
          ^bb1(%p: i32):
            cf.cond_br %0, ^bb2, ^bb1(%b : i32)
          ^bb2:
            cf.cond_br %1, ^bb3, ^bb1(%a : i32)
          ^bb3:
            return
          }
        }
        """;
    assertEquals(text, MlirPrinter.print(MlirReader.read(text)));
  }

  @Test
  void theFirstViolationInTheTextIsReported() {
    OpGraph graph = MlirReader.read(program());
    List<Op> additions = additions(graph);
    for (int step : new int[] {STEPS - 1, STEPS / 2, 0}) {
      additions.get(step).setOperands(List.of());
      assertSame(
          additions.get(step), assertThrows(Violation.class, () -> Verifier.verify(graph)).op());
    }
  }

  @Test
  void anOpThatWasVerifiedIsCheckedAgainAfterAnEdit() {
    OpGraph graph = MlirReader.read(program());
    Verifier.verify(graph);
    Op last = additions(graph).get(STEPS - 1);
    assertTrue(Verifier.isWellFormed(last));

    last.setOperands(List.of());

    assertFalse(Verifier.isWellFormed(last));
    assertTrue(MlirPrinter.print(graph).contains("\"arith.addi\"()"));
  }

  @Test
  void theListOfOpsFollowsEdits() {
    OpGraph graph = MlirReader.read(program());
    graph.ops().clear();
    assertEquals(graph.module().preOrder(), graph.ops());

    additions(graph).get(0).next().orElseThrow().erase();

    assertEquals(graph.module().preOrder(), graph.ops());
  }
}
