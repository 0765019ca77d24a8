package dev.settle.graph.mlir;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.settle.graph.InputException;
import dev.settle.graph.Location;
import dev.settle.graph.OpGraph;
import java.io.IOException;
import java.io.InputStream;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Holds the reader to the answers of {@code mlir-opt} 21.1.8, which {@code
 * bench/mlir/record_grammar.py} recorded. Settle refuses what MLIR refuses, and otherwise reads a
 * text as it reads MLIR's own spelling of that text.
 */
class RecordedGrammarTest {
  /** MLIR refuses these, but their meaning is plain, so Settle reads them. */
  private static final Set<String> TOLERATED =
      Set.of(
          // Which types may be elements differs between releases of MLIR.
          "complex<index>",
          "complex<tensor<f32>>",
          "tensor<4xnone>",
          "tensor<4xtensor<f32>>",
          "tensor<4xtuple<>>",
          "tensor<4x() -> ()>",
          "vector<0xf32>",
          "vector<[0]xf32>",
          "vector<4xvector<2xf32>>",
          "vector<4xcomplex<f32>>",
          "memref<4xtensor<f32>>",
          "memref<4xnone>",
          "array<index: 1>",
          "-0",
          "affine_map<(i, j) -> (i * j)>",
          "affine_map<(i, j) -> (i mod j)>",
          // Settle does not know which blocks of an unknown op need a terminator.
          "\"t.r\"() ({ \"t.br\"()[^b] : () -> () ^b: }) : () -> ()");

  /** Settle does not compute with these attributes, so it keeps their spelling. */
  private static final Pattern KEPT_AS_TEXT =
      Pattern.compile("(array<f|sparse<).*|.*: (f8\\w+|tf32)");

  @TestFactory
  Stream<DynamicTest> types() throws IOException {
    return rows(
        "types",
        "%a = \"t.n\"() : () -> (TEXT)",
        (graph, spelling) -> assertEquals(spelling, graph.values().get(0).type().toString()));
  }

  @TestFactory
  Stream<DynamicTest> attributes() throws IOException {
    String frame = "\"t.n\"() {a = [TEXT]} : () -> ()";
    return rows(
        "attributes",
        frame,
        (graph, spelling) -> SameProgram.assertSame(read(frame, spelling), graph, spelling));
  }

  @TestFactory
  Stream<DynamicTest> locations() throws IOException {
    String frame = "\"t.n\"() : () -> () TEXT";
    return rows(
        "locations",
        frame,
        (graph, spelling) -> assertEquals(location(read(frame, spelling)), location(graph)));
  }

  @TestFactory
  Stream<DynamicTest> programs() throws IOException {
    return rows(
        "programs",
        "TEXT",
        (graph, generic) -> SameProgram.assertSame(MlirReader.read(generic), graph, generic));
  }

  private static Stream<DynamicTest> rows(
      String table, String frame, BiConsumer<OpGraph, String> assertAgrees) throws IOException {
    try (InputStream in = Fixtures.class.getResourceAsStream("recorded/" + table + ".txt")) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .map(row -> dynamicTest(row, () -> check(row, frame, assertAgrees)));
    }
  }

  private static void check(String row, String frame, BiConsumer<OpGraph, String> assertAgrees) {
    String[] cells = row.split(" => ", 2);
    String text = cells[0];
    String answer = cells[1];
    if (TOLERATED.contains(text) || KEPT_AS_TEXT.matcher(text).matches()) {
      RoundTripTest.assertKept(read(frame, text));
    } else if (answer.equals("refused")) {
      String message = assertThrows(InputException.class, () -> read(frame, text)).getMessage();
      assertTrue(message.matches("<text>:1:\\d+: .+"), message);
    } else {
      OpGraph graph = read(frame, text);
      assertAgrees.accept(graph, answer);
      RoundTripTest.assertKept(graph);
    }
  }

  private static OpGraph read(String frame, String text) {
    return MlirReader.read(frame.replace("TEXT", text));
  }

  private static Location location(OpGraph graph) {
    return graph.body().first().orElseThrow().location();
  }
}
