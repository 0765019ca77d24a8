package dev.settle.report;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.Corpus;
import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.DenseAnalysis;
import dev.settle.lattice.Lattices;
import dev.settle.tensorflow.Program;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The page of a program as it is written, used as a person would. */
class AnswersPageTest {
  @RegisterExtension static final Browser browser = new Browser();

  @TempDir Path folder;

  private void open(String fixture, String... options) throws IOException {
    browser.report(folder, Corpus.fixture("report/" + fixture), options);
  }

  private static List<String> legend() {
    return browser.texts("#legend .share-row .name");
  }

  private static List<String> origins(String within) {
    return browser.texts(within + " .steps li:first-child");
  }

  @Test
  void aResultOfAGraphIsWantedWhereItsUsersAre() throws IOException {
    open("cond_while.executor.mlir");
    browser.search("@while_cond_true_440:%0");
    assertEquals(
        List.of("/device:GPU:0", "/device:CPU:0,/device:GPU:0"), browser.texts(".value .fact"));
    assertEquals(2, origins(".answer:last-child").size());
  }

  @Test
  void anOpInAnIslandHasOneResult() throws IOException {
    open("cond_while.executor.mlir");
    browser.search("@while_cond_true_440:%outputs_3");
    assertEquals(List.of("%outputs_3", "%control_4"), browser.texts(".value-name"));
  }

  @Test
  void eachResultHasItsOwnFactAndIsNamedByItsReaders() throws IOException {
    open("results-and-dead-code.mlir");
    browser.search("%e");
    assertEquals("%r#1", browser.texts("#details .line > .link").get(0));

    browser.click("#details .line > .link");
    assertEquals(List.of("%r"), browser.texts("#details h2"));
    assertEquals(List.of("%r#1", "%r#0"), browser.texts(".value-name"));
    assertEquals(List.of("%r#1"), browser.texts(".chosen .value-name"));
    assertEquals(
        List.of("/device:GPU:1", "/device:GPU:1", "/device:GPU:0", "-"), browser.texts(".fact"));
  }

  @Test
  void anOpThatNeverRunsIsNoOrigin() throws IOException {
    open("results-and-dead-code.mlir");
    browser.search("%w");
    assertEquals(
        List.of(
            "%b, by func.func 'main' at results-and-dead-code.mlir:13:1",
            "%k1, by tf.Neg '%k2' at results-and-dead-code.mlir:18:9"),
        origins("#details"));
  }

  @Test
  void deadCodeHasNoDeviceAndNothingCrossesInIt() throws IOException {
    String program =
        """
        func.func @main(%x: f32 {tf.device = "/cpu:0"}) {
          %never = arith.constant false
          scf.if %never {
            %y = "tf.Neg"(%x) {device = "/gpu:0"} : (f32) -> f32
          }
          return
        }
        """;
    Path file = Files.writeString(folder.resolve("dead.mlir"), program);
    browser.report(folder, file);
    assertEquals(1, browser.texts("#traffic tbody tr").size());

    browser.report(folder, file, "--analysis", "location,constants");
    assertEquals(List.of("CPU:0", "no device", "dead"), legend());
    assertEquals(List.of(), browser.texts("#traffic tbody tr"));
    browser.search("%y");
    assertEquals(List.of("dead", "dead"), browser.texts(".answer .dead"));
    assertEquals(List.of("url(#fill-dead)"), browser.attributes(".selected .tone", "fill"));
  }

  @Test
  void aChainStaysWhenOneOfItsStepsIsChosen() throws IOException {
    open("loop.mlir");
    assertEquals(
        List.of("scf.for %r", "scf.if %p", "region 0", "region 1"), browser.names(".group.region"));
    browser.search("%y");
    List<String> steps = browser.texts(".steps li");
    browser.click(".steps li:first-child .link");
    assertEquals(List.of("%in0"), browser.names(".selected"));
    assertEquals(steps, browser.texts(".steps li"));
    assertFalse(browser.names(".op.faded").contains("%y"));
  }

  @Test
  void eachAnalysisIsATabThatColoursTheOps() throws IOException {
    open("loop.mlir");
    String batch = "[aria-label='%batch'] .tone";
    assertEquals(List.of("#0072b2"), browser.attributes(batch, "fill"));
    browser.click("#legend .tabs button:last-child");
    assertEquals(List.of("#e69f00"), browser.attributes(batch, "fill"));
  }

  @Test
  void aProgramWithNoDeviceShowsRangesAndLiveness() throws IOException {
    browser.report(folder, Corpus.example("counter.mlir"));
    assertEquals(List.of("ranges", "liveness"), browser.texts("#legend .tabs button"));
  }

  @Test
  void rareFactsShareAColour() throws IOException {
    StringBuilder program = new StringBuilder();
    for (int i = 0; i < 12; i++) {
      program.append("%c").append(i).append(" = arith.constant ").append(Math.min(i, 9));
      program.append(" : i8\n");
    }
    Path file = Files.writeString(folder.resolve("many.mlir"), program);
    browser.report(folder, file, "--analysis", "constants");
    assertEquals(
        List.of(
            "0 : i8", "1 : i8", "2 : i8", "3 : i8", "4 : i8", "5 : i8", "9 : i8", "other facts"),
        legend());
  }

  @Test
  void theAnalysesOfMemoryAnswerForOps() throws IOException {
    browser.report(folder, Corpus.example("buffers.mlir"), "--analysis", "peak-memory,last-write");
    assertTrue(legend().contains("the peak"), legend().toString());
    browser.search("%result");
    assertEquals(
        List.of("4", "memref.store at buffers.mlir:9:3; memref.store at buffers.mlir:12:5"),
        browser.texts(".fact"));
    assertEquals(
        List.of("memref.store at buffers.mlir:9:3", "memref.store at buffers.mlir:12:5"),
        origins("li:last-child > .answer"));
  }

  @Test
  void theAnalysesOfNodesAnswerForAModel() throws IOException {
    Path model = Corpus.example("ordering.pbtxt");
    browser.report(folder, model, "--analysis", "resource-order,must-be-constant,location");
    browser.search("load");
    assertEquals(List.of("store", "constant"), browser.texts(".fact").subList(0, 2));
    assertEquals("from the write store", browser.texts(".chain h4").get(0));
  }

  @Test
  void javaCanDrawAnalysesOfItsOwn() throws IOException {
    Analysis<Boolean> loaded =
        Analysis.forward(
            "loaded", Lattices.ANY, (op, output, in) -> op.is("memref.load") || in.joined());
    DenseAnalysis<Boolean> freed =
        DenseAnalysis.forward(
            "freed", Lattices.ANY, (op, before, at) -> before || op.is("memref.dealloc"));
    Path page = folder.resolve("own.html");
    try (OutputStream out = Files.newOutputStream(page)) {
      Report.of(Program.read(Corpus.example("buffers.mlir")), loaded, freed).write("own", out);
    }
    browser.open(page);
    browser.search("%result");
    assertEquals(List.of("freed", "loaded"), browser.texts(".answer .analysis"));
    assertEquals(
        List.of(
            "memref.dealloc at buffers.mlir:10:3", "memref.load '%result' at buffers.mlir:14:13"),
        origins("#details"));
  }
}
