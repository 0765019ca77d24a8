package dev.settle.sharding.program;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.graph.InputException;
import dev.settle.graph.OpGraph;
import dev.settle.graph.mlir.MlirReader;
import dev.settle.graph.sharding.Annotations;
import dev.settle.lattice.sharding.Sharding;
import dev.settle.sharding.propagation.Propagation;
import dev.settle.sharding.propagation.Shardings;
import dev.settle.sharding.propagation.StepListener;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ProgramTest {
  private static final String RACE =
      """
      func.func @main(%free: T, %a: T ON_X, %b: T ON_Y) -> (T, T) {
        %0 = stablehlo.add %free, %a : T
        %1 = stablehlo.add %free, %b : T
        return %0, %1 : T, T
      }
      """;

  private static OpGraph graph(String functions) {
    String on = "{sdy.sharding = #sdy.sharding<@mesh, [{\"%s\"}]>}";
    return MlirReader.read(
        "sdy.mesh @mesh = <[\"x\"=2, \"y\"=2]>\n"
            + functions
                .replace("ON_X", on.formatted("x"))
                .replace("ON_Y", on.formatted("y"))
                .replace("T", "tensor<8xf32>"));
  }

  private static Program prepare(String functions) {
    return Program.of(graph(functions), Program.Options.AS_COMPILED);
  }

  private static List<String> texts(Shardings shardings) {
    return shardings.program().rows().stream().map(shardings::text).toList();
  }

  private static void assertRefused(String functions, String cause) {
    String message = assertThrows(InputException.class, () -> prepare(functions)).getMessage();
    assertTrue(message.contains(cause), message);
  }

  /** Returns functions of which each calls the next {@code width} times. */
  private static String callTree(int depth, int width) {
    StringBuilder text = new StringBuilder();
    for (int level = 0; level <= depth; level++) {
      text.append(level == 0 ? "func.func @main" : "func.func private @f" + level);
      text.append(level == 0 ? "(%v0: T ON_X) -> T {\n" : "(%v0: T) -> T {\n");
      int calls = level < depth ? width : 0;
      for (int i = 0; i < calls; i++) {
        text.append("%%v%d = call @f%d(%%v%d) : (T) -> T\n".formatted(i + 1, level + 1, i));
      }
      text.append("return %v").append(calls).append(" : T\n}\n");
    }
    return text.toString();
  }

  @Test
  void recursionIsRefusedWithItsCycle() {
    assertRefused(
        """
        func.func @main(%a: T) -> T { %0 = call @f(%a) : (T) -> T return %0 : T }
        func.func private @f(%a: T) -> T { %0 = call @g(%a) : (T) -> T return %0 : T }
        func.func private @g(%a: T) -> T { %0 = call @f(%a) : (T) -> T return %0 : T }
        """,
        "@f calls @g calls @f");
  }

  @Test
  void callsThatMultiplyAreRefused() {
    assertRefused(callTree(100, 2), "limit of 4,000,000 ops and values");
  }

  @Test
  void callsNestUpToTheLimit() {
    List<String> texts = texts(Propagation.run(prepare(callTree(Program.DEEPEST - 1, 1))));
    assertEquals("[x]", texts.get(texts.size() - 1));
    assertRefused(callTree(Program.DEEPEST, 1), "limit of 200 levels");
  }

  @Test
  void aLongConstantExpressionNeedsNoDeepStack() {
    int length = 20_000;
    StringBuilder text = new StringBuilder();
    text.append("func.func @main(%").append("a: T ON_X) -> T {\n");
    text.append("%0 = stablehlo.iota dim = 0 : T\n");
    for (int i = 1; i <= length; i++) {
      text.append('%').append(i).append(" = stablehlo.abs %").append(i - 1).append(" : T\n");
    }
    text.append("%r = stablehlo.add %a, %").append(length).append(" : T\nreturn %r : T\n}");
    List<String> texts = texts(Propagation.run(prepare(text.toString())));
    assertEquals(List.of("[x]"), texts.stream().distinct().toList());
  }

  @Test
  void theEntryNeedNotBeCalledMain() {
    Program program = prepare(RACE.replace("@main", "@step"));
    assertEquals("step", program.rows().get(0).path().toString());
    assertRefused(RACE.replace("@main", "@f") + RACE.replace("@main", "@g"), "name it @main");
  }

  @Test
  void aCalleeWithNoBodyPassesNothing() {
    Program program =
        prepare(
            """
            func.func private @f(T) -> T
            func.func @main(%a: T ON_X) -> T { %0 = call @f(%a) : (T) -> T return %0 : T }
            """);
    assertEquals(List.of("[x]", "[-]", "[-]"), texts(Propagation.run(program)));
  }

  @Test
  void branchesBetweenBlocksAreRefused() {
    assertRefused("func.func @main(%a: T) -> T { cf.br ^b ^b: return %a : T }", "one block");
  }

  @Test
  void anotherOrderGivesAnotherWinner() {
    Program program = prepare(RACE);
    int[] swapped = IntStream.range(0, program.ops().size()).toArray();
    swapped[0] = 1;
    swapped[1] = 0;
    assertEquals("[x]", texts(Propagation.run(program)).get(0));
    assertEquals("[y]", texts(Propagation.run(program, new StepListener() {}, swapped)).get(0));
  }

  @Test
  void anAnnotationCanBeGivenBeforeOrAfterPreparation() {
    OpGraph graph = graph(RACE);
    Program program = Program.of(graph, Program.Options.AS_COMPILED);
    Sharding onY = Annotations.of(graph).parse("[y]", program.type(0));
    Program.Options options = new Program.Options(true, Map.of(new Row.Key("main", "%free"), onY));
    List<String> expected = List.of("[y]", "[x]", "[y]", "[-]", "[y]", "[-]", "[y]");
    assertEquals(expected, texts(Propagation.run(Program.of(graph, options))));
    assertEquals(expected, texts(Propagation.run(program.withAnnotations(Map.of(0, onY)))));
    assertEquals("[x]", texts(Propagation.run(program)).get(0));
  }

  @Test
  void aListenerSeesEachChangeInOrder() {
    List<String> seen = new ArrayList<>();
    Propagation.run(
        prepare(RACE),
        new StepListener() {
          @Override
          public void step(OpInstance op, List<Sharding> before, List<Sharding> after) {
            seen.add(op.kind() + " " + before + " " + after);
          }
        });
    assertEquals(
        List.of("OP [[-], [x], [-]] [[x], [x], [x]]", "RESULT [[x], [-]] [[x], [x]]"), seen);
  }
}
