package dev.settle.properties;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.graph.Op;
import dev.settle.graph.mlir.MlirReader;
import dev.settle.properties.trace.Buffer;
import dev.settle.properties.trace.Event;
import dev.settle.properties.trace.Moment;
import dev.settle.properties.trace.Trace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The interpreter is the judge of soundness, so its own answers are pinned by example. */
class InterpreterTest {
  /** Returns what each value held, in order, under its name. */
  private static Map<String, List<Long>> run(Interpreter interpreter, String text) {
    Map<String, List<Long>> seen = new HashMap<>();
    interpreter.run(
        MlirReader.read(text),
        new Random(0),
        (value, held) ->
            seen.computeIfAbsent(value.toString(), name -> new ArrayList<>()).add(held));
    return seen;
  }

  @ParameterizedTest
  @CsvSource({
    "addi, 127, 1, -128", "muli, 16, 16, 0", "divsi, -7, 2, -3", "floordivsi, -7, 2, -4",
        "ceildivsi, 7, 2, 4",
    "remsi, -7, 2, -1", "divui, -2, 2, 127", "ceildivui, -1, 2, -128", "remui, -1, 10, 5",
        "minui, -1, 3, 3",
    "shrui, -128, 7, 1", "shrsi, -128, 7, -1", "divsi, 1, 0,", "divsi, -128, -1,", "shli, 1, 8,"
  })
  void computesOnBytesOrStopsAtUndefinedBehaviour(String kind, int a, int b, Long expected) {
    String text =
        """
        func.func @main() {
          %%a = arith.constant %d : i8
          %%b = arith.constant %d : i8
          %%c = arith.%s %%a, %%b : i8
          return
        }"""
            .formatted(a, b, kind);

    assertEquals(
        expected == null ? null : List.of(expected), run(new Interpreter(), text).get("%c"));
  }

  @Test
  void followsLoopsBranchesAndRecursion() {
    String text =
        """
        func.func @main() {
          %one = arith.constant 1 : i32
          %five = arith.constant 5 : i32
          %sum = scf.for %i = %one to %five step %one iter_args(%s = %one) -> (i32) : i32 {
            %f = func.call @factorial(%i) : (i32) -> i32
            %t = arith.addi %s, %f : i32
            scf.yield %t : i32
          }
          return
        }
        func.func private @factorial(%n: i32) -> i32 {
          %unit = arith.constant 1 : i32
          %more = arith.cmpi sgt, %n, %unit : i32
          cf.cond_br %more, ^recur, ^done(%unit : i32)
        ^recur:
          %m = arith.subi %n, %unit : i32
          %g = func.call @factorial(%m) : (i32) -> i32
          %p = arith.muli %g, %n : i32
          cf.br ^done(%p : i32)
        ^done(%r: i32):
          return %r : i32
        }""";

    Map<String, List<Long>> seen = run(new Interpreter(), text);

    assertEquals(List.of(1L, 2L, 6L, 24L), seen.get("%f"));
    assertEquals(List.of(34L), seen.get("%sum"));
  }

  @Test
  void countsDownAFunctionalLoopAndCallsThroughAValue() {
    String text =
        """
        func.func @main() {
          %start = arith.constant 5 : i32
          %limit = arith.constant 0 : i32
          %step = arith.constant -2 : i32
          %sum = "tf.For"(%start, %limit, %step, %limit) {body = @add} : (i32, i32, i32, i32) -> i32
          %add = func.constant @add : (i32, i32) -> i32
          %twice = func.call_indirect %add(%sum, %sum) : (i32, i32) -> i32
          return
        }
        func.func private @add(%a: i32, %b: i32) -> i32 {
          %c = arith.addi %a, %b : i32
          return %c : i32
        }""";

    Map<String, List<Long>> seen = run(new Interpreter(), text);

    assertEquals(List.of(5L, 3L, 1L, 9L), seen.get("%a"));
    assertEquals(List.of(18L), seen.get("%twice"));
  }

