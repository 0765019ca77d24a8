package dev.settle.report;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.Corpus;
import dev.settle.cli.Run;
import dev.settle.dataflow.Solver;
import dev.settle.dataflow.analyses.Liveness;
import dev.settle.facts.Answer;
import dev.settle.facts.Survey;
import dev.settle.graph.Value;
import dev.settle.tensorflow.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What can be said without a browser of the page of a program as it is written. */
class AnswersReportTest {
  @TempDir Path folder;

  /** Writes a chain of ops from a CPU to a GPU, each with the attributes for its number. */
  private Path chain(int length, IntFunction<String> attributes) throws IOException {
    StringBuilder text =
        new StringBuilder(
            "func.func @main(%v0: f32 {tf.device = \"/cpu:0\"}) -> (f32 {tf.device = \"/gpu:0\"}) {\n");
    for (int i = 0; i < length; i++) {
      text.append(
          "%%v%d = \"t.op\"(%%v%d) {%s} : (f32) -> f32\n".formatted(i + 1, i, attributes.apply(i)));
    }
    return Files.writeString(
        folder.resolve("chain.mlir"), text + "return %v" + length + " : f32\n}");
  }

  private long pageSize(int length) throws IOException {
    Path page = folder.resolve("page.html");
    assertEquals(0, Run.settle("report", chain(length, number -> ""), "-o", page).status());
    return Files.size(page);
  }

  private static List<Answer> answers(Path file, Solver solver, String analysis) {
    Survey survey = Survey.named(Program.read(file), solver, List.of(analysis));
    Map<Value, Answer> answers = survey.sheets().get(0).ofValues();
    return survey.table().values().stream().map(answers::get).toList();
  }

  @Test
  void aPageGrowsWithTheProgramAndNotWithItsChains() throws IOException {
    long bytesForEachOp = (pageSize(3001) - pageSize(1)) / 3000;
    assertTrue(bytesForEachOp < 250, bytesForEachOp + " bytes");
  }

  @Test
  void aFactWithManyOriginsKeepsTheNearestAndSaysSo() throws IOException {
    List<Answer> answers =
        answers(chain(20, number -> "device = \"/gpu:" + number + "\""), new Solver(), "sources");
    assertEquals(12, answers.get(11).reasons().chains().size());
    assertFalse(answers.get(11).reasons().isCut());

    Answer.Reasons last = answers.get(20).reasons();
    assertEquals(12, last.chains().size());
    assertEquals("/device:GPU:19 comes from", last.chains().get(0).heading());
    assertTrue(last.isCut());
  }

  @Test
  void reasonsThatTakeASearchEachAreLeftOutOfALargeProgramButNoFactIs() throws IOException {
    Path file = chain(20_000, number -> "device = \"/gpu:1\"");
    List<Answer> answers = answers(file, new Solver().withAllContexts(), "location");
    assertEquals(1, answers.get(1).reasons().chains().size());

    Answer last = answers.get(20_000);
    assertEquals("/device:GPU:1", last.fact());
    assertEquals(new Answer.Reasons(List.of(), List.of(), true), last.reasons());
  }

  @Test
  void factsThatNameOpsDoNotNameTheirFolder() throws IOException {
    Path input = Files.copy(Corpus.example("buffers.mlir"), folder.resolve("buffers.mlir"));
    Path page = folder.resolve("page.html");
    String all = String.join(",", Survey.names());
    assertEquals(0, Run.settle("report", input, "--analysis", all, "-o", page).status());
    assertFalse(Files.readString(page).contains(folder.getFileName().toString()));
  }

  @Test
  void anAnalysisReplacesTheShardingsOfAProgram() throws IOException {
    Path page = folder.resolve("page.html");
    Run run = Run.settle("report", Corpus.example("mlp.mlir"), "--analysis", "shapes", "-o", page);
    assertEquals(0, run.status(), run.err());
    assertTrue(PanelReader.dataOf(Files.readString(page)).contains("\"answers\""));
  }

  @Test
  void optionsThatCannotGoTogetherWriteNothing() {
    Path page = folder.resolve("page.html");
    Path model = Corpus.example("towers.pb");
    Path sharded = Corpus.example("mlp.mlir");
    Map<String, Run> refusals =
        Map.of(
            "write a page for each",
            Run.settle("report", model, "--devices", "cpu=1", "--analysis", "shapes", "-o", page),
            "cannot go with --set",
            Run.settle("report", sharded, "--shardy-only", "--context", "1", "-o", page),
            "there is no 'colour'",
            Run.settle("report", model, "--analysis", "colour", "-o", page));
    refusals.forEach(
        (message, run) -> {
          assertEquals(2, run.status());
          assertTrue(run.err().contains(message), run.err());
        });
    assertFalse(Files.exists(page));
  }

  @Test
  void javaIsToldOfAnUnknownOrRepeatedName() {
    Program program = Program.read(Corpus.example("counter.mlir"));
    assertThrows(
        IllegalArgumentException.class,
        () -> Survey.named(program, new Solver(), List.of("colour")));
    assertThrows(
        IllegalArgumentException.class,
        () -> Report.of(program, Liveness.ANALYSIS, Liveness.ANALYSIS));
  }
}
