package dev.settle.passes;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.settle.Corpus;
import dev.settle.cli.Run;
import dev.settle.graph.mlir.MlirReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@code settle opt} on every row of the two indexes of fixtures. */
class CasesTest {
  private static final Path CASES = Corpus.fixture("passes/cases");
  private static final Path FAULTS = Corpus.fixture("passes/faults");

  @TempDir Path scratch;

  @TestFactory
  Stream<DynamicTest> casesGiveTensorFlowsProgramOrError() throws IOException {
    return rows(CASES, 178).map(row -> dynamicTest(row[1], () -> checkCase(row)));
  }

  @TestFactory
  Stream<DynamicTest> faultsGiveTheRightResult() throws IOException {
    return rows(FAULTS, 38).map(row -> dynamicTest(row[1], () -> checkFault(row)));
  }

  private void checkCase(String[] row) throws IOException {
    Path input = CASES.resolve(row[1]);
    Path expected = CASES.resolve(row[2]);
    if (row[2].endsWith(".error.txt")) {
      assertEquals(input + ":" + Files.readString(expected).strip(), refusal(row[0], input));
    } else {
      assertEquals("", messagesOfSuccess(row[0], input, expected));
    }
  }

  private void checkFault(String[] row) {
    Path input = FAULTS.resolve(row[1]);
    switch (row[2]) {
      case "error" -> assertTrue(refusal(row[0], input).matches(".*:\\d+:\\d+: error: .+"));
      case "conflict" -> {
        String warning = messagesOfSuccess(row[0], input, FAULTS.resolve(row[3]));
        String chainEnd = "note: [^\n]* which executes on '[^\n]*TPU:";
        assertTrue(warning.matches("(?s)[^\n]* warning: [^\n]*conflict.*"), warning);
        assertTrue(warning.matches("(?s).*" + chainEnd + "0'.*"), warning);
        assertTrue(warning.matches("(?s).*" + chainEnd + "1'.*"), warning);
      }
      default -> assertEquals("", messagesOfSuccess(row[0], input, FAULTS.resolve(row[3])));
    }
  }

  private static String messagesOfSuccess(String pipeline, Path input, Path expected) {
    Run run = Run.settle("opt", input, "--pass-pipeline", pipeline);
    assertEquals(0, run.status(), run.err());
    assertEquals(Outline.of(MlirReader.read(expected)), Outline.of(MlirReader.read(run.out())));
    return run.err();
  }

  /** Returns the first line of the error. */
  private String refusal(String pipeline, Path input) {
    Path output = scratch.resolve("out.mlir");
    Run run = Run.settle("opt", input, "--pass-pipeline", pipeline, "-o", output);
    assertEquals(1, run.status(), run.err());
    assertFalse(Files.exists(output));
    return run.err().lines().findFirst().orElse("");
  }

  private static Stream<String[]> rows(Path folder, int count) throws IOException {
    List<String> lines = Files.readAllLines(folder.resolve("index.tsv"));
    assertEquals(count, lines.size() - 1);
    return lines.stream().skip(1).map(line -> line.split("\t", -1));
  }
}
