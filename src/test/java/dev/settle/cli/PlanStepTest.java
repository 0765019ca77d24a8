package dev.settle.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.settle.Corpus;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.ModelWriter;
import dev.settle.tensorflow.SavedObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The models were saved by TensorFlow 2.19.1 and Keras 3, and have no weights. */
class PlanStepTest {
  private static final String DEVICES = "cpu=2,gpu=1";

  @TempDir Path folder;

  @Test
  void anExportCostsWhatItsFunctionDoes() throws IOException {
    assertEquals(value("keras-function.pb"), value("keras-export"), 1e-12);
    assertEquals(value("keras-function.pb"), value("keras-export", "--signature", "serve"), 1e-12);
  }

  @Test
  void aBatchGivesWhatAModelOfThatSizeDoes() throws IOException {
    JsonNode fixed = json("batch-8192.pb");
    JsonNode bound = json("batch-unknown.pb", "--batch", 8192);
    assertEquals(fixed.get("value"), bound.get("value"));
    assertEquals(fixed.get("devices"), bound.get("devices"));
    assertFalse(fixed.has("batch"));
  }

  @Test
  void theHeadlineNamesTheDefaultBatch() throws IOException {
    assertTrue(plan("batch-unknown.pb").out().contains(" ms for a batch of 1 ("));
    assertTrue(json("batch-unknown.pb").get("note").asText().contains("for a batch of 1 "));
  }

  @Test
  void aSequenceLengthGivesTheTripsOfARecurrentLayer() throws IOException {
    JsonNode ten = json("lstm", "--shape", input() + "=2x10x4");
    assertFalse(ten.at("/step/guessed").asBoolean(), ten.get("costs").toString());
    double ratio =
        value("lstm", "--shape", input() + "=2x1000x4")
            / value("lstm", "--shape", input() + "=2x100x4");
    assertEquals(10, ratio, 0.2);
    assertTrue(json("lstm").at("/step/guessed").asBoolean());
  }

  private static String input() {
    Model model = Model.read(fixture("lstm"));
    return model.metaGraph().orElseThrow().signatures().get("serving_default").inputs().firstKey();
  }

