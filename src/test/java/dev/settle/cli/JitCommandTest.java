package dev.settle.cli;

import static dev.settle.tensorflow.Models.call;
import static dev.settle.tensorflow.Models.floats;
import static dev.settle.tensorflow.Models.function;
import static dev.settle.tensorflow.Models.input;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.settle.Corpus;
import dev.settle.jit.AutoClustering;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JitCommandTest {
  private static final Path EXAMPLE = Corpus.example("clusters.pbtxt");

  @TempDir Path folder;

  private static Run jit(Path model, Object... options) {
    List<Object> arguments = new ArrayList<>(List.of("jit", model, "--devices", "cpu=1,gpu=1"));
    arguments.addAll(List.of(options));
    return Run.settle(arguments.toArray());
  }

  private Path write(String... pieces) throws IOException {
    return Files.writeString(folder.resolve("model.pbtxt"), String.join("\n", pieces));
  }

  @Test
  void textSaysThatThisIsOnePass() {
    assertTrue(jit(EXAMPLE).out().contains(AutoClustering.CAVEAT));
    assertTrue(jit(EXAMPLE, "--why", "sum").out().contains(AutoClustering.CAVEAT));
  }

  @Test
  void jsonHasNodesClustersCausesAndReasons() throws IOException {
    JsonNode all = new ObjectMapper().readTree(jit(EXAMPLE, "--format", "json").out());
    assertEquals(1, all.get("version").asInt());
    assertEquals("{\"name\":\"check\",\"cluster\":null}", all.at("/nodes/0").toString());
    assertEquals("in/product", all.at("/nodes/2/cluster").asText());
    assertEquals(4, all.at("/clusters/0/size").asInt());
    assertEquals("Placeholder", all.at("/causes/0/subjects/0/name").asText());

    JsonNode one =
        new ObjectMapper().readTree(jit(EXAMPLE, "--format", "json", "--why", "new_w").out());
    assertEquals(
        List.of("too-small", "no-kernel", "resource-order"),
        one.get("why").findValuesAsText("cause"));
  }

  @Test
  void aReasonInTsvIsNodeCauseAndSentence() {
    assertEquals(
        "x\tno-kernel\t'x' has the op Placeholder, for which XLA has no GPU kernel.\n",
        jit(EXAMPLE, "--why", "x", "--format", "tsv").out());
  }

  @Test
  void functionsAreSummarizedUnaskedAndListedOnRequest() throws IOException {
    Path model =
        write(
            input("x"),
            call("call", "f", "DT_FLOAT", "x"),
            function(
                "f",
                "in DT_FLOAT",
                "b:y:0",
                floats("a", "Neg", "in"),
                floats("b", "Neg", "a:y:0")));
    assertTrue(jit(model, "--min", 2).out().contains("call/ (f): 2 in 1 cluster"));
    Run plain = jit(model, "--min", 2, "--format", "tsv");
    assertEquals("call\t-\nx\t-\n", plain.out());
    assertTrue(plain.err().contains("add --bodies"));
    assertEquals(
        "call\t-\ncall/a\tcall/a\ncall/b\tcall/a\nx\t-\n",
        jit(model, "--min", 2, "--format", "tsv", "--bodies").out());
  }

  @Test
  void aModelThatCannotBePlacedHasNoClusters() throws IOException {
    Path model = write(input("x"), floats("y", "Neg", "x", "/gpu:7"));
    Run tsv = jit(model, "--format", "tsv");
    assertEquals(List.of(1, ""), List.of(tsv.status(), tsv.out()));
    assertTrue(tsv.err().contains("no-such-device"));
    assertTrue(jit(model).out().contains("no-such-device"));
    assertTrue(jit(model, "--format", "json").out().contains("no-such-device"));
    assertEquals(1, jit(model, "--why", "y").status());
    assertEquals(0, jit(model, "--soft").status());
  }

  @Test
  void badUsageNamesItsCause() {
    for (List<String> options :
        List.of(
            List.of("--min", "-1"),
            List.of("--max", "many"),
            List.of("--jit", "cpu"),
            List.of("--format", "dot"),
            List.of("--why", "nobody"))) {
      Run run = jit(EXAMPLE, options.toArray());
      assertEquals(List.of(2, ""), List.of(run.status(), run.out()));
      assertTrue(run.err().contains(options.get(1)), run.err());
    }
  }

  @Test
  void namesStayText() throws IOException {
    Path model =
        write(
            input("x"),
            floats("y", "Neg", "x", "_XlaScope=s: 'a\\033[2J'", "_XlaCompile=b: true"),
            floats("z", "Neg", "y", "_XlaScope=s: 'b'", "_XlaCompile=b: true"));
    String text = jit(model, "--jit", "off", "--why", "z").out();
    assertTrue(text.contains("scopes"), text);
    assertFalse(text.contains("\033"));
  }

  @Test
  void statsEndStandardError() throws IOException {
    JsonNode stats = new ObjectMapper().readTree(jit(EXAMPLE, "--stats").err());
    assertEquals(12, stats.get("ops").asInt());
    assertTrue(stats.get("solveMs").asDouble() >= stats.get("jitMs").asDouble());
  }
}
