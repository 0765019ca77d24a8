package dev.settle.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.settle.Corpus;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.SavedObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PlanModelTest {
  private static final Path TOWERS = Corpus.example("towers.pb");
  private static final String CLUSTER = "ps:1:cpu=1;worker:2:cpu=1,gpu=2";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"control_flow", "gpu_pinned"})
  void aSavedModelIsPlacedAsPlanned(String name) {
    Path planned = assertPlacedAsPlanned(Corpus.fixture("savedmodels/" + name));
    for (SavedObject object : Model.read(planned).savedObjects()) {
      assertTrue(object.device().startsWith("/job:"), object.name());
    }
  }

  @Test
  void aGraphIsPlacedAsPlanned() {
    assertPlacedAsPlanned(TOWERS);
  }

  @Test
  void aPublicModelWhoseLoopCarriesStringsIsPlacedAsPlanned() {
    assertPlacedAsPlanned(Corpus.path("public-models/guesslang"));
  }

  /** TensorFlow recorded this profile of two calls and of six trips round a loop. */
  @Test
  void aRecordedProfileCoversLoopsAndCalls() throws IOException {
    Path model = Corpus.example("planning/loop.pb");
    Path profile = Corpus.example("planning/loop.profile.pb");
    JsonNode plan =
        json(
            run(
                "plan",
                model,
                "makespan",
                "--profile",
                profile,
                "--iterations",
                100,
                "--format",
                "json"));
    assertEquals("profile", plan.at("/costs/source").asText());
    assertEquals(1, plan.at("/costs/matchedShare").asDouble());
    assertEquals("[]", plan.at("/costs/notes").toString());
    assertTrue(plan.get("placement").has("while/body/product"));
    assertTrue(plan.get("placement").has("PartitionedCall_1/product"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"-o", "--trace"})
  void neverReplacesTheCluster(String option) throws IOException {
    Path original = Corpus.example("cluster.json");
    Path cluster = Files.copy(original, folder.resolve("cluster.json"));
    Run run =
        Run.settle("plan", TOWERS, "--devices", cluster, "--objective", "latency", option, cluster);
    assertEquals(2, run.status());
    assertEquals(-1, Files.mismatch(original, cluster));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"lstm_keras_train.pb", "lstm_v1_train.pb", "input_pipeline.pb", "ps_ref_sync.pb"})
  void aModelOfTheCorpusIsPlacedAsPlanned(String name) {
    assertPlacedAsPlanned(Corpus.path("placer/cases/models/" + name));
  }

  /** A random plan tries the ties harder than a good one, which keeps neighbours together. */
  private Path assertPlacedAsPlanned(Path model) {
    Path planned = folder.resolve("planned");
    Run plan =
        run("plan", model, "makespan", "--method", "random", "--format", "tsv", "-o", planned);
    assertEquals(0, plan.status(), plan.err());
    Run place = Run.settle("place", planned, "--devices", CLUSTER, "--bodies", "--format", "tsv");
    assertEquals(0, place.status(), place.err());
    List<String> rows = plan.out().lines().filter(row -> !row.contains("/(start)\t")).toList();
    assertTrue(Set.copyOf(place.out().lines().toList()).containsAll(rows));
    assertTrue(rows.size() >= Model.read(model).main().nodes().size());
    assertTrue(rows.stream().map(row -> row.split("\t", -1)[1]).distinct().count() > 3);
    return planned;
  }

  @ParameterizedTest
  @CsvSource({
    "makespan, planned.pb",
    "max-load, split.json",
    "max-load-ordered, planned.pb",
    "latency, split.json"
  })
  void whatIsWrittenHasThePrintedValue(String objective, String name) throws IOException {
    Path file = folder.resolve(name);
    JsonNode plan =
        json(run("plan", TOWERS, objective, "--iterations", 200, "-o", file, "--format", "json"));
    JsonNode score = json(run("score", TOWERS, objective, file, "--format", "json"));
    assertEquals(plan.get("value"), score.get("value"));
    assertEquals("shapes", plan.at("/costs/source").asText());
    assertTrue(plan.get("lowerBound").asDouble() <= plan.get("value").asDouble());
  }

  @Test
  void theTensorFlowMethodKeepsTheModelsRequests() {
    Run plan =
        Run.settle(
            "plan",
            TOWERS,
            "--devices",
            "cpu=1,gpu=4",
            "--objective",
            "makespan",
            "--method",
            "tensorflow",
            "--format",
            "tsv");
    Run place = Run.settle("place", TOWERS, "--devices", "cpu=1,gpu=4", "--format", "tsv");
    assertEquals(place.out().lines().sorted().toList(), plan.out().lines().sorted().toList());
    Run refused = run("plan", TOWERS, "makespan", "--method", "tensorflow");
    assertEquals(1, refused.status());
    assertTrue(refused.err().contains("TensorFlow refuses the model"), refused.err());
  }

  @Test
  void saysWhatCannotFit() throws IOException {
    String text =
        "{\"version\": 1, \"devices\": [{\"name\": \"/job:a/replica:0/task:0/device:CPU:0\", \"memoryBytes\": 100}]}";
    Path cluster = Files.writeString(folder.resolve("tiny.json"), text);
    Run run = Run.settle("plan", TOWERS, "--devices", cluster, "--objective", "makespan");
    assertEquals(2, run.status());
    assertTrue(
        run.err().contains("cannot fit") && run.err().contains("bytes of memory"), run.err());
  }

  @Test
  void aModelNeedsAClusterAndAGraphTakesNone() {
    assertTrue(Run.settle("plan", TOWERS, "--objective", "latency").err().contains("--devices"));
    assertTrue(
        run("plan", Corpus.example("planning/encoder.json"), "latency")
            .err()
            .contains("its own devices"));
  }

  private static Run run(String command, Path model, String objective, Object... more) {
    Stream<Object> common =
        Stream.of(command, model, "--devices", CLUSTER, "--objective", objective);
    return Run.settle(Stream.concat(common, Stream.of(more)).toArray());
  }

  private static JsonNode json(Run run) throws IOException {
    assertEquals(0, run.status(), run.toString());
    return new ObjectMapper().readTree(run.out());
  }
}
