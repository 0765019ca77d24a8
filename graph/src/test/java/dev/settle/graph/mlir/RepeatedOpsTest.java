package dev.settle.graph.mlir;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.graph.Block;
import dev.settle.graph.InputException;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An op that is spelled like an earlier one is not parsed again, and must read as if it were. */
class RepeatedOpsTest {
  private static String function(String body) {
    return "func.func @f(%a: i32, %bb: i32, %i: index, %j: index, %m: memref<?x?xi32>) {\n"
        + body
        + "return\n}\n";
  }

  private static List<Op> ops(String body, String name) {
    return MlirReader.read(function(body)).ops().stream().filter(op -> op.is(name)).toList();
  }

  private static List<String> operands(List<Op> ops) {
    return ops.stream().map(op -> op.operands().toString()).toList();
  }

  private static String refusal(String body) {
    return assertThrows(InputException.class, () -> MlirReader.read(function(body))).getMessage();
  }

  @Test
  void eachOpReadsItsOwnValues() {
    String body =
        """
        %p:2 = "my.pair"() : () -> (i32, i32)
        %0 = arith.subi %a, %a : i32
        %1 = arith.subi %bb, %0 : i32
        %2 = arith.subi %p#1, %p : i32
        %3 = arith.subi %p #1, %1 : i32
        %4 = arith.subi %p, %1 : i32
        %5 = arith.subi %p #1, %4 : i32
        """;
    assertEquals(
        List.of("[%a, %a]", "[%bb, %0]", "[%p#1, %p#0]", "[%p#1, %1]", "[%p#0, %1]", "[%p#1, %4]"),
        operands(ops(body, "arith.subi")));
  }

  @Test
  void eachBranchHasItsOwnTargets() {
    String body =
        """
        %c = "my.test"() : () -> i1
        cf.cond_br %c, ^one(%a : i32), ^two
        ^one(%x: i32):
        cf.cond_br %c, ^three(%x : i32), ^end
        ^two:
        cf.cond_br %c, ^one(%bb : i32), ^two
        ^three(%y: i32):
        cf.br ^end
        ^end:
        """;
    List<Op> branches = ops(body, "cf.cond_br");
    List<Block> blocks = branches.get(0).block().region().blocks();
    assertEquals(List.of("[%c, %a]", "[%c, %x]", "[%c, %bb]"), operands(branches));
    assertEquals(List.of(blocks.get(3), blocks.get(4)), branches.get(1).successors());
    assertEquals(List.of(blocks.get(1), blocks.get(2)), branches.get(2).successors());
    assertEquals(
        "<text>:5:34: the block '^lost' is not defined",
        refusal(body.replace("i32), ^end", "i32), ^lost")));
  }

  @Test
  void aPercentSignInAStringIsText() {
    String body =
        """
        "my.log"(%a) {format = "%d"} : (i32) -> ()
        "my.log"(%a) {format = "%s"} : (i32) -> ()
        "my.log"(%a) {format = "%x"} : (i32) -> ()
        """;
    assertEquals(
        List.of("%d", "%s", "%x"),
        ops(body, "my.log").stream().map(op -> op.attributes().text("format").get()).toList());
  }

  @Test
  void anOpMayGoOnWhereAnEarlierOneEnded() {
    String body =
        """
        %0 = "my.make"() : () -> i3
        %1 = "my.make"() : () -> i32
        %2 = "my.make"() : () -> i3
        loc("named")
        %3 = "my.make"() : () -> i3
        """;
    List<Op> ops = ops(body, "my.make");
    assertEquals(
        "[i3, i32, i3, i3]", ops.stream().map(op -> op.result(0).type()).toList().toString());
    assertEquals("named", ops.get(2).nodeName().get());
    assertTrue(ops.get(3).nodeName().isEmpty());
  }

  @Test
  void aFormThatComparesNamesIsParsedEachTime() {
    String body =
        """
        %0 = affine.load %m[%i, %j] : memref<?x?xi32>
        %1 = affine.load %m[%i, %i] : memref<?x?xi32>
        %2 = affine.load %m[%j, %i] : memref<?x?xi32>
        """;
    assertEquals(
        List.of("[%m, %i, %j]", "[%m, %i]", "[%m, %j, %i]"), operands(ops(body, "affine.load")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void positionsCountLinesAndColumns(String lineEnd) {
    String body =
        """
          %0 = arith.addi %a,
            %a : i32 %1 = arith.addi %bb,
            %bb : i32 %2 = arith.addi %a, %a : i32 // note

          %three = arith.addi %bb, %bb : i32 // note

          %4 = arith.addi %a, %a : i32 %5 = arith.addi %three, %a : i32 %6 = arith.addi %a, %a : i32
        """;
    assertEquals(
        "[<text>:2:8, <text>:3:19, <text>:4:20, <text>:6:12, <text>:8:8, <text>:8:37, <text>:8:70]",
        ops(body.replace("\n", lineEnd), "arith.addi").stream()
            .map(Op::location)
            .toList()
            .toString());
  }

  @Test
  void positionsOfAnySizeAreKept() {
    Op op = ops("", "func.return").get(0);
    for (int line : new int[] {1, (1 << 24) - 1, 1 << 24, Integer.MAX_VALUE}) {
      for (int column : new int[] {1, 255, 256, Integer.MAX_VALUE}) {
        op.setPosition("f", line, column);
        assertEquals("f:" + line + ":" + column, op.location().toString());
      }
    }
  }

  @Test
  void aRepeatedOpIsCheckedLikeTheFirst() {
    String first = "%0 = arith.addi %a, %a : i32\n";
    String last = "%2 = arith.addi %a, %a : i32\n";
    assertEquals(
        "<text>:3:21: '%i' is used as a 'i32', but elsewhere has the type 'index'",
        refusal(first + "%1 = arith.addi %a, %i : i32\n" + last));
    assertEquals(
        "<text>:3:17: the value '%z' is not defined",
        refusal(first + "%1 = arith.addi %z, %a : i32\n" + last));
    assertTrue(
        refusal(first + "%1 = arith.addi %, %a : i32\n" + last).contains("expected a value"));
    assertTrue(refusal(first + first + last).contains("'%0' is defined twice"));
  }

  @Test
  void everyRepeatOfAMisfitIsKeptAsAnUnknownOp() {
    List<Op> misfits = ops("\"memref.load\"() : () -> ()\n".repeat(4), "memref.load");
    assertEquals(4, misfits.size());
    assertFalse(misfits.stream().anyMatch(Op::isRegistered));
  }

  @Test
  void everyRepeatKeepsItsProperties() {
    String op = "\"my.op\"() <{a = 1 : i64}> {b = 2 : i64} : () -> ()";
    OpGraph graph = MlirReader.read(function((op + "\n").repeat(4)));
    assertEquals(4, MlirPrinter.print(graph).lines().filter(line -> line.contains(op)).count());
  }

  @Test
  void aFileOfDistinctLinesReadsWhole() {
    StringBuilder body = new StringBuilder();
    for (int i = 0; i < 100_000; i++) {
      body.append("\"my.op\"() {n = ").append(i % 70_000).append("} : () -> ()\n");
    }
    List<Op> ops = ops(body.toString(), "my.op");
    for (int i = 0; i < 100_000; i++) {
      assertEquals(i % 70_000, ops.get(i).attributes().integer("n").getAsLong());
    }
  }
}
