package dev.settle.cli;

import static dev.settle.cli.Run.settle;
import static dev.settle.tensorflow.Models.floats;
import static dev.settle.tensorflow.Models.input;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.settle.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FixCommandTest {
  private static final Path BROKEN = Corpus.example("broken.pbtxt");
  private static final Path PINNED = Corpus.fixture("savedmodels/gpu_pinned");

  @TempDir private Path folder;

  @Test
  void listsTheEditsAndWritesAModelThatNeedsNoMore() throws IOException {
    Path fixed = folder.resolve("fixed.pbtxt");
    Path again = folder.resolve("again.pbtxt");
    Run run = settle("fix", BROKEN, "--devices", "cpu=1,gpu=1", "-o", fixed);

    assertEquals(0, run.status());
    assertEquals(
        List.of(
            "weights/slot: clear device /cpu:0",
            "second_tower: change device /gpu:1 to /device:GPU:*",
            "squared: drop loc:@pruned from _class",
            "3 edits. Wrote " + fixed),
        run.out().lines().toList());
    assertTrue(Files.readString(fixed).contains("# This was written for a machine with two GPUs."));
    assertTrue(
        settle("check", fixed, "--devices", "cpu=1,gpu=1").out().contains("0 errors, 0 warnings"));
    assertEquals(0, settle("fix", fixed, "--devices", "cpu=1,gpu=1", "-o", again).status());
    assertEquals(-1, Files.mismatch(fixed, again));
  }

  @Test
  void aSavedModelKeepsItsVariablesAndLosesItsFingerprint() throws IOException {
    Path fixed = folder.resolve("fixed");
    String data = "variables/variables.data-00000-of-00001";

    assertEquals(0, settle("fix", PINNED, "--devices", "cpu=1", "-o", fixed).status());
    assertEquals(-1, Files.mismatch(PINNED.resolve(data), fixed.resolve(data)));
    assertFalse(Files.exists(fixed.resolve("fingerprint.pb")));
    assertEquals(
        "0 errors, 0 warnings, no copies.",
        settle("check", fixed, "--devices", "cpu=1").out().strip());
  }

  @Test
  void aDryRunMapsAndWritesNothing() throws IOException {
    Path fixed = folder.resolve("fixed");
    Run run =
        settle(
            "fix",
            PINNED,
            "--devices",
            "cpu=2",
            "--map",
            "GPU=CPU",
            "--map",
            "ps=localhost",
            "--dry-run",
            "--format",
            "json",
            "-o",
            fixed);

    JsonNode repair = new ObjectMapper().readTree(run.out());
    assertTrue(repair.get("sound").asBoolean());
    assertEquals(
        List.of("/device:CPU:0", "/device:CPU:1"),
        repair.findValuesAsText("setDevice").stream().distinct().sorted().toList());
    assertTrue(run.err().contains("/job:ps=/job:localhost matches no request"), run.err());
    assertFalse(Files.exists(fixed));
  }

  @Test
  void whatEditsCannotCureIsReportedWithNoFile() throws IOException {
    Path model = folder.resolve("graph.pbtxt");
    Path fixed = folder.resolve("fixed.pbtxt");
    Files.write(
        model,
        List.of(
            input("x", "/gpu:0"),
            floats(
                "sum",
                "NcclAllReduce",
                "x",
                "reduction=s: 'sum'",
                "num_devices=i: 1",
                "shared_name=s: 's'")));
    Run run = settle("fix", model, "--devices", "cpu=1", "-o", fixed);

    assertEquals(1, run.status());
    assertTrue(
        run.out().startsWith("error[no-kernel]") && run.out().contains("cure 1 error."), run.out());
    assertFalse(Files.exists(fixed));
  }

  @Test
  void placeGivesTheAdviceThatFixFollows() {
    Path model = Corpus.fixture("advice/stale-tie.pbtxt");

    assertTrue(settle("place", model, "--devices", "cpu=2").out().contains("Remove loc:@a/abs"));
    assertTrue(
        settle("fix", model, "--devices", "cpu=2", "--dry-run").out().contains("drop loc:@a/abs"));
  }

  @Test
  void listsTheEditsOfEachMetaGraph() throws IOException {
    Path model = Corpus.fixture("advice/two-meta-graphs");
    Run text = settle("fix", model, "--devices", "cpu=1", "--dry-run");
    Run json = settle("fix", model, "--devices", "cpu=1", "--dry-run", "--format", "json");

    assertTrue(text.out().contains("Meta graph serve: 1 edit"), text.out());
    JsonNode serve = new ObjectMapper().readTree(json.out()).at("/metaGraphs/1");
    assertEquals("serve", serve.at("/tags/0").asText());
    assertEquals("y", serve.at("/edits/0/node").asText());
  }

  @Test
  void needsAnOutputThatIsNoInput() throws IOException {
    Path model = Files.copy(BROKEN, folder.resolve("graph.pbtxt"));
    Path cluster = Files.copy(Corpus.example("cluster.txt"), folder.resolve("cluster.txt"));

    assertEquals(2, settle("fix", model, "--devices", cluster).status());
    assertEquals(2, settle("fix", model, "--devices", cluster, "-o", model).status());
    assertEquals(2, settle("fix", model, "--devices", cluster, "-o", cluster).status());
    assertEquals(-1, Files.mismatch(BROKEN, model));
    assertEquals(-1, Files.mismatch(Corpus.example("cluster.txt"), cluster));
  }
}
