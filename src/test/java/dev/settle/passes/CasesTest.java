package dev.settle.passes;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.settle.Corpus;
import dev.settle.graph.OpGraph;
import dev.settle.graph.mlir.MlirReader;
import dev.settle.passes.builtin.BuiltinPasses;
import dev.settle.tensorflow.OpRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs the rows of the two indexes of fixtures. */
class CasesTest {
  private static final Path CASES = Corpus.fixture("passes/cases");
  private static final Path FAULTS = Corpus.fixture("passes/faults");

  @TestFactory
  Stream<DynamicTest> casesGiveTensorFlowsProgramOrError() throws IOException {
    return rows(CASES, 178)
        .map(
            row ->
                dynamicTest(
                    row[1], () -> check(row[0], CASES.resolve(row[1]), CASES.resolve(row[2]))));
  }

  @TestFactory
  Stream<DynamicTest> faultsGiveTheRightResult() throws IOException {
    return rows(FAULTS, 38).map(row -> dynamicTest(row[1], () -> fault(row)));
  }

  private static void check(String pipeline, Path input, Path expected) throws IOException {
    OpGraph graph = read(input);
    Pipeline.Outcome outcome = BuiltinPasses.registry().parse(pipeline).run(graph);
    if (expected.toString().endsWith(".error.txt")) {
      assertTrue(outcome.failed());
      assertEquals(
          input + ":" + Files.readString(expected).strip(),
          outcome.remarks().get(0).lines().get(0));
    } else {
      assertEquals(List.of(), outcome.remarks());
      assertEquals(Outline.of(read(expected)), Outline.of(graph));
    }
  }

  private static void fault(String[] row) {
    OpGraph graph = read(FAULTS.resolve(row[1]));
    Pipeline.Outcome outcome = BuiltinPasses.registry().parse(row[0]).run(graph);
    assertEquals(row[2].equals("error"), outcome.failed());
    if (!outcome.failed()) {
      assertFalse(outcome.remarks().isEmpty() == row[2].equals("conflict"));
      assertEquals(Outline.of(read(FAULTS.resolve(row[3]))), Outline.of(graph));
    }
  }

  private static OpGraph read(Path file) {
    OpGraph graph = MlirReader.read(file);
    OpRegistry.installEffects(graph);
    return graph;
  }

  private static Stream<String[]> rows(Path folder, int count) throws IOException {
    List<String> lines = Files.readAllLines(folder.resolve("index.tsv"));
    assertEquals(count, lines.size() - 1);
    return lines.stream().skip(1).map(line -> line.split("\t", -1)).filter(CasesTest::isRegistered);
  }

  private static boolean isRegistered(String[] row) {
    return BuiltinPasses.registry().passes().stream()
        .anyMatch(pass -> row[0].contains(pass.name()));
  }
}
