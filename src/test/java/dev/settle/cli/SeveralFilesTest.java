package dev.settle.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

/** {@code analyze} and {@code check} with more than one file. */
class SeveralFilesTest {
  private static final String COUNTER = "../examples/counter.mlir";
  private static final String TOWERS = "../examples/towers.mlir";
  private static final String MODEL = "../examples/towers.pb";
  private static final String BROKEN = "../examples/broken.pbtxt";
  private static final String KERNELS = "../examples/kernels.mlir";
  private static final String SHARDED = "../examples/competing.mlir";
  private static final String CLUSTER = "--devices=cpu=1,gpu=1";

  @TempDir Path folder;

  private static JsonNode json(Run run) throws IOException {
    return new ObjectMapper()
        .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
        .readTree(run.out());
  }

  @Test
  void textIsThatOfEachFileInTheOrderGiven() {
    List<Object> arguments = new ArrayList<>(List.of("analyze"));
    String once = "";
    List<String> files = List.of(MODEL, COUNTER, TOWERS);
    for (String file : files) {
      once += Run.settle("analyze", file).out() + "\n";
    }
    for (int round = 0; round < 20; round++) {
      arguments.addAll(files);
    }

    assertEquals(new Run(0, once.repeat(20), ""), Run.settle(arguments.toArray()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"location,ranges", "peak-memory", "must-be-constant"})
  void tsvGainsAColumnForTheFile(String analyses) throws IOException {
    Path odd = Files.copy(Path.of(MODEL), folder.resolve("a\tb.pb"));
    String rows = Run.settle("analyze", MODEL, "--analysis", analyses, "--format=tsv").out();

    Run run = Run.settle("analyze", odd, MODEL, "--analysis", analyses, "--format=tsv");

    assertFalse(rows.isEmpty());
    assertEquals(prefixed(folder + "/a\\tb.pb", rows) + prefixed(MODEL, rows), run.out());
  }

  private static String prefixed(String file, String rows) {
    return rows.lines().map(row -> file + "\t" + row + "\n").collect(Collectors.joining());
  }

  @Test
  void aBadFileGetsItsErrorAndTheOthersAreDone() throws IOException {
    Path bad = Files.writeString(folder.resolve("bad.mlir"), "func.func @f( {");
    Path missing = folder.resolve("missing.mlir");

    Run run = Run.settle("analyze", bad, COUNTER, missing, "--format=json");

    assertEquals(2, run.status());
    assertEquals(
        Run.settle("analyze", bad).err() + Run.settle("analyze", missing).err(), run.err());
    JsonNode files = json(run).get("files");
    assertEquals(3, files.size());
    assertEquals(2, files.at("/0/status").asInt());
    assertTrue(files.at("/0/error").asText().startsWith(bad + ":1:"));
    assertEquals(COUNTER, files.at("/1/file").asText());
    assertEquals(json(Run.settle("analyze", COUNTER, "--format=json")), files.at("/1/result"));
  }

  @Test
  void thePartsOfSplitFilesAreAnArray() throws IOException {
    Path half = Files.writeString(folder.resolve("half.mlir"), "module {}\n// -----\nmodule {");

    Run run = Run.settle("analyze", half, KERNELS, "--split-input-file", "--format=json");

    JsonNode files = json(run).get("files");
    assertEquals(2, run.status());
    assertEquals(1, files.at("/0/parts/0/version").asInt());
    assertTrue(files.at("/0/parts/1").isNull());
    assertTrue(files.at("/1/parts").size() > 1);
  }

  @Test
  void aNoteNamesItsFile() {
    Run run = Run.settle("analyze", COUNTER, TOWERS, "--analysis=ranges", "--context=all");

    List<String> named = run.err().lines().map(line -> line.split(": note: ", -1)[0]).toList();
    assertEquals(List.of(COUNTER, TOWERS), named);
  }

  @Test
  void graphMlIsOneGraphWithTheNodesOfAllFiles() throws Exception {
    Path empty = Files.writeString(folder.resolve("empty.mlir"), "module {}");

    Run run = Run.settle("analyze", empty, COUNTER, TOWERS, "--format=graphml");

    int counter = nodeIds(Run.settle("analyze", COUNTER, "--format=graphml")).size();
    int towers = nodeIds(Run.settle("analyze", TOWERS, "--format=graphml")).size();
    int others = nodeIds(Run.settle("analyze", empty, "--format=graphml")).size();
    assertEquals(counter + towers + others, nodeIds(run).size());
    assertEquals(towers, run.out().lines().filter(line -> line.contains(TOWERS)).count());
    assertEquals(Set.of(), nodeIds(Run.settle("analyze", empty, empty, "--format=graphml")));
  }

  private static Set<String> nodeIds(Run run) throws Exception {
    NodeList nodes =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new InputSource(new StringReader(run.out())))
            .getElementsByTagName("node");
    Set<String> ids = new HashSet<>();
    for (int index = 0; index < nodes.getLength(); index++) {
      ids.add(((Element) nodes.item(index)).getAttribute("id"));
    }
    return ids;
  }

