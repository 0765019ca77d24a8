package dev.settle.graph.mlir;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The printer keeps a value's name where MLIR allows it, and never lets two names clash. */
class ValueNamesTest {
  private static final String THREE_VALUES =
      """
      %a = "t.n"() : () -> i1
      %b = "t.n"(%a) : (i1) -> i1
      %c = "t.n"(%b, %a) : (i1, i1) -> i1
      """;

  @ParameterizedTest
  @CsvSource({
    "%kept.name_1$, %kept.name_1$",
    "%007, %007",
    "conv/Relu:0, %conv_Relu",
    "split:1, %split_1",
    "^init, %init.done",
    "3rd, %_3rd",
    "%3rd, %_3rd",
    "a b, %a_b",
    "größe, %gr__e",
    "%, %_"
  })
  void aNameIsRespelledOnlyWhereMlirForbidsIt(String given, String printed) {
    assertEquals(List.of(printed, "%b", "%c"), namesAfterPrinting(given, "%b", "%c"));
  }

  @Test
  void theSecondOfTwoEqualNamesGetsASuffix() {
    assertEquals(List.of("%x", "%x_0", "%x_1"), namesAfterPrinting("%x", "%x", "x:0"));
  }

  @Test
  void resultsInAGroupKeepTheirGroup() {
    OpGraph graph = MlirReader.read("%p:2, %q = \"t.n\"() : () -> (i1, i1, i1)");

    assertEquals(List.of("%p#0", "%p#1", "%q"), names(reread(graph)));
  }

  @Test
  void siblingRegionsMayUseOneName() {
    OpGraph graph = MlirReader.read("\"t.r\"() ({ ^bb0(%x: i1): }, { ^bb0(%x: i1): }) : () -> ()");

    assertEquals(List.of("%x", "%x"), names(reread(graph)));
  }

  @Test
  void noNamesChangeWhichValueAnOperandReads() {
    List<String> clashing =
        List.of("%0", "%1", "0", "%x", "x:0", "%x_0", "%x#0", "%x#1", "%x#2", "^x", "%x.done", "%");
    Random random = new Random(1);
    for (String fixture : List.of("control", "regions", "tensorflow")) {
      for (int round = 0; round < 20; round++) {
        OpGraph graph = MlirReader.read(Fixtures.text(fixture));
        for (Value value : graph.values()) {
          value.setName(clashing.get(random.nextInt(clashing.size())));
        }
        String text = MlirPrinter.print(graph);
        SameProgram.assertSame(graph, MlirReader.read(text), text);
      }
    }
  }

  private static List<String> namesAfterPrinting(String... given) {
    OpGraph graph = MlirReader.read(THREE_VALUES);
    IntStream.range(0, given.length).forEach(i -> graph.values().get(i).setName(given[i]));
    return names(reread(graph));
  }

  private static OpGraph reread(OpGraph graph) {
    return MlirReader.read(MlirPrinter.print(graph));
  }

  private static List<String> names(OpGraph graph) {
    return graph.values().stream().map(value -> value.name().orElseThrow()).toList();
  }
}
