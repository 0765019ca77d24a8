package dev.settle.graph.mlir;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.settle.graph.InputException;
import dev.settle.graph.Op;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Long stretches of repeated ops are read on two threads, which must not show. */
class LongBlocksTest {
  private static final int OPS = 60_000;

  /** Line {@code i + 1} defines {@code %i}. */
  private static List<String> lines() {
    List<String> lines = new ArrayList<>(List.of("func.func @f(%0: i32, %x: i64) {"));
    for (int i = 1; i <= OPS; i++) {
      String operands = "%" + (i - 1) + ", %" + i / 2;
      lines.add(
          i % 3 == 0
              ? "%" + i + ", %b" + i + " = \"my.op\"(" + operands + ") : (i32, i32) -> (i32, i1)"
              : "%" + i + " = arith.addi " + operands + " : i32");
    }
    lines.addAll(List.of("return", "}"));
    return lines;
  }

  private static List<Op> read(List<String> lines) {
    return MlirReader.read(String.join("\n", lines)).ops();
  }

  private static String refusal(List<String> lines) {
    return assertThrows(InputException.class, () -> read(lines)).getMessage();
  }

  @Test
  void everyOpHasItsNamesOperandsAndPosition() {
    List<String> lines = lines();
    List<Op> ops = read(lines);
    assertEquals(OPS + 3, ops.size());
    for (int i = 1; i <= OPS; i++) {
      Op op = ops.get(i + 1);
      assertEquals(
          i % 3 == 0 ? "[%" + i + ", %b" + i + "]" : "[%" + i + "]", op.results().toString());
      assertEquals("[%" + (i - 1) + ", %" + i / 2 + "]", op.operands().toString());
      assertEquals(
          "<text>:" + (i + 1) + ":" + (lines.get(i).indexOf('=') + 3), op.location().toString());
    }
  }

  @Test
  void otherFormsMayStandAmongTheRepeats() {
    List<String> lines = lines();
    for (int i : new int[] {1, 20_002}) {
      lines.set(i, lines.get(i) + " loc(\"named\")");
    }
    lines.set(42_000, "%42000:2 =\n \"my.op\"(%1, %2) : (i32, i32) -> (i32, i1)");
    List<Op> ops = read(lines);
    assertEquals("named", ops.get(20_003).nodeName().get());
    assertEquals("<text>:42002:2", ops.get(42_001).location().toString());
    assertEquals("%42000#0", ops.get(42_002).operand(0).toString());
    assertEquals("<text>:60002:19", ops.get(OPS + 1).location().toString());
  }

  /** The cases are about the ends of the first two batches. */
  @ParameterizedTest
  @ValueSource(ints = {2_000, 17_400, 17_410, 17_420, 33_790, 33_800, 50_000})
  void theFirstErrorIsReported(int at) {
    List<String> lines = lines();
    lines.set(at + 40, "%a, = arith.addi %1, %1 : i32");
    assertEquals(
        "<text>:" + (at + 41) + ":5: expected the name of a result, but found '='", refusal(lines));
    lines.set(at + 20, "%7 = arith.addi %1, %1 : i32");
    assertEquals("<text>:" + (at + 21) + ":1: the value '%7' is defined twice", refusal(lines));
    lines.set(at, "%a = arith.addi %x, %1 : i32");
    assertEquals(
        "<text>:" + (at + 1) + ":17: '%x' is used as a 'i32', but elsewhere has the type 'i64'",
        refusal(lines));
  }
}
