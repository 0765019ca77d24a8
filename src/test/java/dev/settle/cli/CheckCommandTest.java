package dev.settle.cli;

import static dev.settle.cli.Run.settle;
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
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckCommandTest {
  private static final Path BROKEN = Corpus.example("broken.pbtxt");
  private static final List<String> CODES =
      List.of("resource-conflict", "no-such-device", "dangling-colocation", "host-memory-copy");

  @TempDir private Path folder;

  private static JsonNode broken(String format) throws IOException {
    Run run = settle("check", BROKEN, "--devices", "cpu=1,gpu=1", "--format", format);
    assertEquals(1, run.status());
    return new ObjectMapper().readTree(run.out());
  }

  @Test
  void textHasEveryFindingAndTheTotals() {
    Run run = settle("check", BROKEN, "--devices", "cpu=1,gpu=1");

    assertEquals(1, run.status());
    assertEquals("", run.err());
    CODES.forEach(code -> assertTrue(run.out().contains("[" + code + "]: "), code));
    assertTrue(run.out().contains("A Session accepts that, but import_graph_def does not"));
    assertTrue(run.out().strip().endsWith("2 errors, 1 warning, 1 copy (1.0 MiB)."), run.out());
  }

  @Test
  void checksEveryMetaGraphUnlessTagsPickOne() throws IOException {
    String metaGraph = "meta_graphs { meta_info_def { tags: '%s' } graph_def { %s } }\n";
    String text =
        metaGraph.formatted("serve", input("x"))
            + metaGraph.formatted("train", input("x", "/gpu:0"));
    Path file = Files.writeString(folder.resolve("saved_model.pbtxt"), text);

    Run every = settle("check", file, "--devices", "cpu=1");
    Run json = settle("check", file, "--devices", "cpu=1", "--format", "json");

    assertEquals(1, every.status());
    assertTrue(every.out().contains("This is in the meta graph 'train'."), every.out());
    assertTrue(json.out().replaceAll("\\s", "").contains("\"tags\":[\"train\"]"), json.out());
    assertEquals(0, settle("check", file, "--devices", "cpu=1", "--tags", "serve").status());
    assertEquals(1, settle("check", file, "--devices", "cpu=1", "--tags", "train").status());
  }

  @Test
  void sarifPointsAtTheNodeThatAsksAndNotAtOneTiedToIt() throws IOException {
    String text = input("tied", "@asker") + "\n" + input("asker", "/gpu:0");
    Path file = Files.writeString(folder.resolve("tied.pbtxt"), text);

    Run run = settle("check", file, "--devices", "cpu=1", "--format", "sarif");

    JsonNode place = new ObjectMapper().readTree(run.out()).at("/runs/0/results/0/locations/0");
    assertEquals(2, place.at("/physicalLocation/region/startLine").asInt());
  }

  @Test
  void sarifGivesABinaryModelALine() throws IOException {
    Run run =
        settle("check", Corpus.example("towers.pb"), "--devices", "cpu=1", "--format", "sarif");

    JsonNode log = new ObjectMapper().readTree(run.out()).at("/runs/0");
    assertEquals("unicodeCodePoints", log.get("columnKind").asText());
    assertEquals(1, log.at("/results/0/locations/0/physicalLocation/region/startLine").asInt());
  }

  @Test
  void jsonHasChainsEditsAndBytes() throws IOException {
    JsonNode report = broken("json");

    JsonNode findings = report.get("diagnostics");
    assertEquals(1, report.get("version").asInt());
    assertEquals(CODES, findings.findValuesAsText("code"));
    assertEquals(
        List.of("error", "error", "warning", "note"), findings.findValuesAsText("severity"));
    assertTrue(
        findings
            .at("/0/cause")
            .findValuesAsText("node")
            .containsAll(List.of("weights", "weights/slot", "update")));
    assertEquals("pruned", findings.at("/2/fix/edits/0/dropColocation").asText());
    assertEquals(1 << 20, report.at("/copies/0/bytes").asInt());
  }

  @Test
  void sarifPointsAtTheLineOfEachNode() throws IOException {
    JsonNode log = broken("sarif");

    JsonNode results = log.at("/runs/0/results");
    assertEquals("2.1.0", log.get("version").asText());
    assertEquals(CODES, results.findValuesAsText("ruleId"));
    assertTrue(log.at("/runs/0/tool/driver/rules").findValuesAsText("id").containsAll(CODES));
    int line = results.at("/1/locations/0/physicalLocation/region/startLine").asInt();
    assertTrue(
        String.join("", Files.readAllLines(BROKEN).subList(line - 1, line + 1))
            .contains("second_tower"));
    assertFalse(results.at("/0/codeFlows/0/threadFlows/0/locations").isEmpty());
  }

  @Test
  void softPlacementTurnsAnAbsentDeviceIntoAWarningThatNamesEveryNode() throws IOException {
    Path model = write(List.of(input("first", "/gpu:0"), input("second", "/gpu:0")));
    Run run = settle("check", model, "--devices", "cpu=1", "--soft");

    assertEquals(0, run.status());
    assertTrue(run.out().startsWith("warning[request-dropped]"), run.out());
    assertTrue(run.out().contains("second"), run.out());
  }

  @Test
  void textIsShortUnlessAllIsAskedFor() throws IOException {
    Path model = write(IntStream.range(0, 80).mapToObj(i -> input("x" + i, "/gpu:" + i)).toList());
    String summary = settle("check", model, "--devices", "cpu=1").out();
    String all = settle("check", model, "--devices", "cpu=1", "--all").out();

    assertTrue(summary.contains("80 errors") && summary.contains("30 more findings"), summary);
    assertEquals(80, all.lines().filter(line -> line.startsWith("error[")).count());
  }

  @Test
  void aNameCannotControlTheTerminal() throws IOException {
    Run run = settle("check", write(List.of(input("a\\033[2J", "/gpu:0"))), "--devices", "cpu=1");

    assertEquals(1, run.status());
    assertFalse(run.out().contains("\u001b"));
  }

  @Test
  void badUsageAndUnreadableFilesExitWithTwo() throws IOException {
    assertEquals(2, settle("check", BROKEN).status());
    assertEquals(2, settle("check", write(List.of("node {")), "--devices", "cpu=1").status());
  }

  private Path write(List<String> lines) throws IOException {
    return Files.write(folder.resolve("graph.pbtxt"), lines);
  }
}
