package dev.settle.graph.dialect.stablehlo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.settle.graph.InputException;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.TextFiles;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Effects;
import dev.settle.graph.flow.Flow;
import dev.settle.graph.flow.FlowGraph;
import dev.settle.graph.mlir.MlirPrinter;
import dev.settle.graph.mlir.MlirReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StablehloSyntaxTest {
  private static final String ARGUMENTS =
      "%a: tensor<4xf32>, %s: tensor<f32>, %m: tensor<1x4x1xf32>, %t: !stablehlo.token";
  private static final String CONVOLUTION =
      "%%0 = stablehlo.convolution(%%m, %%m) dim_numbers = %s, window = {%s}"
          + " : (tensor<1x4x1xf32>, tensor<1x4x1xf32>) -> tensor<1x1x1xf32>";
  private static final String LAYOUTS = "[b, 0, f]x[i, 0, o]->[b, 0, f]";

  private static String resource(String name) throws IOException {
    try (InputStream in = StablehloSyntaxTest.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  private static OpGraph function(String body) {
    return MlirReader.read("func.func @f(" + ARGUMENTS + ") {\n" + body + "\nreturn\n}");
  }

  private static Op first(OpGraph graph, String name) {
    return graph.ops().stream().filter(op -> op.is(name)).findFirst().orElseThrow();
  }

  private static void assertRefused(String body, String reason) {
    String message = assertThrows(InputException.class, () -> function(body)).getMessage();
    assertTrue(message.contains(reason), message);
  }

  @Test
  void customFormsPrintAsTheyWereWritten() throws IOException {
    String text = resource("forms.mlir");
    assertEquals(text, MlirPrinter.print(MlirReader.read(text)));
  }

  /** By jaxlib 0.10.2, the two files are the same program. */
  @Test
  void customFormsBuildTheOpsOfTheGenericOnes() throws IOException {
    assertEquals(
        outline(MlirReader.read(resource("forms.generic.mlir"))),
        outline(MlirReader.read(resource("forms.mlir"))));
  }

  /** Lists each op with its attributes and types, and with operands numbered by first mention. */
  private static List<String> outline(OpGraph graph) {
    Map<Value, Integer> numbers = new HashMap<>();
    List<String> lines = new ArrayList<>();
    for (Op op : graph.module().preOrder()) {
      List<String> values =
          Stream.of(op.operands(), op.results(), op.regionArguments())
              .flatMap(List::stream)
              .map(
                  value ->
                      numbers.computeIfAbsent(value, unused -> numbers.size()) + ":" + value.type())
              .toList();
      lines.add(op.name() + op.attributes() + values);
    }
    return lines;
  }

  @Test
  void aLoopsRegionsGetOneNameForEachArgument() {
    OpGraph graph =
        function(
            """
            %0 = "stablehlo.while"(%s) ({
            ^cond(%x: tensor<f32>):
              %go = stablehlo.is_finite %x : (tensor<f32>) -> tensor<i1>
              stablehlo.return %go : tensor<i1>
            }, {
            ^body(%y: tensor<f32>):
              %x = stablehlo.add %y, %s : tensor<f32>
              stablehlo.return %x : tensor<f32>
            }) : (tensor<f32>) -> tensor<f32>
            """);
    String printed = MlirPrinter.print(graph);
    assertTrue(printed.contains("stablehlo.while(%x = %s)"), printed);
    assertEquals(outline(graph), outline(MlirReader.read(printed)));
    assertTrue(MlirPrinter.print(graph, MlirPrinter.Option.GENERIC).contains("(%y, %s)"));
  }

  @Test
  void theOpThatAReductionAppliesHasItsLocation() {
    OpGraph graph =
        function(
            """
            %0 = stablehlo.reduce(%a init: %s) applies stablehlo.maximum across dimensions = [0]
                : (tensor<4xf32>, tensor<f32>) -> tensor<f32> loc("sum"("model.py":7:3))
            """);
    assertEquals(
        first(graph, "stablehlo.reduce").location(), first(graph, "stablehlo.maximum").location());
    assertTrue(MlirPrinter.print(graph, MlirPrinter.Option.LOCATIONS).contains(" applies "));
  }

  @Test
  void aWindowTakesItsEntriesInAnyOrderAndFlagsAsNumbers() {
    OpGraph graph = function(CONVOLUTION.formatted(LAYOUTS, "reverse = [0], pad = [[1, 1]]"));
    assertTrue(MlirPrinter.print(graph).contains("window = {pad = [[1, 1]], reverse = [false]}"));
    assertEquals(
        "dense<1> : tensor<1x2xi64>",
        first(graph, "stablehlo.convolution").attributes().get("padding").orElseThrow().toString());
  }

  @Test
  void attributesOfOlderVersionsKeepTheGenericForm() {
    String slice =
        "\"stablehlo.slice\"(%a) <{limit_indices = dense<2> : tensor<1xi64>, start_indices = dense<0>"
            + " : tensor<1xi64>, strides = dense<1> : tensor<1xi64>}>";
    assertTrue(
        MlirPrinter.print(function("%0 = " + slice + " : (tensor<4xf32>) -> tensor<2xf32>"))
            .contains(slice));
  }

  @Test
  void badFormsAreRefusedWithTheirCause() {
    assertRefused("%0 = stablehlo.complex %a, %a : tensor<4xf32>", "do not fit the type");
    assertRefused("%0 = stablehlo.tuple %a : tensor<4xf32>", "must give a tuple");
    assertRefused("%0 = stablehlo.abs %a : () -> tensor<4xf32>", "needs a type with 1 operands");
    assertRefused("%0 = stablehlo.reduce_precision %a, format = f16 : tensor<4xf32>", "'e5m10'");
    assertRefused(CONVOLUTION.formatted("[b, 1, f]x[i, 0, o]->[b, 0, f]", ""), "from 0 up");
    assertRefused(CONVOLUTION.formatted(LAYOUTS, "pad = [[1]]"), "two numbers");
    assertRefused(CONVOLUTION.formatted(LAYOUTS, "stride = [1], stride = [1]"), "twice");
    assertRefused(
        "stablehlo.while() cond { stablehlo.return } do { stablehlo.return }", "operands");
  }

  @Test
  void onlyOpsThatReachOutsideHaveEffects() {
    OpGraph graph =
        function(
            """
            stablehlo.custom_call @pure() : () -> ()
            stablehlo.custom_call @prints() {has_side_effect = true} : () -> ()
            %0 = stablehlo.abs %a : tensor<4xf32>
            %1 = "stablehlo.outfeed"(%a, %t) : (tensor<4xf32>, !stablehlo.token) -> !stablehlo.token
            %2 = "stablehlo.infeed"(%t) : (!stablehlo.token) -> !stablehlo.token
            """);
    List<Boolean> observable =
        graph.module().preOrder().stream()
            .filter(op -> op.name().startsWith("stablehlo."))
            .map(op -> Effects.of(op).areObservable())
            .toList();
    assertEquals(List.of(false, true, false, true, true), observable);
  }

  @Test
  void aCustomCallMayPassAnythingToItsComputations() {
    OpGraph graph =
        MlirReader.read(
            """
            func.func @main(%a: tensor<f32>) {
              stablehlo.custom_call @top(%a) {called_computations = [@compare]} : (tensor<f32>) -> ()
              return
            }
            func.func private @compare(%x: tensor<f32>, %y: tensor<f32>) {
              return
            }
            """);
    Flow.Assumed flow =
        (Flow.Assumed)
            FlowGraph.of(graph).flowOf(first(graph, "stablehlo.custom_call")).orElseThrow();
    assertEquals(2, flow.passed().size());
    assertEquals("compare", flow.mentions().get(0).name());
  }

  @Test
  void theCorpusReadsAsItsGenericForms() throws IOException {
    String corpus = System.getProperty("settle.corpus", "");
    assumeTrue(!corpus.isEmpty());
    int compared = 0;
    for (String folder : List.of("rules", "random")) {
      Path home = Path.of(corpus, "stablehlo", folder);
      String twins = TextFiles.read(home.resolve("generic.mlir.gz"));
      for (String part : twins.split("// ----- ", -1)) {
        String[] nameAndText = part.split("\n", 2);
        if (!part.isBlank()) {
          OpGraph saved = MlirReader.read(home.resolve(nameAndText[0].strip()));
          assertEquals(outline(MlirReader.read(nameAndText[1])), outline(saved), nameAndText[0]);
          compared++;
        }
      }
    }
    assertEquals(304, compared);
  }
}
