package dev.settle.passes;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.settle.Corpus;
import dev.settle.graph.OpGraph;
import dev.settle.graph.mlir.MlirReader;
import dev.settle.lattice.device.DeviceName;
import dev.settle.passes.RuntimeDevices.ComputeCapability;
import dev.settle.placer.Cluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RuntimeDevicesTest {
  private static final Pipeline NO_PASSES = new PassRegistry().byPriority();

  private static OpGraph listing(String devices) {
    return MlirReader.read("module attributes {tf.devices = " + devices + "} {}");
  }

  @Test
  void aPipelineRefusesWhatTensorFlowDoes() throws IOException {
    List<String> rows = Files.readAllLines(Corpus.fixture("passes/tf-devices.tsv"));
    assertEquals(13, rows.size());
    for (String row : rows.subList(1, rows.size())) {
      String[] columns = row.split("\t", -1);
      Pipeline.Outcome outcome = NO_PASSES.run(listing(columns[0]));
      String result = outcome.failed() ? "error: " + outcome.remarks().get(0).message() : "ok";
      assertEquals(columns[1], result, columns[0]);
    }
  }

  @Test
  void anArrayGivesParsedNamesInOrder() {
    RuntimeDevices devices = RuntimeDevices.read(listing("[\"/gpu:1\", \"/cpu:0\"]").module());

    assertEquals("[/device:GPU:1, /device:CPU:0]", devices.names().toString());
    assertEquals(Map.of(), devices.gpus());
  }

  @Test
  void aDictionaryGivesMetadataToo() {
    OpGraph graph =
        listing(
            """
            {"/gpu:0" = #tf_type.gpu_device_metadata<cc_minor=5,  cc_major=7>, "/gpu:1" = "other"}
            """);

    assertEquals(
        Map.of(DeviceName.parse("/device:GPU:0").orElseThrow(), new ComputeCapability(7, 5)),
        RuntimeDevices.read(graph.module()).gpus());
  }

  @Test
  void withNoDevicesNothingIsReadOrWritten() {
    OpGraph graph = new OpGraph();
    NO_PASSES.run(graph);

    assertFalse(graph.module().attributes().has(RuntimeDevices.ATTRIBUTE));
    assertEquals(List.of(), RuntimeDevices.read(graph.module()).names());
  }

  @Test
  void aClusterReplacesWhatTheModuleListed(@TempDir Path folder) throws IOException {
    String json =
        """
        {"version": 1, "devices": [
          {"name": "/job:w/replica:0/task:0/cpu:0", "description": "compute capability: 1.0"},
          {"name": "/job:w/replica:0/task:0/gpu:0", "description": "A10, compute capability: 8.6"},
          "/job:w/replica:0/task:0/gpu:1"]}
        """;
    Cluster cluster = Cluster.read(Files.writeString(folder.resolve("cluster.json"), json));
    OpGraph graph = listing("4");

    assertFalse(NO_PASSES.run(graph, cluster).failed());
    assertEquals(
        """
        {tf.devices = {"/job:w/replica:0/task:0/device:CPU:0", \
        "/job:w/replica:0/task:0/device:GPU:0" = \
        #tf_type.gpu_device_metadata<cc_major = 8, cc_minor = 6>, \
        "/job:w/replica:0/task:0/device:GPU:1"}}""",
        graph.module().attributes().toString());
    assertEquals(RuntimeDevices.of(cluster), RuntimeDevices.read(graph.module()));
  }
}