  @Test
  void anUnknownOpHandsOnWhatWentInWhereverItsTypeFits() {
    String text =
        """
        func.func @main() {
          %from = arith.constant 0 : index
          %to = arith.constant 25 : index
          %step = arith.constant 1 : index
          %given = arith.constant 1000 : i32
          scf.for %i = %from to %to step %step {
            %out, %wide = "my.op"(%given) ({
            ^bb0(%in: i32):
              %yielded = arith.constant 2000 : i32
              "my.yield"(%yielded) : (i32) -> ()
            }) : (i32) -> (i32, i64)
            %returned = func.call @foreign(%given) : (i32) -> i32
          }
          return
        }
        func.func private @foreign(%x: i32) -> i32 {
          "my.branch"(%x)[^next] : (i32) -> ()
        ^next(%passed: i32):
          %other = arith.constant 3000 : i32
          "my.return"(%other) : (i32) -> ()
        }""";

    Map<String, List<Long>> seen = run(new Interpreter(), text);

    assertEquals(Set.of(1000L, 2000L), constantsAmong(seen.get("%in")));
    assertEquals(Set.of(1000L, 2000L), constantsAmong(seen.get("%out")));
    assertEquals(Set.of(), constantsAmong(seen.get("%wide")));
    assertEquals(Set.of(1000L), constantsAmong(seen.get("%passed")));
    assertEquals(Set.of(1000L, 3000L), constantsAmong(seen.get("%returned")));
  }

  @Test
  void runsTheRegionOfAnOpThatItWasTaught() {
    String text =
        """
        func.func @main() {
          %one = arith.constant 1 : i32
          %r = "my.repeat"(%one) ({
          ^bb0(%v: i32):
            %w = arith.addi %v, %v : i32
            "my.yield"(%w) : (i32) -> ()
          }) {times = 3} : (i32) -> i32
          return
        }""";

    Map<String, List<Long>> seen = run(OwnProgramsTest.REPEATING, text);

    assertEquals(List.of(1L, 2L, 4L), seen.get("%v"));
    assertEquals(List.of(8L), seen.get("%r"));
  }

  @Test
  void viewsAndHandlesShareTheirMemoryUntilItIsFreed() {
    String text =
        """
        func.func @main() {
          %c0 = arith.constant 0 : index
          %c1 = arith.constant 1 : index
          %c2 = arith.constant 2 : index
          %seven = arith.constant 7 : i32
          %m = memref.alloc(%c2) : memref<?x3xi32>
          %row = memref.subview %m[1, %c1] [1, 2] [1, 1]
              : memref<?x3xi32> to memref<2xi32, strided<[1], offset: ?>>
          memref.store %seven, %row[%c1] : memref<2xi32, strided<[1], offset: ?>>
          %n = memref.alloca() : memref<2x3xi32>
          memref.copy %m, %n : memref<?x3xi32> to memref<2x3xi32>
          %loaded = memref.load %n[%c1, %c2] : memref<2x3xi32>
          %rows = memref.dim %m, %c0 : memref<?x3xi32>
          %v = "tf.VarHandleOp"() {container = "", shared_name = "v"} : () -> tensor<!tf_type.resource>
          %w = "tf.VarHandleOp"() {container = "", shared_name = "v"} : () -> tensor<!tf_type.resource>
          %five = "tf.Const"() {value = dense<5> : tensor<i32>} : () -> tensor<i32>
          "tf.AssignVariableOp"(%v, %five) : (tensor<!tf_type.resource>, tensor<i32>) -> ()
          %read = "tf.ReadVariableOp"(%w) : (tensor<!tf_type.resource>) -> tensor<i32>
          memref.dealloc %m : memref<?x3xi32>
          %late = memref.load %row[%c0] : memref<2xi32, strided<[1], offset: ?>>
          return
        }""";

    Map<String, List<Long>> seen = run(new Interpreter(), text);
    Trace trace = new Interpreter().traces(MlirReader.read(text), new Random(0)).get(0);

    assertEquals(List.of(7L), seen.get("%loaded"));
    assertEquals(List.of(2L), seen.get("%rows"));
    assertEquals(List.of(5L), seen.get("%read"));
    assertEquals(null, seen.get("%late"));
    Moment end = trace.moments().get(trace.moments().size() - 1);
    Buffer first = trace.all(Event.Bound.class).get(0).buffer();
    assertEquals(Optional.of("memref.store"), end.lastWriter(first, 5).map(Op::name));
    assertEquals(Optional.empty(), end.lastWriter(first, 4));
  }

  private static Set<Long> constantsAmong(List<Long> held) {
    return Stream.of(1000L, 2000L, 3000L).filter(held::contains).collect(Collectors.toSet());
  }

  @Test
  void takesAUsersOpAndNamesOneThatItLacks() {
    String text =
        """
        func.func @main() {
          %a = arith.constant 100 : i8
          %b = "my.double"(%a) : (i8) -> i8
          return
        }""";
    Interpreter extended = new Interpreter().with("my.double", (op, in) -> List.of(2 * in.get(0)));

    assertEquals(List.of(-56L), run(extended, text).get("%b"));
    String message =
        assertThrows(IllegalArgumentException.class, () -> run(new Interpreter(), text))
            .getMessage();
    assertTrue(message.contains("does not know my.double"), message);
  }
}
