package dev.settle.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.Corpus;
import dev.settle.graph.mlir.MlirReader;
import dev.settle.passes.Pass;
import dev.settle.passes.builtin.BuiltinPasses;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OptCommandTest {
  private static final Path EXAMPLE = Corpus.example("tpu-copy.mlir");
  private static final String COLOCATE = "tf-colocate-tpu-copy-with-dynamic-shape";
  private static final String REFUSING = "tf-executor-convert-control-to-data-outputs";

  @TempDir Path scratch;

  @Test
  void standardInputAndAFileGiveTheSameProgram() throws IOException {
    String windows = "\uFEFF" + Files.readString(EXAMPLE).replace("\n", "\r\n");
    Run piped = Run.withInput(windows, "opt", "-", "--pass-pipeline", COLOCATE);
    Path output = scratch.resolve("out.mlir");
    assertEquals("", Run.settle("opt", EXAMPLE, "--pass-pipeline", COLOCATE, "-o", output).out());
    assertEquals(Files.readString(output), piped.out());
    assertTrue(piped.err().startsWith("<stdin>:9:13: warning: "), piped.err());
  }

  @Test
  void theFormAndTheLocationsAreChosen() {
    String plain = Run.settle("opt", EXAMPLE).out();
    assertTrue(plain.contains("func.func @main") && !plain.contains("loc("), plain);
    String full = Run.settle("opt", EXAMPLE, "--generic", "--locations").out();
    assertTrue(full.contains("\"func.func\"") && full.contains("tpu-copy.mlir\":9:13"), full);
  }

  @Test
  void byPriorityRunsTheInferencesAndStatsComeLast() {
    Run run = Run.settle("opt", EXAMPLE, "--by-priority", "--stats");
    assertEquals(Run.settle("opt", EXAMPLE, "--pass-pipeline", COLOCATE).out(), run.out());
    assertTrue(run.err().endsWith("\"passes\": 3, \"fallbacks\": 0}\n"), run.err());
  }

  @Test
  void aFailureLeavesAnEarlierOutputAsItWas() throws IOException {
    Path output = Files.writeString(scratch.resolve("out.mlir"), "earlier");
    assertEquals(1, Run.settle("opt", EXAMPLE, "--pass-pipeline", REFUSING, "-o", output).status());
    assertEquals("earlier", Files.readString(output));
    assertEquals("", Run.settle("opt", EXAMPLE, "--pass-pipeline", REFUSING).out());
  }

  @Test
  void theInputIsNeverOverwritten() throws IOException {
    Path input = Files.copy(EXAMPLE, scratch.resolve("in.mlir"));
    assertEquals(2, Run.settle("opt", input, "-o", input).status());
    assertEquals(Files.readString(EXAMPLE), Files.readString(input));
  }

  @Test
  void aModelIsPrintedAsMlir() {
    Run run = Run.settle("opt", Corpus.example("towers.pb"), "--by-priority");
    assertEquals(0, run.status(), run.err());
    assertFalse(MlirReader.read(run.out()).functions().isEmpty());
  }

  @Test
  void theListDescribesEveryPassAndOption() {
    String list = Run.settle("opt", "--list-passes").out();
    for (Pass pass : BuiltinPasses.registry().passes()) {
      assertTrue(list.contains(pass.name()) && list.contains(pass.description()), pass.name());
      pass.options().forEach(option -> assertTrue(list.contains(option.name())));
    }
  }

  @Test
  void badUsageExitsWithTwo() {
    Run typo = Run.settle("opt", EXAMPLE, "--pass-pipeline", "tf-colocate-tpu-copy");
    assertEquals(2, typo.status());
    assertTrue(typo.err().contains("did you mean '" + COLOCATE + "'?"), typo.err());
    assertEquals(2, Run.settle("opt").status());
    assertEquals(2, Run.withInput("func.func @f(", "opt", "-").status());
  }
}
