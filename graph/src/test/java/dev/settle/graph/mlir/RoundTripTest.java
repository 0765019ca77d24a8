package dev.settle.graph.mlir;

import static dev.settle.graph.mlir.Fixtures.anonymous;
import static dev.settle.graph.mlir.MlirPrinter.Option.GENERIC;
import static dev.settle.graph.mlir.MlirPrinter.Option.LOCATIONS;
import static dev.settle.graph.mlir.MlirPrinter.print;
import static dev.settle.graph.mlir.MlirReader.read;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.settle.graph.InputException;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.mlir.text.LocationText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class RoundTripTest {
  @ParameterizedTest
  @ValueSource(strings = {"arith", "control", "tensorflow"})
  void customFormsMeanWhatTheirGenericTwinsDo(String name) {
    assertEquals(
        anonymous(read(Fixtures.text(name + ".generic"))), anonymous(read(Fixtures.text(name))));
  }

  @ParameterizedTest
  @ValueSource(strings = {"arith", "control", "tensorflow"})
  void everyOpThatHasCustomFormPrintsInIt(String name) {
    String text = print(read(Fixtures.text(name + ".generic")));
    for (String dialect : List.of("builtin", "func", "arith", "cf", "scf", "tf_executor")) {
      assertFalse(text.contains('"' + dialect + '.'), text);
    }
  }

  @Test
  void printsTensorFlowsTextAsTensorFlowDoes() {
    for (String name : List.of("tensorflow", "functional", "regions")) {
      String text = Fixtures.text(name);
      assertEquals(words(text), words(print(read(text))));
    }
  }

  /** TensorFlow leaves out the type of an {@code i64} in an array, and adds stray blanks. */
  private static String words(String text) {
    return text.replace(" : i64", "").replaceAll(" +", " ").strip();
  }

  @ParameterizedTest
  @MethodSource("dev.settle.graph.mlir.Fixtures#names")
  void survivesEachWayOfPrinting(String name) {
    assertKept(read(Fixtures.text(name)));
  }

  @ParameterizedTest
  @MethodSource("dev.settle.graph.mlir.Fixtures#names")
  void readsTheSameHoweverTheFileWasSaved(String name) {
    String text = Fixtures.text(name);
    String expected = print(read(text), LOCATIONS);
    assertEquals(expected, print(read(text.replace("\n", "\r\n")), LOCATIONS));
    assertEquals(expected, print(read(text.replace("\n", "\r")), LOCATIONS));
    assertEquals(expected, print(read("\uFEFF" + text.stripTrailing()), LOCATIONS));
    assertEquals(expected, print(read(text.replace("\n", " \t\n")), LOCATIONS).replace(" \t", ""));
  }

  @Test
  void readsTheCorpusButForOneFile() throws IOException {
    String corpus = System.getProperty("settle.corpus", "");
    assumeFalse(corpus.isEmpty(), "settle.corpus is not set");
    List<String> refused = new ArrayList<>();
    try (Stream<Path> files = Files.walk(Path.of(corpus, "mlir"))) {
      for (Path file : files.filter(path -> path.toString().endsWith(".mlir")).sorted().toList()) {
        OpGraph graph;
        try {
          graph = read(file);
        } catch (InputException refusal) {
          refused.add(file.getFileName().toString());
          continue;
        }
        assertKept(graph);
      }
    }
    assertEquals(List.of("bare_control_trigger.tf.mlir"), refused);
  }

  /** Asserts that printing loses nothing of a graph whose ops MLIR would accept. */
  static void assertKept(OpGraph graph) {
    String custom = print(graph);
    SameProgram.assertSame(graph, read(custom), custom);
    assertSurvives(graph);
  }

  /** Asserts that each way of printing reads back to a graph that prints the same. */
  static void assertSurvives(OpGraph graph) {
    String custom = print(graph);
    assertEquals(custom, print(read(custom)));
    assertEquals(custom, print(read(print(graph, GENERIC))));
    OpGraph located = read(print(graph, LOCATIONS));
    assertEquals(locations(graph), locations(located));
    assertEquals(custom, print(located));
  }

  private static List<String> locations(OpGraph graph) {
    return graph.ops().stream().map(Op::location).map(LocationText::inline).toList();
  }
}