  @Test
  void aVariableOfUnknownSizeIsShownAsSuch() throws IOException {
    String text = plan("captured-variable.pb").out();
    assertTrue(text.contains("1 op has no known shape") && text.contains("+ unknown"), text);
    assertFalse(text.contains("optimal"), text);
    assertEquals(1, json("captured-variable.pb").findValues("unknownMemory").size());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          xla-call-module.pb | --batch 1           | it needs a profile
          signatures         | --signature serve   | choose from encode, rank, serving_default
          batch-unknown.pb   | --signature serve   | name the step with --fetch
          batch-unknown.pb   | --fetch nothing     | choose from m2
          batch-unknown.pb   | --fetch m2:1        | number of outputs is 1
          signatures         | --shape y=2x4       | choose from x, serving_default_x
          signatures         | --shape x=2x5       | has the shape ?x4, which cannot be 2x5
          signatures         | --shape x=2x?       | is not a list of sizes
          signatures         | --shape 2x4         | needs an input's name
          signatures         | --batch 0           | at least 1
          """)
  void refusesWhatItCannotCost(String model, String options, String message) {
    Run run = plan(model, (Object[]) options.split(" "));
    assertEquals(2, run.status());
    assertTrue(run.err().contains(message), run.err());
  }

  @Test
  void theObjectGraphFollowsThePlanWhateverTheNames() {
    Path planned = folder.resolve("planned");
    Run run =
        Run.settle(
            "plan",
            fixture("same-named-variables"),
            "--devices",
            "cpu=2",
            "--objective",
            "makespan",
            "--iterations",
            200,
            "-o",
            planned);
    assertTrue(run.out().contains("SAVE_VARIABLE_DEVICES"), run.toString());
    Model model = Model.read(planned);
    List<String> handles =
        Stream.of("Variable_1", "Variable")
            .map(name -> model.main().node(name).orElseThrow().device())
            .toList();
    assertNotEquals(handles.get(0), handles.get(1));
    assertEquals(handles, model.savedObjects().stream().map(SavedObject::device).toList());
  }

  @ParameterizedTest
  @CsvSource({"signatures, serve", "meta-graphs, train"})
  void whatLiesOutsideTheStepPlaces(String name, String tags) {
    List<Model> graphs = Model.read(fixture(name)).readEveryGraph();
    graphs.forEach(
        graph ->
            graph.bodies().forEach(body -> body.nodes().forEach(node -> node.setDevice("/gpu:7"))));
    Path stale = folder.resolve("stale");
    ModelWriter.write(graphs, stale);
    Path planned = folder.resolve("planned");
    Run plan = run("plan", stale, "--method", "random", "-o", planned);
    assertEquals(0, plan.status(), plan.err());
    Run check = Run.settle("check", planned, "--devices", DEVICES, "--tags", tags);
    assertEquals(0, check.status(), check.toString());
  }

  @Test
  void aStepThatXlaCannotCompileIsNotWritten() {
    Path planned = folder.resolve("planned");
    Run run =
        run(
            "plan",
            Corpus.fixture("advice/compiled-table"),
            "--method",
            "one-device",
            "-o",
            planned);
    assertEquals(2, run.status());
    assertTrue(run.err().contains("XLA cannot compile"), run.err());
    assertFalse(Files.exists(planned));
  }

  @Test
  void aSplitMayListOpsOutsideTheStep() {
    Path split = folder.resolve("split.json");
    plan("batch-8192.pb", "-o", split);
    Run score = run("score", fixture("batch-8192.pb"), split, "--fetch", "x");
    assertEquals(0, score.status(), score.toString());
    assertTrue(score.out().contains("makespan: 0 ms"), score.out());
  }

  @Test
  void aSweepTakesAStepForAllGraphsOrForOne() throws IOException {
    Files.copy(fixture("batch-unknown.pb"), folder.resolve("m.pb"));
    String experiment =
        """
        {"version": 1, "clusters": ["cpu=1"], "objectives": ["makespan"], "methods": ["one-device"],
         "batch": 8192, "graphs": ["m.pb", {"name": "one", "file": "m.pb", "shape": {"x": "1x256"}}]}
        """;
    Path file = Files.writeString(folder.resolve("experiment.json"), experiment);
    Run run = Run.settle("sweep", file, "-o", folder.resolve("out"));
    assertEquals(0, run.status(), run.toString());
    List<String> rows = Files.readAllLines(folder.resolve("out/results.csv"));
    assertTrue(rows.get(1).contains(",4.834"), rows.get(1));
    assertTrue(rows.get(2).contains(",0.01"), rows.get(2));
  }

  private static Path fixture(String name) {
    return name.equals("lstm")
        ? Corpus.example("planning/lstm")
        : Corpus.fixture("planning/" + name);
  }

  private static Run run(String command, Path model, Object... more) {
    Stream<Object> common =
        Stream.of(command, model, "--devices", DEVICES, "--objective", "makespan");
    return Run.settle(Stream.concat(common, Stream.of(more)).toArray());
  }

  private static Run plan(String model, Object... more) {
    return run(
        "plan",
        fixture(model),
        Stream.concat(Stream.of("--method", "one-device"), Stream.of(more)).toArray());
  }

  private static JsonNode json(String model, Object... more) throws IOException {
    Run run = plan(model, Stream.concat(Stream.of("--format", "json"), Stream.of(more)).toArray());
    assertEquals(0, run.status(), run.toString());
    return new ObjectMapper().readTree(run.out());
  }

  private static double value(String model, Object... more) throws IOException {
    return json(model, more).get("value").asDouble();
  }
}