  @Test
  void dotHasAGraphForEachFile() {
    String dot = Run.settle("analyze", COUNTER, TOWERS, "--format=dot").out();

    assertEquals(2, dot.lines().filter(line -> line.startsWith("digraph")).count());
    assertTrue(dot.contains("file=\"" + TOWERS + "\""));
  }

  @Test
  void checkGivesTheWorstStatusAndNamesEachFile() {
    Run alone = Run.settle("check", BROKEN, CLUSTER);
    Run clean = Run.settle("check", "../examples/mlp.mlir", CLUSTER);

    Run run = Run.settle("check", BROKEN, "../examples/mlp.mlir", CLUSTER);

    assertEquals(0, clean.status());
    String out = BROKEN + ":\n" + alone.out() + "\n../examples/mlp.mlir:\n" + clean.out() + "\n";
    assertEquals(new Run(1, out, ""), run);
  }

  @Test
  void anErrorThatNamesNoFileIsGivenOne() {
    Run run = Run.settle("check", BROKEN, SHARDED);

    assertEquals(2, run.status());
    assertTrue(run.err().startsWith("settle: " + BROKEN + ": --devices: is required"), run.err());
    assertTrue(run.out().startsWith(SHARDED + ":\n"));
  }

  @Test
  void sarifIsOneRunWithAllResults() throws IOException {
    List<JsonNode> expected = new ArrayList<>();
    for (String file : List.of(BROKEN, SHARDED)) {
      json(Run.settle("check", file, CLUSTER, "--format=sarif"))
          .at("/runs/0/results")
          .forEach(expected::add);
    }

    JsonNode log = json(Run.settle("check", BROKEN, "gone.pb", SHARDED, CLUSTER, "--format=sarif"));

    List<JsonNode> results = new ArrayList<>();
    log.at("/runs/0/results").forEach(results::add);
    assertFalse(expected.isEmpty());
    assertEquals(expected, results);
    assertEquals(1, log.get("runs").size());
    JsonNode invocation = log.at("/runs/0/invocations/0");
    assertFalse(invocation.get("executionSuccessful").asBoolean());
    assertEquals(List.of("gone.pb"), invocation.findValuesAsText("uri"));
  }

  @Test
  void statsAreSummed() throws IOException {
    Run run = Run.settle("analyze", COUNTER, COUNTER, "--stats");

    assertEquals(30, new ObjectMapper().readTree(run.err()).get("ops").asInt());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "analyze --why=x",
        "analyze --analysis=nothing",
        "analyze --dialect=missing.json",
        "analyze --split-input-file --format=graphml",
        "check --memory=much --format=json",
        "check --devices=missing.json --format=sarif"
      })
  void aFaultInTheOptionsIsToldOnce(String command) {
    Run run = Run.settle((Object[]) (command + " " + COUNTER + " " + TOWERS).split(" ", -1));

    assertEquals(2, run.status());
    assertEquals("", run.out());
    assertEquals(1, run.err().lines().count(), run.err());
  }
}
