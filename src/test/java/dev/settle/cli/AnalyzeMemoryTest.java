package dev.settle.cli;

import static dev.settle.cli.Run.settle;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.settle.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AnalyzeMemoryTest {
  private static final Path BUFFERS = Corpus.example("buffers.mlir");

  @TempDir Path folder;

  private static String analyze(Path file, String options) {
    Object[] arguments =
        Stream.concat(Stream.of("analyze", file, "--analysis"), Stream.of(options.split(" ")))
            .toArray();
    Run run = settle(arguments);
    assertEquals("", run.err());
    return run.out().replace(file + ":", "").replace('\t', '|');
  }

  @Test
  void aRowGivesEachReadWithItsWriters() {
    assertEquals(
        """
        main|memref.load '%entry' at 7:12|linalg.fill at 6:3
        main|memref.load '%result' at 14:13|memref.store at 9:3; memref.store at 12:5
        """,
        analyze(BUFFERS, "last-write --format tsv"));
  }

  @Test
  void whyShowsTheWayOfEachWriteAndWhatKeepsEachBufferLive() {
    assertEquals(
        """
        last-write of memref.load '%result' at 14:13 in @main: 2 writers
          memref.store at 9:3
            -> scf.if at 11:3
            -> memref.load '%result' at 14:13
          memref.store at 12:5
            -> scf.yield at 11:3
            -> memref.load '%result' at 14:13
        """,
        analyze(BUFFERS, "last-write --why result"));
    assertEquals(
        """
        peak-memory|1|%table (memref<1024xf32>, 4096 bytes)|memref.dealloc at 10:3
        peak-memory|2|%cell (memref<f32>, 4 bytes)|memref.store at 9:3
        """,
        analyze(BUFFERS, "peak-memory --why cell --format tsv"));
  }

  @Test
  void jsonHasNoTotalWhereASizeIsUnknown() throws IOException {
    JsonNode peak = json(BUFFERS).at("/peaks/0");
    assertEquals("%cell", peak.get("value").asText());
    assertEquals(4100, peak.at("/peak-memory/bytes").asLong());

    Path dynamic =
        Files.writeString(
            folder.resolve("dynamic.mlir"),
            Files.readString(BUFFERS).replace("1024", "?").replace("alloc()", "alloc(%i)"));
    assertEquals(
        "{\"bytes\":null,\"knownBytes\":4,\"unknownSizes\":1}",
        json(dynamic).at("/peaks/0/peak-memory").toString());
  }

  private static JsonNode json(Path file) throws IOException {
    Run run = settle("analyze", file, "--analysis", "peak-memory,last-write", "--format", "json");
    return new ObjectMapper().readTree(run.out());
  }

  @Test
  void theNodesOfAGraphDefRunByTheirEdgesAndNotByPosition() throws IOException {
    Path graph =
        Files.writeString(
            folder.resolve("graph.pbtxt"),
            """
            node { name: "late" op: "ReadVariableOp" input: "v" input: "^second" FLOAT }
            node { name: "second" op: "AssignVariableOp" input: "v" input: "x" input: "^first" FLOAT }
            node { name: "first" op: "AssignVariableOp" input: "v" input: "early" FLOAT }
            node { name: "early" op: "ReadVariableOp" input: "v" FLOAT }
            node { name: "x" op: "Placeholder" FLOAT }
            node { name: "v" op: "VarHandleOp" FLOAT attr { key: "shape" value { shape {} } } }
            """
                .replace("FLOAT", "attr { key: \"dtype\" value { type: DT_FLOAT } }"));
    assertEquals(
        List.of(
            "main|tf.ReadVariableOp 'early'|before @main",
            "main|tf.ReadVariableOp 'late'|tf.AssignVariableOp 'second'"),
        analyze(graph, "last-write --format tsv")
            .replaceAll(" at \\d+:\\d+", "")
            .lines()
            .sorted()
            .toList());
  }

  @Test
  void rowsOfOpsAndOfValuesDoNotMix() {
    Run run = settle("analyze", BUFFERS, "--analysis", "last-write,ranges");
    assertTrue(run.err().contains("last-write is about ops and ranges about values"), run.err());
  }
}
