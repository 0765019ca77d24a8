package dev.settle.cli;

import static dev.settle.cli.Run.settle;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MisspeltKeysTest {
  @TempDir Path folder;

  private Path graph(String moreKeys) throws IOException {
    return Files.writeString(
        folder.resolve("graph.json"),
        """
        {"maxFPGAs": 1, "maxCPUs": 1, "maxSizePerFPGA": 10, "edges": [], "notes": "mine",
         "nodes": [{"id": 0, "fpgaLatency": 1, "cpuLatency": 50, "size": 1, %s}]}
        """
            .formatted(moreKeys));
  }

  private Run plan(String moreKeys) throws IOException {
    return settle("plan", graph(moreKeys), "--objective", "max-load", "--format", "json");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"supportedOnFPGA\": false",
        "\"supportedOnFpga\": false, \"gpuLatency\": 2, \"name\": \"n\", \"layerId\": 3"
      })
  void caseDoesNotMatterAndOtherKeysAreAllowed(String keys) throws IOException {
    Run run = plan(keys);

    assertTrue(run.out().matches("(?s).*\"value\" ?: ?50\\b.*"), run.toString());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"supported_on_fpga", "suportedOnFpga ", "colourClass", "isBackwardsNode", "Size"})
  void aSlipOrASecondValueIsNamed(String key) throws IOException {
    Run run = plan("\"" + key + "\": 0");

    assertEquals(2, run.status());
    assertTrue(run.err().contains('"' + key + '"'), run.err());
  }

  @Test
  void aSlipInASplitIsNamed() throws IOException {
    Path split =
        Files.writeString(folder.resolve("split.json"), "{\"cpus\": [], \"fgpas\": [[0]]}");

    Run run = settle("score", graph("\"name\": 1"), split, "--objective", "max-load");

    assertTrue(run.err().contains("unknown key \"fgpas\"; did you mean \"fpgas\"?"), run.err());
  }

  @ParameterizedTest
  @ValueSource(strings = {"Device", "devise", "devices"})
  void aSlipInATextModelIsNamed(String field) throws IOException {
    String text = "node { name: 'x' op: 'NoOp'\n" + field + ": '/gpu:0' }";
    Path model = Files.writeString(folder.resolve("graph.pbtxt"), text);

    assertEquals(
        "settle: %s:2:1: NodeDef has no field '%s'; did you mean 'device'?".formatted(model, field),
        settle("check", model, "--devices", "cpu=1").err().strip());
  }
}
