package dev.settle.report;

import static dev.settle.tensorflow.Models.floats;
import static dev.settle.tensorflow.Models.input;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.settle.Corpus;
import dev.settle.cli.Run;
import dev.settle.report.drawing.Drawing;
import dev.settle.report.program.ProgramSketch;
import dev.settle.tensorflow.Models;
import dev.settle.tensorflow.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What can be said of a report without a browser. */
class ReportTest {
  private static final String DATA = "<script id=\"data\" type=\"application/json\">";

  @TempDir Path folder;

  private String page(Path input, String... options) throws IOException {
    Path page = folder.resolve("page.html");
    List<Object> arguments = new ArrayList<>(List.of("report", input, "-o", page));
    arguments.addAll(List.of(options));
    Run run = Run.settle(arguments.toArray());
    assertEquals(0, run.status(), run.err());
    return Files.readString(page);
  }

  /** Reads the data as a browser does, for which it ends at the first closing tag. */
  private static JsonNode data(String page) throws IOException {
    int start = page.indexOf(DATA) + DATA.length();
    return new ObjectMapper().readTree(page.substring(start, page.indexOf("</", start)));
  }

  private static List<String> crossings(String... pieces) {
    Drawing drawing = ProgramSketch.of(Program.of(Models.of(pieces)));
    return drawing.crossings.stream()
        .map(each -> drawing.tensors.get(each.tensor()).value() + " to " + each.to())
        .toList();
  }

  @Test
  void theSameInputGivesTheSameBytes() throws IOException {
    Path model = Corpus.example("towers.pb");
    String[] options = {"--devices", "cpu=1,gpu=2", "--soft"};
    assertEquals(page(model, options), page(model, options));
  }

  @Test
  void aPageHoldsWeightsAndTextOnlyIfConstantsAreAskedFor() throws IOException {
    Path program =
        Files.writeString(
            folder.resolve("frozen.mlir"),
            """
            func.func @main() -> (tensor<2xf32>, tensor<!tf_type.string>) {
              %w = "tf.Const"() {value = dense<[0.53125, 2.0]> : tensor<2xf32>} : () -> tensor<2xf32>
              %k = "tf.Const"() {value = dense<"passphrase"> : tensor<!tf_type.string>} : () -> tensor<!tf_type.string>
              return %w, %k : tensor<2xf32>, tensor<!tf_type.string>
            }
            """);

    String byDefault = data(page(program)).toString();
    String onRequest = data(page(program, "--analysis", "constants")).toString();

    for (String secret : List.of("3125", "passphrase")) {
      assertFalse(byDefault.contains(secret), secret);
      assertTrue(onRequest.contains(secret), secret);
    }
  }

  @Test
  void thePolicyForbidsTheNetwork() throws IOException {
    String page = page(Corpus.example("towers.mlir"));
    String policy =
        "default-src 'none'; base-uri 'none'; form-action 'none';"
            + " style-src 'sha256-[^']+'; script-src 'sha256-[^']+'";
    assertTrue(page.substring(0, page.indexOf("<style>")).matches("(?s).*\"" + policy + "\".*"));
  }

  @Test
  void aHostileNameCannotEndTheData() throws IOException {
    String page = page(Samples.write(folder, input(Samples.HOSTILE), input("{{data}}\\u202e")));
    assertFalse(page.contains("<img"));
    JsonNode texts = data(page).get("texts");
    assertEquals(Samples.HOSTILE, texts.get(0).asText());
    assertEquals("{{data}}\\u202e", texts.get(1).asText());
  }

  @Test
  void thePageDoesNotNameTheAuthorsFolders() throws IOException {
    Path model = Samples.write(folder, Samples.CONFLICT);
    assertFalse(page(model).contains(folder.getFileName().toString()));
    assertFalse(page(model, "--devices", "cpu=1").contains(folder.getFileName().toString()));
  }

  @Test
  void findingsAndCrossingsAreThoseOfCheck() throws IOException {
    Path model = Corpus.example("towers.pb");
    JsonNode data = data(page(model, "--devices", "cpu=1,gpu=2", "--soft"));
    Run run = Run.settle("check", model, "--devices", "cpu=1,gpu=2", "--soft", "--format", "json");
    JsonNode check = new ObjectMapper().readTree(run.out());
    assertEquals(
        check.get("diagnostics").findValuesAsText("message"),
        data.get("findings").findValuesAsText("message"));
    List<String> codes = new ArrayList<>(check.get("copies").findValuesAsText("code"));
    codes.removeIf("host-memory-copy"::equals);
    assertEquals(codes.size(), data.get("crossings").get("tensor").size());
  }

  @Test
  void thereAreNoClustersWhereTheClusteringPassFails() throws IOException {
    Path model = Corpus.fixture("report/mixed-frames.pbtxt");
    Run jit = Run.settle("jit", model, "--devices", "cpu=1,gpu=1", "--soft");
    assertTrue(jit.out().contains("Auto-clustering fails"), jit.out());
    assertFalse(data(page(model, "--devices", "cpu=1,gpu=1", "--soft")).has("clusters"));
    assertTrue(
        data(page(Corpus.example("clusters.pbtxt"), "--devices", "cpu=1,gpu=1")).has("clusters"));
  }

  @Test
  void aMissingInputIsAFindingAndTheRestIsDrawn() throws IOException {
    Path model = Samples.write(folder, input("x"), floats("y", "AddV2", "x", "gone"));
    JsonNode data = data(page(model, "--devices", "cpu=1"));
    assertEquals("error", data.get("findings").get(0).get("severity").asText());
    assertEquals(1, data.get("edges").get("from").size());
  }

  @Test
  void requestsCrossOnlyIfTheyCannotBeOneDevice() {
    assertEquals(
        List.of("x:0 to /job:worker"),
        crossings(
            input("x", "/job:ps"),
            floats("same", "Neg", "x", "/job:ps/cpu:0"),
            floats("maybe", "Neg", "x", "/gpu:0"),
            floats("free", "Neg", "x"),
            floats("apart", "Neg", "free", "/job:ps"),
            floats("far", "Neg", "x", "/job:worker")));
  }

  @Test
  void badUsageWritesNothing() throws IOException {
    Path model = Samples.write(folder, input("x"));
    String before = Files.readString(model);
    Path page = folder.resolve("page.html");
    assertTrue(Run.settle("report", model, "-o", model).err().contains("would change the input"));
    assertTrue(Run.settle("report", model, "--soft", "-o", page).err().contains("--devices"));
    Run mlir =
        Run.settle("report", Corpus.example("towers.mlir"), "--devices", "cpu=1", "-o", page);
    assertEquals(2, mlir.status());
    assertEquals(before, Files.readString(model));
    assertFalse(Files.exists(page));
  }

  @Test
  void theClusterFileIsAnInputToo() throws IOException {
    String devices = "/job:a/replica:0/task:0/device:CPU:0\n";
    Path cluster = Files.writeString(folder.resolve("cluster.txt"), devices);
    Run run =
        Run.settle(
            "report", Samples.write(folder, input("x")), "--devices", cluster, "-o", cluster);
    assertEquals(2, run.status());
    assertEquals(devices, Files.readString(cluster));
  }
}
