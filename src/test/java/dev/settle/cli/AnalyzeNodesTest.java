package dev.settle.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.settle.Corpus;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AnalyzeNodesTest {
  private static final Path EXAMPLE = Corpus.example("ordering.pbtxt");
  private static final String BOTH = "must-be-constant,resource-order";

  private static Run analyze(Path file, String analyses, String... options) {
    Stream<Object> head = Stream.of("analyze", file, "--analysis", analyses);
    return Run.settle(Stream.concat(head, Stream.of(options)).toArray());
  }

  @Test
  void tsvHasEveryNodeEvenOneWithNoOutput() {
    assertEquals(
        """
        main\tx\t-\t-
        main\tsize\t-\t-
        main\tv\tconstant\t-
        main\tstore\t-\t-
        main\tstored\t-\t-
        main\tload\tconstant\tstore
        main\tdims\t-\t-
        main\tflat\t-\t-
        """,
        analyze(EXAMPLE, BOTH, "--format", "tsv").out());
  }

  @Test
  void jsonGivesTheAnswersAndTheirChains() throws IOException {
    Run run = analyze(EXAMPLE, BOTH, "--format", "json", "--why", "@main:load");
    JsonNode json = new ObjectMapper().readTree(run.out());
    assertTrue(json.at("/nodes/0/must-be-constant").booleanValue());
    assertEquals("[\"store\"]", json.at("/nodes/0/resource-order").toString());
    assertEquals("the constant input 'shape' of flat", json.at("/why/0/chains/0/origin").asText());
    assertTrue(json.at("/why/1/chains/0/steps/1").asText().startsWith("tf.NoOp 'stored'"));
  }

  @Test
  void theResultOfAnIslandStandsForItsOp() {
    Path file = Corpus.fixture("ordering/executor.mlir");
    Run run = analyze(file, "resource-order", "--why", "%c1", "--format", "tsv");
    assertEquals(2, run.out().lines().count(), run.out());
    assertTrue(run.out().startsWith("resource-order\t1\tthe write store\ttf.AssignVariableOp"));
  }

  @Test
  void whatCannotBeShownIsRefused() {
    assertRefused("has no node 'lod'", analyze(EXAMPLE, BOTH, "--why", "lod"));
    assertRefused("one at a time", analyze(EXAMPLE, "resource-order,liveness"));
    assertRefused("there is no 'colour'", analyze(EXAMPLE, "resource-order,colour"));
    assertRefused("text, tsv or json", analyze(EXAMPLE, BOTH, "--format", "dot"));
  }

  private static void assertRefused(String message, Run run) {
    assertEquals(2, run.status());
    assertTrue(run.err().contains(message), run.err());
  }
}
