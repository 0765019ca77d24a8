package dev.settle.graph.mlir;

import static dev.settle.graph.mlir.MlirReader.DEEPEST;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.graph.Attributes;
import dev.settle.graph.Builder;
import dev.settle.graph.InputException;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LimitsTest {
  private static final String LEAF = "\"a.leaf\"() {k = [1]} : () -> tensor<f32>\n";

  private static String nest(int depth, String open, String core, String close) {
    return open.repeat(depth) + core + close.repeat(depth);
  }

  private static String withType(String type) {
    return "%0 = \"a.def\"() : () -> (" + type + ")\n\"a.use\"(%0) : ( " + type + ") -> ()\n";
  }

  private static String withAttribute(String attribute) {
    return "\"a.op\"() {k = " + attribute + "} : () -> ()\n";
  }

  /** Each alias is {@code pattern} with the one before in place of the {@code $}. */
  private static String aliases(int count, String first, String pattern) {
    StringBuilder text = new StringBuilder("#a0 = " + first + "\n");
    for (int i = 1; i <= count; i++) {
      text.append("#a" + i + " = " + pattern.replace("$", "#a" + (i - 1)) + "\n");
    }
    return text.toString();
  }

  private static Named<IntFunction<String>> shape(String name, IntFunction<String> text) {
    return Named.of(name, text);
  }

  static Stream<Named<IntFunction<String>>> nestings() {
    String launch = "\"tf_device.launch\"() <{device = \"/gpu:0\"}> ({\n";
    String flag = "%p = arith.constant true\n";
    return Stream.of(
        shape("generic ops", n -> nest(n, "\"a.op\"() ({\n", LEAF, "}) : () -> ()\n")),
        shape("modules", n -> nest(n + 1, "module {\n", LEAF, "}\n")),
        shape("custom ops", n -> flag + nest(n, "scf.if %p {\n", LEAF, "}\n")),
        shape("launches", n -> nest(n, launch, LEAF, "tf_device.return }) : () -> ()\n")),
        shape(
            "islands",
            n ->
                nest(
                    n / 2,
                    "tf_executor.island wraps \"a.op\"() ({\n",
                    nest(n % 2, "scf.execute_region {", LEAF, "scf.yield }"),
                    "}) : () -> ()\n")),
        shape("tensors", n -> withType(nest(n, "tensor<", "i1", ">"))),
        shape("tuples", n -> withType(nest(n, "tuple<", "i1", ">"))),
        shape("function types", n -> withType(nest(n, "(", "i1", ") -> ()"))),
        shape("arrays", n -> withAttribute(nest(n, "[", "@f", "]"))),
        shape("dictionaries", n -> withAttribute(nest(n, "{k = ", "@f", "}"))),
        shape("dialect attributes", n -> withAttribute(nest(n, "#a.b<", "1", ">"))),
        shape(
            "constants",
            n ->
                withAttribute(
                    "dense<" + nest(n, "[", "1", "]") + "> : tensor<" + "1x".repeat(n) + "i8>")),
        shape("locations", n -> LEAF + "loc(" + nest(n, "fused[", "unknown", "]") + ")"),
        shape("aliases", n -> aliases(n, "1", "[$]") + withAttribute("#a" + n)),
        shape(
            "all at once",
            n ->
                nest(
                    n,
                    "\"a.op\"() ({\n",
                    withAttribute(nest(n, "{k = ", nest(n, "(", "i1", ") -> ()"), "}")),
                    "}) : () -> ()\n")));
  }

  @ParameterizedTest
  @MethodSource("nestings")
  void readsAndPrintsUpToTheLimit(IntFunction<String> text) {
    OpGraph graph = MlirReader.read(text.apply(DEEPEST));
    RoundTripTest.assertSurvives(graph);
    assertEquals(attributes(graph), attributes(MlirReader.read(text.apply(DEEPEST))));
  }

  /** A set, so that both {@code equals} and {@code hashCode} go all the way down. */
  private static Set<Attributes> attributes(OpGraph graph) {
    return graph.ops().stream().map(Op::attributes).collect(Collectors.toSet());
  }

  @ParameterizedTest
  @MethodSource("nestings")
  void refusesDeeperNesting(IntFunction<String> text) {
    assertRefused(text.apply(DEEPEST + 1), "nested deeper than the limit of 1,000 levels");
    assertRefused(text.apply(20 * DEEPEST), "nested deeper than the limit of 1,000 levels");
  }

  @Test
  void refusesAliasesThatDoubleAtEachStep() {
    assertRefused(aliases(60, "1", "[$, $]") + LEAF, "passes the limit");
    assertRefused(aliases(60, "1", "#a.pair<$, $>") + LEAF, "passes the limit");
    assertRefused(aliases(60, "loc(unknown)", "loc(fused[$, $])") + LEAF, "passes the limit");
  }

  @Test
  void refusesFewDigitsThatAskForMuchMemory() {
    String operands = "%a, %i = \"a.op\"() : () -> (i1, tensor<i32>)\n";
    assertRefused(operands + "tf_executor._SwitchN %a, %i of 2000000000 : i1", "the limit of");
    assertRefused(
        operands + "tf_device.replicate {n = 2000000000 : i32} { tf_device.return %a : i1 }",
        "the limit of");
    assertRefused(withAttribute("9".repeat(1_000_000)), "is no value of type 'i64'");
  }

  @Test
  void readsLongChainsOfOpsAndOfBlocks() {
    int length = 50_000;
    StringBuilder text = new StringBuilder("func.func @f(%v0: i1) {\ncf.br ^b0\n");
    for (int i = 0; i < length; i++) {
      text.append("^b" + i + ": %v" + (i + 1) + " = arith.xori %v" + i + ", %v0 : i1\n");
      text.append("cf.cond_br %v0, ^b" + (i + 1) + ", ^b" + i / 2 + "\n");
    }
    OpGraph graph = MlirReader.read(text.append("^b" + length + ": return }").toString());
    assertEquals(2 * length + 4, graph.ops().size());
  }

  @Test
  void printsNothingThatIsTooDeepToReadBack() {
    OpGraph graph = new OpGraph();
    Builder place = Builder.atEnd(graph.body());
    for (int i = 0; i < 20 * DEEPEST; i++) {
      place = Builder.atEnd(place.op("a.op").build().addRegion().addBlock());
    }
    assertThrows(InputException.class, () -> MlirPrinter.print(graph));
  }

  private static void assertRefused(String text, String reason) {
    String message =
        String.valueOf(
            assertThrows(InputException.class, () -> MlirReader.read(text)).getMessage());
    assertTrue(message.matches("<text>:\\d+:\\d+: .*") && message.contains(reason), message);
  }
}
